import { solve } from 'yalps';
import { amountOf, byColor, type Cents, colorsOf, worthOf } from './chips.js';
import type { Deal } from './deal.js';
import type { Rules } from './rule-set.js';
import { type Holdings, startingHoldings } from './rules.js';
import { bySeat, SEATS } from './seat.js';

export interface Optimum {
  /** May hold a fraction of a cent. */
  readonly gain: Cents;
  /** One best allocation, in fractions of chips. There can be others. */
  readonly holdings: Holdings;
}

/** The largest total gain over fractional reallocations that conserve each colour and leave nobody worse off. */
export function optimumOf(deal: Deal, rules: Rules): Optimum {
  const colors = colorsOf(deal[0]);
  const starts = bySeat((seat) => worthOf(startingHoldings(colors, rules)[seat], deal[seat]));
  const solution = solve(
    {
      direction: 'maximize',
      objective: 'worth',
      constraints: [
        ...colors.map((color) => [color, { equal: rules.startingChips * SEATS.length }] as const),
        ...SEATS.map((seat) => [`seat ${seat}`, { min: starts[seat] }] as const),
      ],
      variables: SEATS.flatMap((seat) =>
        colors.map((color) => {
          const value = amountOf(deal[seat], color);
          return [`${seat} ${color}`, { worth: value, [color]: 1, [`seat ${seat}`]: value }] as const;
        }),
      ),
    },
    { checkCycles: true },
  );
  if (solution.status !== 'optimal') throw new Error(`The optimum could not be solved: ${solution.status}.`);
  const chips = new Map<string, number>(solution.variables);
  // Rounding clears the solver's dust, so that an optimum of zero is exactly zero.
  const gain = Math.max(0, Math.round((solution.result - starts[0] - starts[1] - starts[2]) * 1e6) / 1e6);
  return { gain, holdings: bySeat((seat) => byColor(colors, (color) => chips.get(`${seat} ${color}`) ?? 0)) };
}
