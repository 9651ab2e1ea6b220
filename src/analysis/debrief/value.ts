/** Value created (a table's share of the possible gain) against value claimed (a player's share of the table's gain). */
import { groupBy } from '../regression.js';
import type { SeatRow } from '../rows.js';

export interface Claim {
  readonly created: number;
  /** Below zero for a loss, and above one where another lost. */
  readonly claimed: number;
  /** The third of games that it falls in, by value created. */
  readonly third: 'highest' | 'middle' | 'lowest';
}

export interface ValueSplit {
  readonly claims: readonly Claim[];
  /** A player's mean own gain over the possible gain, in two of the thirds. Null with too few games to take thirds of. */
  readonly won: { readonly highest: number; readonly lowest: number } | null;
  /** The largest and the smallest share of a table's gain, in a typical game: the medians. */
  readonly slices: { readonly largest: number; readonly smallest: number };
  /** Games in which the table gained nothing, so that there was no share to claim. */
  readonly barren: number;
}

function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export function valueSplitOf(seats: readonly SeatRow[]): ValueSplit {
  const all = [...groupBy(seats, (seat) => seat.game)].map(([game, trio]) => ({
    game,
    trio,
    created: game.scaledSurplus ?? 0,
  }));
  const games = all.filter(({ created }) => created > 0).sort((a, b) => a.created - b.created);
  const size = Math.floor(games.length / 3);
  const claims = games.flatMap(({ game, trio, created }, rank) => {
    const third = rank < size ? 'lowest' : rank < games.length - size ? 'middle' : 'highest';
    return trio
      .filter(({ person }) => person !== null)
      .map(({ gain }): Claim => ({ created, third, claimed: gain / game.totalGain }));
  });
  const wonIn = (third: Claim['third']): number => {
    const members = claims.filter((claim) => claim.third === third);
    return members.reduce((sum, { created, claimed }) => sum + created * claimed, 0) / Math.max(1, members.length);
  };
  const slice = (pick: typeof Math.max): number =>
    medianOf(games.map(({ game }) => pick(...game.gains) / game.totalGain));
  return {
    claims,
    won: size === 0 ? null : { highest: wonIn('highest'), lowest: wonIn('lowest') },
    slices: { largest: slice(Math.max), smallest: slice(Math.min) },
    barren: all.length - games.length,
  };
}
