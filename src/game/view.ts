import { colorsOf, type Values } from './chips.js';
import type { Offer } from './offer.js';
import { type Rules, STANDARD_RULES } from './rule-set.js';
import { type Holdings, holdingsAfter, type Turn } from './rules.js';
import type { Seat } from './seat.js';

/** All that one seat knows, and all that an agent or a prompt is given. With `offer` it answers; else it proposes. */
export interface SeatView {
  readonly seat: Seat;
  readonly values: Values;
  readonly turns: readonly Turn[];
  readonly offer?: Offer;
  /** Left out for the standard ones, as in the agent protocol. */
  readonly rules?: Rules;
}

export function holdingsIn(view: Pick<SeatView, 'values' | 'turns' | 'rules'>): Holdings {
  return holdingsAfter(colorsOf(view.values), view.turns, view.rules ?? STANDARD_RULES);
}
