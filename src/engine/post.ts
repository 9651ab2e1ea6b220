import { createHash } from 'node:crypto';
import type { Card } from '../chat/card.js';
import type { Destination, Priority } from '../chat/port.js';

/** A private message names its reader's platform. With none, a message goes to the platform where its stream was opened. */
export type Address = Destination & { readonly platform?: string };

/** How a private card arrived. A `quiet` one notified nobody, so its reader may not know that it is there. */
export type PrivateRoute = 'dm' | 'reply' | 'quiet';

/** A message that should exist, given a stream's state: for example, the card for one player's pending decision. */
export interface Post {
  /** A private post's key holds its reader's pseudonym, so that erasing them finds its receipt. */
  readonly key: string;
  /** Tried in order, until one is neither gone nor forbidden. */
  readonly to: readonly Address[];
  readonly priority: Priority;
  /** `once` is never edited. `live` is sent and kept up to date. `editOnly` is kept up to date if it was ever sent. */
  readonly manner: 'once' | 'live' | 'editOnly';
  /** The card takes the place of the private message in front of its reader, if that can be edited. */
  readonly inPlace?: boolean;
  /** No other card may take this one's place. */
  readonly reserved?: boolean;
  /** The next plan gives this very object again, unless the card has changed. */
  readonly reused?: boolean;
  /** It shows a decision that is still open, so a failure is tried again sooner. */
  readonly timed?: boolean;
  /** The card will not change again. */
  readonly final?: boolean;
  /** Present if the card is sent anew when an edit finds it deleted. A change of `check` forces an edit. */
  readonly restored?: { readonly check: string };
  render(now: number): Card;
  /** For a card that is slow to make and sent once. It takes the place of `render`. */
  prepare?(): Promise<Card>;
  /** Present while something waits for this card to be seen. If it cannot be edited in, it is sent anew. */
  onShown?(route: PrivateRoute, drawnAt: number): Promise<unknown>;
  /** The first destination would not take it. */
  onDetour?(): Promise<unknown>;
}

const digests = new WeakMap<Card, string>();

export function digestOf(card: Card): string {
  const digest =
    digests.get(card) ?? createHash('sha256').update(JSON.stringify(card)).digest('base64url').slice(0, 16);
  digests.set(card, digest);
  return digest;
}

/** Background work, such as a bot's search. It must change the state or a receipt, or the next sweep asks for it again. */
export interface Job {
  readonly key: string;
  run(): Promise<unknown>;
}

/** All that a stream needs just now. `version` counts the events that it was worked out from. */
export interface Plan {
  readonly version: number;
  /** In the order they should arrive. */
  readonly posts: readonly Post[];
  readonly jobs: readonly Job[];
  readonly wakeAt: number | null;
}
