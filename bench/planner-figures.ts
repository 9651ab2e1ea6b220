import type { Outcome, Pair } from './planner-games.js';
import { mean } from './planner-people.js';

export const COLOR_COUNTS = [2, 3, 4] as const;

export interface Figure {
  readonly mean: number;
  readonly error: number;
}

export function figureOf(numbers: readonly number[]): Figure {
  const middle = mean(numbers);
  return { mean: middle, error: Math.sqrt(mean(numbers.map((each) => (each - middle) ** 2)) / (numbers.length - 1)) };
}

/** The mean over two, three and four colours, each counting equally. */
function overColors(pairs: readonly Pair[], measure: (pairs: readonly Pair[]) => Figure): Figure {
  const figures = COLOR_COUNTS.map((colors) => measure(pairs.filter((pair) => pair.colors === colors)));
  return {
    mean: mean(figures.map((each) => each.mean)),
    error: Math.hypot(...figures.map(({ error }) => error)) / figures.length,
  };
}

/** A ratio of mean gains in cents. Its error is by the delta method on the paired games. */
export function gainRatio(all: readonly Pair[], whose: Exclude<keyof Outcome, 'scaled'>): Figure {
  return overColors(all, (pairs) => {
    const base = mean(pairs.map(({ bayesian }) => bayesian[whose]));
    const ratio = mean(pairs.map(({ planner }) => planner[whose])) / base;
    const residuals = pairs.map(({ planner, bayesian }) => planner[whose] - ratio * bayesian[whose]);
    return { mean: ratio, error: figureOf(residuals).error / Math.abs(base) };
  });
}

export function scaledSurplus(all: readonly Pair[], lessBayesian: boolean): Figure {
  const scaled = ({ planner, bayesian }: Pair): number[] =>
    planner.scaled === null || bayesian.scaled === null ? [] : [planner.scaled - (lessBayesian ? bayesian.scaled : 0)];
  return overColors(all, (pairs) => figureOf(pairs.flatMap(scaled)));
}

/** Expected calibration error: the mean gap between stated chance and outcome, in ten bins of equal width. */
export function calibrationError(pairs: readonly Pair[]): number {
  const forecasts = pairs.flatMap((pair) => pair.forecasts);
  const gaps = new Map<number, number>();
  for (const [chance, traded] of forecasts) {
    const bin = Math.min(9, Math.floor(chance * 10));
    gaps.set(bin, (gaps.get(bin) ?? 0) + chance - Number(traded));
  }
  return [...gaps.values()].reduce((sum, gap) => sum + Math.abs(gap), 0) / forecasts.length;
}
