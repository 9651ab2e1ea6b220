import { type Cents, colorsOf, type Values, worthOf } from './chips.js';
import type { Deal } from './deal.js';
import { optimumOf } from './optimum.js';
import type { Rules } from './rule-set.js';
import { holdingsAfter, startingHoldings, type Turn } from './rules.js';
import { type BySeat, bySeat, type Seat } from './seat.js';

export interface Score {
  readonly gains: BySeat<Cents>;
  readonly optimum: Cents;
  /** Total gain over the optimum. Missing, not zero, when the optimum is zero. */
  readonly scaledSurplus: number | null;
}

export function gainOf(seat: Seat, values: Values, turns: readonly Turn[], rules: Rules): Cents {
  const colors = colorsOf(values);
  return (
    worthOf(holdingsAfter(colors, turns, rules)[seat], values) - worthOf(startingHoldings(colors, rules)[seat], values)
  );
}

export function totalGain(gains: BySeat<Cents>): Cents {
  return gains[0] + gains[1] + gains[2];
}

export function scoreGame(deal: Deal, turns: readonly Turn[], rules: Rules): Score {
  const gains = bySeat((seat) => gainOf(seat, deal[seat], turns, rules));
  const optimum = optimumOf(deal, rules).gain;
  return { gains, optimum, scaledSurplus: optimum === 0 ? null : totalGain(gains) / optimum };
}
