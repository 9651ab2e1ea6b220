import { setTimeout as sleep } from 'node:timers/promises';
import type { InternalRequest } from 'discord.js';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import { ownTurn } from '../../base/own-turn.js';
import { type Waits, waitAskedBy } from '../../base/retry.js';
import { ChatError, type Priority } from '../../chat/port.js';
import type { ApiResponse, Call } from './api.js';
import { stoppedError } from './errors.js';

/** The highest goes first. */
const RANKS: Readonly<Record<Priority, number>> = { prompt: 2, result: 1, tidy: 0 };
/** Timers can fire a little before the wall clock agrees. */
export const MARGIN_MS = 5;
/** Discord can ask for many minutes. Past this, callers are told the wait and not kept waiting. */
const LONGEST_WAIT_MS = 10_000;

/** Ends early, and quietly, when the port stops. */
export async function pause(ms: number, stopped: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms + MARGIN_MS, undefined, { signal: stopped }).catch(() => undefined);
}

/** For a single retry that someone is waiting on. */
export const AT_ONCE: Waits = { firstMs: MARGIN_MS, longestMs: MARGIN_MS };

/** A priority queue with `count` slots. Holding a slot for a while after its work is done makes it a rate limit. */
export class Slots {
  readonly #queue: PQueue;

  constructor(
    count: number,
    private readonly stopped: AbortSignal,
    onIdle: () => void = () => {},
  ) {
    this.#queue = new PQueue({ concurrency: count }).on('idle', onIdle);
  }

  /** The caller has its result at once, and does not wait for the slot to be given back. */
  use<T>(priority: Priority, work: () => Promise<T>, keepMs: (result: T | null, error: unknown) => number): Promise<T> {
    return new Promise((resolve, reject) => {
      const hold = async (): Promise<void> => {
        const outcome = this.stopped.aborted ? Promise.reject(stoppedError()) : work();
        outcome.then(resolve, reject);
        const ms = await outcome.then(
          (result) => keepMs(result, null),
          (error: unknown) => keepMs(null, error),
        );
        await pause(ms, this.stopped);
      };
      void this.#queue.add(hold, { priority: RANKS[priority] });
    });
  }
}

/**
 * Paces the calls that carry the bot's token. Each waits first for its own route's limit, which Discord's
 * headers describe, and only then for the global one, so a full or slow channel holds up no other.
 */
export class Pacer {
  readonly #shared: Slots;
  readonly #buckets = new Map<string, Slots>();
  readonly #closedUntil = new LRUCache<string, number>({ max: 2000 });

  constructor(
    private readonly call: Call,
    perSecond: number,
    private readonly speed: number,
    private readonly stopped: AbortSignal,
  ) {
    this.#shared = new Slots(perSecond, stopped);
  }

  /** `build` runs once the slot is granted. If it gives null, nothing is sent. */
  request(bucket: string, priority: Priority, build: () => InternalRequest | null): Promise<ApiResponse | null> {
    const send = async (): Promise<ApiResponse | null> => {
      await ownTurn();
      const request = build();
      return request && this.call(request);
    };
    const inBucket = async (): Promise<ApiResponse | null> => {
      const closedMs = (this.#closedUntil.get(bucket) ?? 0) - Date.now();
      if (closedMs > 0) throw new ChatError('retry', 'Discord allows no more of these for now.', closedMs);
      // Counting the second from the answer keeps within the limit however the network bunches our requests.
      return this.#shared.use(priority, send, (response, error) => (response || error ? 1000 / this.speed : 0));
    };
    return this.#bucket(bucket).use(priority, inBucket, (response, error) => {
      const resetAfterMs = response?.resetAfterMs ?? waitAskedBy(error);
      if (resetAfterMs <= LONGEST_WAIT_MS / this.speed) return resetAfterMs;
      if ((this.#closedUntil.get(bucket) ?? 0) <= Date.now())
        this.#closedUntil.set(bucket, Date.now() + resetAfterMs + MARGIN_MS);
      return 0;
    });
  }

  /** For a call that carries no card, so has nothing to go stale. */
  async fixed(bucket: string, priority: Priority, request: InternalRequest): Promise<ApiResponse> {
    return (await this.request(bucket, priority, () => request)) as ApiResponse;
  }

  #bucket(name: string): Slots {
    const bucket = this.#buckets.get(name) ?? new Slots(1, this.stopped, () => this.#buckets.delete(name));
    this.#buckets.set(name, bucket);
    return bucket;
  }
}
