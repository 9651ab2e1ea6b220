import { createHash } from 'node:crypto';
import type { Card } from '../chat/card.js';
import type { Destination, Priority } from '../chat/port.js';

/** A message that a stream's state calls for. */
export interface Post {
  /** A private post's key holds its reader's pseudonym, so that erasing them finds its receipt. */
  readonly key: string;
  /** Tried in order, until one is neither gone nor forbidden. */
  readonly to: readonly Destination[];
  readonly priority: Priority;
  /** `once` is never edited. `live` is sent and kept up to date. `editOnly` is kept up to date if it was ever sent. */
  readonly manner: 'once' | 'live' | 'editOnly';
  /** The card will not change again. */
  readonly final?: boolean;
  /** Present if the card is sent anew when an edit finds it deleted. A change of `check` forces an edit. */
  readonly restored?: { readonly check: string };
  render(now: number): Card;
  /** For a card that is slow to make and sent once. It takes the place of `render`. */
  prepare?(): Promise<Card>;
  /** Present while something waits for this card to be seen. If it cannot be edited in, it is sent anew. */
  onShown?(route: 'dm' | 'reply', drawnAt: number): Promise<unknown>;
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

/** Work that a stream's state calls for. It changes that state, or a receipt, so that it is not wanted again. */
export interface Job {
  readonly key: string;
  run(): Promise<unknown>;
}

export interface Plan {
  readonly version: number;
  /** In the order they should arrive. */
  readonly posts: readonly Post[];
  readonly jobs: readonly Job[];
  readonly wakeAt: number | null;
}
