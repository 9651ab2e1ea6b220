import type { Offer } from '../../game/offer.js';
import type { OpenDecision, PrivateView } from '../../table/views.js';
import type { Names } from '../names.js';
import type { Reader } from './reads.js';

/** What advice is about: the reader's seat on one turn, and the offer they face, if any. */
export interface Situation {
  readonly view: PrivateView;
  readonly names: Names;
  readonly turn: number;
  readonly offer: Offer | null;
}

/** A decision that is waiting for the reader. */
export interface Prompt extends Situation {
  readonly decision: OpenDecision;
}

/** The seat as it stood on that turn. */
export function readerOf({ view: { seat, values, table }, names, turn, offer }: Situation): Reader {
  const view = { seat, values, turns: table.turns.slice(0, turn), offer: offer ?? undefined };
  return { view, names, showChance: table.options.confidence === 'shown' };
}
