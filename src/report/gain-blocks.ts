import type { Cents } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import type { Rules } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import { gainOf } from '../game/score.js';
import { type BySeat, bySeat, SEATS, type Seat } from '../game/seat.js';

export interface Block {
  /** Counts from 1. */
  readonly turn: number;
  readonly seat: Seat;
  readonly from: Cents;
  readonly to: Cents;
}

/** Each seat's gain so far, after each turn. */
export function runningGains(deal: Deal, turns: readonly Turn[], rules: Rules): BySeat<Cents>[] {
  return turns.map((_, index) => bySeat((seat) => gainOf(seat, deal[seat], turns.slice(0, index + 1), rules)));
}

/** Gains stack up from zero, and losses down. */
export function blocksOf(running: readonly BySeat<Cents>[]): Block[] {
  return running.flatMap((gains, index) =>
    SEATS.filter((seat) => gains[seat] !== 0).map((seat) => {
      const under = gains.slice(0, seat).filter((gain) => gain > 0 === gains[seat] > 0);
      const from = under.reduce((sum, gain) => sum + gain, 0);
      return { turn: index + 1, seat, from, to: from + gains[seat] };
    }),
  );
}
