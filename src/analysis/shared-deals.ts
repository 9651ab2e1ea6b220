/**
 * Tables that play the same deal share its luck, which clustering by trio does not see. These add that noise to an
 * estimate. Where every game has a deal of its own, they change nothing.
 */
import { type Clustered, differenceOf, type Estimate, withAddedError } from './estimate.js';
import type { GameRow } from './games.js';
import { groupBy } from './regression.js';

/**
 * The standard deviation of the mean scaled surplus from one shared deal to another. Simulated people gave 0.06, 0.10
 * and 0.10 with two, three and four colours (200 deals each, 12 games a deal).
 */
export const DEAL_SPREAD = 0.1;
/** The spread is a constant and not an estimate from the class, so it costs next to no degrees of freedom. */
export const DEAL_DF = 199;

interface InGame {
  readonly game: GameRow;
}

function bySharedDeal<T extends InGame>(rows: readonly T[]): T[][] {
  return [...groupBy(rows, ({ game }) => game.dealId).values()].filter((some) =>
    some.some(({ game }) => game.table.id !== some[0]?.game.table.id),
  );
}

/** Whether tables played in rounds, with one deal for all the tables of each. */
export function sharesDeals(games: readonly GameRow[]): boolean {
  const rounds = [...groupBy(games, (game) => game.position).values()];
  return (
    rounds.some((round) => round.length > 1) &&
    rounds.every((round) => round.every(({ dealId }) => dealId === round[0]?.dealId))
  );
}

function sum<T>(rows: readonly T[], value: (row: T) => number): number {
  return rows.reduce((total, row) => total + value(row), 0);
}

/** For a weighted sum of scaled surpluses. A deal that stands equally on both sides of a comparison cancels out. */
export function withDealError<T extends InGame>(
  estimate: Estimate,
  rows: readonly T[],
  weight: (row: T) => number,
): Estimate {
  const error = DEAL_SPREAD * Math.hypot(...bySharedDeal(rows).map((some) => sum(some, weight)));
  return error === 0 ? estimate : withAddedError(estimate, { error, df: DEAL_DF });
}

/** Each row's weight in the mean of the rows where `first` holds, less the mean of the rest. */
export function differenceWeight<T>(rows: readonly T[], first: (row: T) => boolean): (row: T) => number {
  const firsts = rows.filter(first).length;
  return (row) => (first(row) ? 1 / firsts : -1 / (rows.length - firsts));
}

/**
 * The plain difference of two means, in any unit. One side may have met the richer deals more often, so its error
 * grows by as much as comparing within each shared deal would move it.
 */
export function differenceAcrossDeals<T extends InGame & Clustered>(
  rows: readonly T[],
  value: (row: T) => number,
  first: (row: T) => boolean,
): Estimate {
  const plain = differenceOf(rows, value, first);
  const shared = bySharedDeal(rows);
  if (shared.length === 0 || plain.estimate === null || plain.df === null) return plain;
  const inShared = new Set(shared.flat());
  const centred = [...shared, rows.filter((row) => !inShared.has(row))].flatMap((some) => {
    const share = some.filter(first).length / some.length;
    return some.map((row) => ({ x: Number(first(row)) - share, y: value(row) }));
  });
  const spread = sum(centred, ({ x }) => x * x);
  // Where no deal has both sides, all of the difference could be the deals'.
  const within = spread === 0 ? 0 : sum(centred, ({ x, y }) => x * y) / spread;
  return withAddedError(plain, { error: Math.abs(plain.estimate - within), df: plain.df });
}
