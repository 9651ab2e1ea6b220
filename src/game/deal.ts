import { pick, type Random } from '../base/random.js';
import { amountOf, byColor, type Color, colorsFor, colorsOf, type Values } from './chips.js';
import type { Rules } from './rule-set.js';
import { type BySeat, bySeat } from './seat.js';

export type Deal = BySeat<Values>;

export function dealValues(random: Random, colorCount: number, rules: Rules): Deal {
  const colors = colorsFor(colorCount);
  return bySeat(() =>
    byColor(colors, (color) => (color === 'green' ? rules.greenValue : pick(random, rules.privateValues))),
  );
}

/** Whether `dealValues` could have drawn this deal. */
export function isPossibleDeal(deal: Deal, colorCount: number, rules: Rules): boolean {
  const colors = colorsFor(colorCount);
  const fits = (color: Color, value: number): boolean =>
    color === 'green' ? value === rules.greenValue : rules.privateValues.includes(value);
  return deal.every(
    (values) => colorsOf(values).length === colorCount && colors.every((color) => fits(color, amountOf(values, color))),
  );
}
