/** How much a deal had in it for each seat, before anyone moved. */
import { amountOf, type Cents, type ColorCount, colorsOf } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import { type BySeat, bySeat, othersOf, SEATS, type Seat } from '../game/seat.js';

/** A third of the mean optimum, over 100,000 seeded deals for each number of colours. */
export const TYPICAL_PAR: Readonly<Record<ColorCount, Cents>> = { 2: 215, 3: 465, 4: 713 };

/** What these seats would gain, for each chip that they start with, if every colour went to whoever values it most. */
function gainsFromTrade(deal: Deal, seats: readonly Seat[]): Cents {
  return colorsOf(deal[0]).reduce((sum, color) => {
    const values = seats.map((seat) => amountOf(deal[seat], color));
    return sum + values.reduce((gain, value) => gain + Math.max(...values) - value, 0);
  }, 0);
}

/** The optimum, split by the seats' Shapley values: a seat whose values differ more from the others' has more to gain. */
export function parsOf(deal: Deal, optimum: Cents): BySeat<Cents> {
  const all = gainsFromTrade(deal, SEATS);
  return bySeat((seat) => {
    const [one, other] = othersOf(seat);
    const asSecond = gainsFromTrade(deal, [seat, one]) + gainsFromTrade(deal, [seat, other]);
    const asLast = all - gainsFromTrade(deal, [one, other]);
    return all === 0 ? 0 : (optimum * (asSecond / 6 + asLast / 3)) / all;
  });
}
