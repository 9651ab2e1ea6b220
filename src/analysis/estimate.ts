/** Every figure in a report comes from here, with a 95% interval that allows for rows of one cluster being alike. */
import jStat from 'jstat';
import { type Contrast, type RegressionRow, regress } from './regression.js';

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** With no rows everything but the counts is null. With one cluster there is an estimate and no more. */
export interface Estimate {
  readonly n: number;
  readonly clusters: number;
  readonly estimate: number | null;
  readonly error: number | null;
  readonly df: number | null;
  readonly interval: Interval | null;
  /** Two-sided, against zero. */
  readonly p: number | null;
}

/** A trio that stays together, or else a table. The rows of `decisions.ts` all have one. */
export interface Clustered {
  readonly cluster: string;
}

/** A row whose value is null is left out. */
type Measure<T, V = number> = (row: T) => V | null;
type Counts = Pick<Estimate, 'n' | 'clusters'>;

/** Below this an error is only floating-point noise: every cluster gave the same figure, which says nothing of the next. */
const NO_SPREAD = 1e-12;

function countsOf(rows: readonly Clustered[]): Counts {
  return { n: rows.length, clusters: new Set(rows.map((row) => row.cluster)).size };
}

function critical(df: number): number {
  return jStat.studentt.inv(0.975, df);
}

function withInterval({ n, clusters }: Counts, contrast: Contrast | null): Estimate {
  if (!contrast?.spread || contrast.spread.error < NO_SPREAD) {
    return { n, clusters, estimate: contrast?.estimate ?? null, error: null, df: null, interval: null, p: null };
  }
  const { estimate } = contrast;
  const { error, df } = contrast.spread;
  const interval = { low: estimate - critical(df) * error, high: estimate + critical(df) * error };
  return { n, clusters, estimate, error, df, interval, p: 2 * jStat.studentt.cdf(-Math.abs(estimate / error), df) };
}

function measured<T extends Clustered>(rows: readonly T[], y: Measure<T>, x: (row: T) => number[]): RegressionRow[] {
  return rows.flatMap((row) => {
    const value = y(row);
    return value === null ? [] : [{ cluster: row.cluster, x: x(row), y: value }];
  });
}

/** The weighted sum of the coefficients of a least-squares fit. */
export function contrastOf(rows: readonly RegressionRow[], weights: readonly number[]): Estimate {
  return withInterval(countsOf(rows), regress(rows, weights));
}

export function meanOf<T extends Clustered>(rows: readonly T[], value: Measure<T>): Estimate {
  const kept = measured(rows, value, () => [1]);
  const fit = regress(kept, [1]);
  // The plain mean is the same number, without the floating-point noise that would print a half as 0.49999.
  return withInterval(
    countsOf(kept),
    fit && { ...fit, estimate: kept.reduce((sum, { y }) => sum + y, 0) / kept.length },
  );
}

/** Wilson's interval at the effective sample size, so that it stays within 0 and 1 and has a width at either end. */
export function shareOf<T extends Clustered>(rows: readonly T[], holds: Measure<T, boolean>): Estimate {
  const mean = meanOf(rows, (row) => {
    const held = holds(row);
    return held === null ? null : Number(held);
  });
  const { estimate: share, error, n, clusters } = mean;
  if (share === null || clusters < 2) return mean;
  const size = error === null ? clusters : Math.min(n, (share * (1 - share)) / error ** 2);
  const pull = critical(mean.df ?? clusters - 1) ** 2 / size;
  const middle = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull);
  return { ...mean, interval: { low: Math.max(0, middle - reach), high: Math.min(1, middle + reach) } };
}

/** One contrast over another from the same regressors, by the delta method. Both lists hold the same rows. */
export function ratioOfContrasts(
  rows: readonly (RegressionRow & { readonly per: number })[],
  weights: readonly number[],
): Estimate {
  const fitTo = (y: (row: (typeof rows)[number]) => number): Contrast | null =>
    regress(
      rows.map((row) => ({ ...row, y: y(row) })),
      weights,
    );
  const [top, bottom] = [fitTo((row) => row.y), fitTo((row) => row.per)];
  if (top === null || bottom === null || Math.abs(bottom.estimate) < NO_SPREAD)
    return withInterval(countsOf(rows), null);
  const estimate = top.estimate / bottom.estimate;
  const spread = fitTo((row) => row.y - estimate * row.per)?.spread ?? null;
  return withInterval(countsOf(rows), {
    estimate,
    spread: spread && { error: spread.error / Math.abs(bottom.estimate), df: spread.df },
  });
}

/** The sum of one measure over the sum of another. */
export function ratioOf<T extends Clustered>(rows: readonly T[], top: Measure<T>, bottom: Measure<T>): Estimate {
  const both = rows.flatMap((row) => {
    const [y, per] = [top(row), bottom(row)];
    return y === null || per === null ? [] : [{ cluster: row.cluster, x: [1], y, per }];
  });
  return ratioOfContrasts(both, [1]);
}

/** The mean of the rows where `first` holds, less the mean of the rest. A cluster may have rows on both sides. */
export function differenceOf<T extends Clustered>(
  rows: readonly T[],
  value: Measure<T>,
  first: (row: T) => boolean,
): Estimate {
  return contrastOf(
    measured(rows, value, (row) => [1, Number(first(row))]),
    [0, 1],
  );
}

/** Adds the noise of an independent figure, such as a published mean that was subtracted. The df are Welch's. */
export function withAddedError(own: Estimate, other: { readonly error: number; readonly df: number }): Estimate {
  if (own.estimate === null || own.error === null || own.df === null) return own;
  const error = Math.hypot(own.error, other.error);
  const df = error ** 4 / (own.error ** 4 / own.df + other.error ** 4 / other.df);
  return withInterval(own, { estimate: own.estimate, spread: { error, df } });
}

/** Holm's correction. A missing p is not counted in the family. */
export function holm(ps: readonly (number | null)[]): (number | null)[] {
  const sorted = ps.filter((p) => p !== null).sort((a, b) => a - b);
  const scaled = sorted.map((p, rank) => p * (sorted.length - rank));
  return ps.map((p) => (p === null ? null : Math.min(1, Math.max(...scaled.slice(0, sorted.indexOf(p) + 1)))));
}
