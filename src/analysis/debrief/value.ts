/** Value created (a table's share of the possible gain) against value claimed (a player's share of the table's gain). */
import { groupBy } from '../regression.js';
import type { SeatRow } from '../rows.js';

export interface Claim {
  readonly created: number;
  /** Below zero for a loss, and above one where another lost. */
  readonly claimed: number;
  /** `creator` is anyone in the third of games that created most. `claimer` gained most in a game of the lowest third. */
  readonly group: 'creator' | 'claimer' | 'other';
}

export interface ValueSplit {
  readonly claims: readonly Claim[];
  /** Each group's mean own gain over the possible gain. Null with too few games to take thirds of. */
  readonly won: { readonly creator: number; readonly claimer: number } | null;
  /** Games in which the table gained nothing, so that there was no share to claim. */
  readonly barren: number;
}

export function valueSplitOf(seats: readonly SeatRow[]): ValueSplit {
  const all = [...groupBy(seats, (seat) => seat.game)].map(([game, trio]) => ({
    game,
    trio,
    created: game.scaledSurplus ?? 0,
  }));
  const games = all.filter(({ created }) => created > 0).sort((a, b) => a.created - b.created);
  const third = Math.floor(games.length / 3);
  const claims = games.flatMap(({ game, trio, created }, rank) => {
    const people = trio.filter(({ person }) => person !== null).sort((a, b) => b.gain - a.gain);
    return people.map(({ gain }, place): Claim => {
      const group = rank >= games.length - third ? 'creator' : rank < third && place === 0 ? 'claimer' : 'other';
      return { created, claimed: gain / game.totalGain, group };
    });
  });
  const wonBy = (group: Claim['group']): number => {
    const members = claims.filter((claim) => claim.group === group);
    return members.reduce((sum, { created, claimed }) => sum + created * claimed, 0) / members.length;
  };
  return {
    claims,
    won: third === 0 ? null : { creator: wonBy('creator'), claimer: wonBy('claimer') },
    barren: all.length - games.length,
  };
}
