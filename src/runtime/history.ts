import type { Store } from '../store/store.js';
import type { Aggregate, StreamState } from './aggregates.js';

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
  aggregate: Pick<Aggregate<S, never, E, unknown>, 'kind' | 'schema' | 'evolve'>,
  id: string,
): Promise<History<S, E> | null> {
  const stored = await store.streams.load(id);
  if (stored?.head.kind !== aggregate.kind) return null;
  const events: E[] = [];
  let state: S | null = null;
  try {
    for (const text of stored.events) {
      const event = aggregate.schema.parse(JSON.parse(text));
      state = aggregate.evolve(state, event);
      events.push(event);
    }
  } catch {
    // The error could quote a private value, so only the position is reported, by whoever asked.
  }
  return { state, events, version: stored.head.version, damaged: events.length < stored.head.version };
}
