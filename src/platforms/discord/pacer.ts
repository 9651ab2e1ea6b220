import { setTimeout as sleep } from 'node:timers/promises';
import Bottleneck from 'bottleneck';
import type { InternalRequest } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { ChatError, type Priority } from '../../chat/port.js';
import type { Answer, Call } from './api.js';
import { stoppedError } from './errors.js';

const RANKS: Readonly<Record<Priority, number>> = { prompt: 1, result: 5, tidy: 9 };
/** Timers can fire a little before the wall clock agrees. */
export const MARGIN_MS = 5;
/** Discord can ask for many minutes. Past this, callers are told the wait and not kept waiting. */
const LONGEST_WAIT_MS = 10_000;

/** Ends early, and quietly, when the port stops. */
export async function pause(ms: number, stopped: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms + MARGIN_MS, undefined, { signal: stopped }).catch(() => undefined);
}

export function waitAskedBy(error: unknown): number {
  return (error instanceof ChatError && error.retryAfterMs) || 0;
}

/** So many slots, handed out by priority. A slot is kept for a while after its work is done. */
export class Slots {
  readonly #limiter: Bottleneck;
  #users = 0;

  constructor(
    count: number,
    private readonly stopped: AbortSignal,
    private readonly onIdle?: () => void,
  ) {
    this.#limiter = new Bottleneck({ maxConcurrent: count });
  }

  /** The caller has its result at once, and does not wait for the slot to be given back. */
  use<T>(priority: Priority, work: () => Promise<T>, keepMs: (result: T | null, error: unknown) => number): Promise<T> {
    this.#users += 1;
    return new Promise((resolve, reject) => {
      void this.#limiter.schedule({ priority: RANKS[priority] }, async () => {
        const outcome = this.stopped.aborted ? Promise.reject(stoppedError()) : work();
        outcome.then(resolve, reject);
        const ms = await outcome.then(
          (result) => keepMs(result, null),
          (error: unknown) => keepMs(null, error),
        );
        await pause(ms, this.stopped);
        this.#users -= 1;
        if (this.#users === 0) this.onIdle?.();
      });
    });
  }
}

/**
 * Paces the calls that carry the bot's token. Each waits first in its own lane, for the bucket that Discord's
 * headers describe, and only then for the shared limit, so a full or slow channel holds up no other.
 */
export class Pacer {
  readonly #shared: Slots;
  readonly #lanes = new Map<string, Slots>();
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
  request(lane: string, priority: Priority, build: () => InternalRequest | null): Promise<Answer | null> {
    const send = async (): Promise<Answer | null> => {
      const request = build();
      return request && this.call(request);
    };
    const inLane = async (): Promise<Answer | null> => {
      const closedMs = (this.#closedUntil.get(lane) ?? 0) - Date.now();
      if (closedMs > 0) throw new ChatError('retry', 'Discord allows no more of these for now.', closedMs);
      // Counting the second from the answer keeps within the limit however the network bunches our requests.
      return this.#shared.use(priority, send, (answer, error) => (answer || error ? 1000 / this.speed : 0));
    };
    return this.#lane(lane).use(priority, inLane, (answer, error) => {
      const restMs = answer?.restMs ?? waitAskedBy(error);
      if (restMs <= LONGEST_WAIT_MS / this.speed) return restMs;
      if ((this.#closedUntil.get(lane) ?? 0) <= Date.now())
        this.#closedUntil.set(lane, Date.now() + restMs + MARGIN_MS);
      return 0;
    });
  }

  /** For a call that carries no card, so has nothing to go stale. */
  async fixed(lane: string, priority: Priority, request: InternalRequest): Promise<Answer> {
    return (await this.request(lane, priority, () => request)) as Answer;
  }

  #lane(name: string): Slots {
    const lane = this.#lanes.get(name) ?? new Slots(1, this.stopped, () => this.#lanes.delete(name));
    this.#lanes.set(name, lane);
    return lane;
  }
}
