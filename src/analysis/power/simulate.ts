/**
 * Simulates studies a trio at a time, from normal outcomes. Where trios play equally many games, the bundle's clustered
 * test is a t test on the trios' means, so running sums are enough to test each study at every size.
 */
import jStat from 'jstat';
import { normal, type Random } from '../../base/random.js';
import type { Design } from './design.js';
import { ASSUMED_CORRELATION, type Spread } from './spread.js';

export const WANTED_POWER = 0.8;
export const ALPHA = 0.05;
export const STUDIES = 10_000;
/** In each arm. It bounds the time that a simulation takes. */
export const MOST_TRIOS = 2000;

export interface Plant {
  readonly design: Design;
  readonly spread: Spread;
  readonly effect: number;
}

/** The standard deviation of what one trio adds to each side. A comparison within trios has one side: their difference. */
function sidesOf({ compares, games }: Design, { deviation, correlation }: Spread): number[] {
  const shared = correlation ?? ASSUMED_CORRELATION;
  if (compares === 'arms') return games.map((count) => deviation * Math.sqrt(shared + (1 - shared) / count));
  return [deviation * Math.sqrt((1 - shared) * (1 / games[0] + 1 / games[1]))];
}

/** With this many trios in each arm. */
export function standardError(design: Design, spread: Spread, trios: number): number {
  return Math.hypot(...sidesOf(design, spread)) / Math.sqrt(trios);
}

/** Holm's first step, which the planted effect must pass when the rest of its family have none. */
function critical({ tests }: Design, df: number): number {
  return jStat.studentt.inv(1 - ALPHA / tests / 2, df);
}

/** By the formula for large samples. It only tells the simulation how far to go. */
export function roughTrios({ design, spread, effect }: Plant): number {
  const errors = critical(design, MOST_TRIOS) + jStat.studentt.inv(WANTED_POWER, MOST_TRIOS);
  return ((errors * standardError(design, spread, 1)) / effect) ** 2;
}

/** The share of studies that found the effect, with its sign, at each number of trios in an arm, from none. */
export function powerCurve(plant: Plant, random: Random, onStudies: (done: number) => void = () => {}): number[] {
  const { design, spread, effect } = plant;
  const deviations = sidesOf(design, spread);
  const largest = Math.ceil(roughTrios(plant) * 1.4) + 12;
  const sizes = Array.from({ length: largest }, (_, index) => ({
    trios: index + 1,
    bar: index === 0 ? Infinity : critical(design, deviations.length * index),
    found: 0,
  }));
  for (let study = 1; study <= STUDIES; study += 1) {
    const sides = deviations.map((deviation) => ({ deviation, sum: 0, squares: 0 }));
    for (const size of sizes) {
      let estimate = Math.abs(effect);
      let variance = 0;
      for (const side of sides) {
        const noise = side.deviation * normal(random);
        side.sum += noise;
        side.squares += noise * noise;
        estimate += side.sum / size.trios;
        variance += (side.squares - side.sum ** 2 / size.trios) / (size.trios - 1) / size.trios;
      }
      if (estimate > size.bar * Math.sqrt(variance)) size.found += 1;
    }
    if (study % 100 === 0) onStudies(study);
  }
  return [0, ...sizes.map(({ found }) => found / STUDIES)];
}

/** The size from which power stays at or above `wanted`. */
export function triosFor(curve: readonly number[], wanted: number): number {
  return curve.findLastIndex((power) => power < wanted) + 1;
}
