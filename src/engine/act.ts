import { EventEmitter, once } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../base/clock.js';
import { KeyedMutex } from '../base/keyed-mutex.js';
import type { Random } from '../base/random.js';
import type { Store } from '../store/store.js';
import type { Aggregate, StreamState } from './aggregate.js';
import { readHistory } from './history.js';

export interface Snapshot<S> {
  readonly state: S | null;
  readonly version: number;
  readonly damaged: boolean;
}

export type Outcome<S, R> = { readonly refusal: R } | { readonly refusal: null; readonly state: S };

export class DamagedStream extends Error {
  constructor(id: string) {
    super(`Stream ${id} holds an event that cannot be read.`);
  }
}

/** Another process can get in first, as when two terminals play one game. */
const ATTEMPTS = 3;
/** In events. A game has fewer, and replays in a millisecond or two. */
const LONG_STREAM = 400;

/**
 * The only way to change a stream: read its state from its events, ask the rules what a command adds, and store that.
 * Commands to one stream run one at a time, and none is confirmed until it is stored.
 */
export class StreamWriter<S extends StreamState, C, E extends { readonly type: string; readonly at: number }, R> {
  /** Saves replaying a stream's events for each command. A restart needs none of it. */
  private readonly cache = new LRUCache<string, Snapshot<S>>({ max: 1000 });
  /** Long streams that have ended, since a class of 1,000 takes seconds to replay. Its size counts events. */
  private readonly ended = new LRUCache<string, Snapshot<S>>({
    maxSize: 80_000,
    sizeCalculation: ({ version }) => version,
  });
  private readonly mutex = new KeyedMutex();
  private readonly commits = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly aggregate: Aggregate<S, C, E, R>,
    private readonly world: {
      readonly store: Store;
      readonly clock: Clock;
      readonly random: Random;
      onStoreFailure(): void;
    },
    private readonly onCommit: (state: S, events: readonly E[]) => void,
  ) {}

  private async load(id: string, keep: boolean): Promise<Snapshot<S>> {
    const cached = this.cache.get(id) ?? this.ended.get(id);
    if (cached !== undefined) return cached;
    const history = await readHistory(this.world.store, this.aggregate, id);
    if (history === null) return { state: null, version: 0, damaged: false };
    // The system's clock may have been set back while the bot was stopped.
    if (history.state?.end === null) this.world.clock.notBefore(history.events.at(-1)?.at ?? 0);
    const snapshot = { state: history.state, version: history.version, damaged: history.damaged };
    if (keep || history.state?.end === null) this.cache.set(id, snapshot);
    else this.keepIfLong(id, snapshot);
    return snapshot;
  }

  async snapshot(id: string): Promise<Snapshot<S>> {
    return this.cache.get(id) ?? this.mutex.run(id, () => this.load(id, false));
  }

  /** Null if the stream is missing or damaged. */
  async read(id: string): Promise<S | null> {
    const { state, damaged } = await this.snapshot(id);
    return damaged ? null : state;
  }

  /** Waits for a stream to pass a test. Gives its state as it stands if `ms` of real time go by first. */
  async until(id: string, test: (state: S) => boolean, ms: number): Promise<S | null> {
    const signal = AbortSignal.timeout(ms);
    for (;;) {
      const state = await this.read(id);
      if (state === null || signal.aborted || test(state)) return state;
      if ((this.cache.get(id)?.state ?? state) === state)
        await once(this.commits, id, { signal }).catch(() => undefined);
    }
  }

  /** Forgets a stream that was deleted, or whose stored events we can no longer be sure of. */
  evict(id: string): void {
    this.cache.delete(id);
    this.ended.delete(id);
  }

  /** Frees the memory of a stream that has nothing to do for now. */
  release(id: string): void {
    const snapshot = this.cache.get(id);
    this.cache.delete(id);
    if (snapshot !== undefined) this.keepIfLong(id, snapshot);
  }

  private keepIfLong(id: string, snapshot: Snapshot<S>): void {
    if (snapshot.state?.end && snapshot.version >= LONG_STREAM) this.ended.set(id, snapshot);
  }

  act(id: string, command: C): Promise<Outcome<S, R>> {
    return this.actInTurn(id, () => command);
  }

  /** Makes the command only when its turn comes, for one that depends on whether those ahead of it were stored. */
  actInTurn(id: string, command: () => C): Promise<Outcome<S, R>> {
    return this.mutex.run(id, async () => {
      for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
        const outcome = await this.attempt(id, command());
        if (outcome !== 'conflict') return outcome;
      }
      throw new Error(`Stream ${id} keeps changing under us.`);
    });
  }

  private async attempt(id: string, command: C): Promise<Outcome<S, R> | 'conflict'> {
    const { aggregate, world } = this;
    const before = await this.load(id, true);
    if (before.damaged) throw new DamagedStream(id);
    const at = world.clock.now();
    const verdict = aggregate.decide(before.state, command, { now: at, random: world.random });
    if ('refusal' in verdict) return verdict;
    const { events } = verdict;
    const state = events.reduce<S | null>((next, event) => aggregate.evolve(next, event), before.state);
    if (state === null) throw new Error(`A command left stream ${id} unopened.`);
    if (events.length === 0) return { refusal: null, state };
    const { platform, space } = state.venue;
    const change = {
      id,
      kind: aggregate.kind,
      platform,
      space,
      classId: aggregate.classOf(state),
      at,
      events,
      expectedVersion: before.version,
      newMembers: events.flatMap((event) => aggregate.newcomer(event) ?? []),
      endedAt: state.end?.at ?? null,
    };
    const result = await world.store.streams.append(change).catch((error: unknown) => {
      // We cannot know what was stored, so the next reader asks the store.
      this.evict(id);
      world.onStoreFailure();
      throw error;
    });
    if (result === 'conflict') {
      this.evict(id);
      return result;
    }
    this.ended.delete(id);
    this.cache.set(id, { state, version: before.version + events.length, damaged: false });
    this.onCommit(state, events);
    this.commits.emit(id);
    return { refusal: null, state };
  }
}
