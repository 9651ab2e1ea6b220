import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '../store/store.js';
import type { Aggregate, StreamState } from './aggregate.js';

const EVENTS_AT_A_TIME = 250;

export interface History<S, E> {
  /** After the last event that could be read. Null if not even the first could. */
  readonly state: S | null;
  readonly events: readonly E[];
  readonly version: number;
  /** An event could not be read, so the stream must not change again. */
  readonly damaged: boolean;
}

export async function readHistory<S extends StreamState, E>(
  store: Store,
  aggregate: Pick<Aggregate<S, never, E, unknown>, 'kind' | 'parse' | 'evolve'>,
  id: string,
): Promise<History<S, E> | null> {
  const stored = await store.streams.load(id);
  if (stored?.head.kind !== aggregate.kind) return null;
  const events: E[] = [];
  let state: S | null = null;
  try {
    for (const text of stored.events) {
      const event = aggregate.parse(JSON.parse(text));
      state = aggregate.evolve(state, event);
      // A large class has thousands of events, and live games must get their turn meanwhile.
      if (events.push(event) % EVENTS_AT_A_TIME === 0) await nextTurn();
    }
  } catch {
    // The error could quote a private value, so only the position is reported, by whoever asked.
  }
  return { state, events, version: stored.head.version, damaged: events.length < stored.head.version };
}
