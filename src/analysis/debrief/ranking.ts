import { type Estimate, holm } from '../estimate.js';

export interface Keyed<K> {
  readonly key: K;
  readonly figure: Estimate;
}

export interface Ranking<K> {
  readonly rows: readonly Keyed<K>[];
  /** Several in a tie, and none without data. */
  readonly leaders: readonly K[];
  /** One leader is ahead of every other row by more than chance. */
  readonly settled: boolean;
}

/** Slides give shares in whole points, and two that read the same are a tie. */
function inPoints(share: number): number {
  return Math.round(share * 100);
}

/** The leader is picked after seeing the data, so its gaps are corrected for every pair that could have been picked. */
export function rankingOf<K>(rows: readonly Keyed<K>[], gap: (a: K, b: K) => Estimate): Ranking<K> {
  const known = rows.flatMap(({ key, figure }) =>
    figure.estimate === null ? [] : [{ key, value: inPoints(figure.estimate) }],
  );
  const top = Math.max(...known.map(({ value }) => value));
  const leaders = known.filter(({ value }) => value === top).map(({ key }) => key);
  const pairs = known.flatMap((a, at) => known.slice(at + 1).map((b) => [a.key, b.key] as const));
  const corrected = holm(pairs.map(([a, b]) => gap(a, b).p));
  const clear = pairs.every((pair, at) => !pair.some((key) => leaders.includes(key)) || (corrected[at] ?? 1) < 0.05);
  return { rows, leaders, settled: leaders.length === 1 && pairs.length > 0 && clear };
}
