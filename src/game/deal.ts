import { pick, type Random } from '../base/random.js';
import { byColor, colorsFor, GREEN_VALUE, PRIVATE_VALUES, type Values } from './chips.js';
import { type BySeat, bySeat } from './seat.js';

export type Deal = BySeat<Values>;

export function dealValues(random: Random, colorCount: number): Deal {
  const colors = colorsFor(colorCount);
  return bySeat(() => byColor(colors, (color) => (color === 'green' ? GREEN_VALUE : pick(random, PRIVATE_VALUES))));
}
