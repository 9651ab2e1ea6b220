import { think } from '../agents/think.js';
import type { ColorCount } from '../game/chips.js';
import { type BySeat, bySeat, type Seat } from '../game/seat.js';
import type { SearchEntrant } from './lineup.js';
import { type Player, playMatch } from './match.js';
import { addMatch, emptyTally, type Tally } from './tally.js';

export interface Series {
  readonly colors: ColorCount;
  readonly seed: number;
  /** Move every agent on by one seat after each game. */
  readonly rotate: boolean;
  /** The planner's share of its full budget. */
  readonly effort: number;
}

/** The games of a series numbered from `from` to just below `to`. */
export interface Batch extends Series {
  readonly from: number;
  readonly to: number;
}

export async function playBatch(players: BySeat<Player>, batch: Batch, onGame: () => void = () => {}): Promise<Tally> {
  const tally = emptyTally();
  for (let game = batch.from; game < batch.to; game++) {
    const places = bySeat((seat) => (batch.rotate ? (seat + 2 * game) % 3 : seat) as Seat);
    const seated = bySeat((seat) => players[places[seat]]);
    addMatch(tally, await playMatch(seated, batch.colors, batch.seed, game), places);
    onGame();
  }
  return tally;
}

export function searchPlayer({ name, policy, style }: SearchEntrant, effort: number): Player {
  return { name, move: (view, seed) => think({ policy, style, view, seed, effort }).choice.move };
}
