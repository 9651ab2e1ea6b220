import type { Moment, Verdict } from '../base/journal.js';
import type { Venue } from '../base/place.js';
import type { StreamKind } from '../store/store.js';

export interface StreamState {
  readonly venue: Venue;
  readonly end: { readonly at: number } | null;
}

/** How one kind of stream is read and changed. */
export interface Aggregate<S extends StreamState, C, E, R> {
  readonly kind: StreamKind;
  /** Reads a stored event of any release. Throws if it cannot. */
  parse(json: unknown): E;
  evolve(state: S | null, event: E): S;
  decide(state: S | null, command: C, moment: Moment): Verdict<E, R>;
  classOf(state: S): string | null;
  /** The person whom an event brings into the stream. */
  newcomer(event: E): string | null;
}
