/** How a player's own judgement is coming on. Only moves made with no help count, so a Delegate earns them nothing. */
import type { Cents } from '../game/chips.js';
import type { Seat } from '../game/seat.js';
import type { EndedTable } from './dataset.js';
import { decisionRowsOf } from './decisions.js';
import { gameRowOf } from './games.js';
import { habitsOf, lossOf, type Trait, takeawaysOf } from './habits.js';
import { type ReviewedMove, reviewedMove } from './reviewed-move.js';

/** The chart shows this many games, and a running mean over this many. */
const GAMES_CHARTED = 30;
export const GAMES_AVERAGED = 5;
const GAMES_FOR_A_HABIT = 10;

export interface ProgressPoint {
  /** Expected gain given up per unaided move: in this game, and over the last few up to it. */
  readonly loss: Cents;
  readonly running: Cents;
}

export interface Progress {
  /** One for each game with an unaided move, oldest first. */
  readonly points: readonly ProgressPoint[];
  /** The same figure for the games before those in the last running mean. Null with too few games. */
  readonly before: Cents | null;
  /** The fault that has cost most of late, if it has come more than once. */
  readonly habit: Trait | null;
}

/** A timeout is not a judgement, and is left out too. */
export function unaidedMoves(table: EndedTable, seat: Seat): ReviewedMove[] {
  return decisionRowsOf(gameRowOf(table))
    .filter((row) => row.seat === seat && row.actor === 'player' && row.help === 'none')
    .map(reviewedMove)
    .filter(({ judgement }) => judgement !== null);
}

function lossPerMove(games: readonly (readonly ReviewedMove[])[]): Cents {
  const moves = games.flat();
  return lossOf(moves) / moves.length;
}

function habitIn(moves: readonly ReviewedMove[]): Trait | null {
  const habits = habitsOf(moves).map(({ trait }) => trait);
  const costliest = takeawaysOf(moves).find(({ trait }) => trait !== null && habits.includes(trait));
  return costliest?.trait ?? habits[0] ?? null;
}

/** Takes each game's unaided moves, the oldest game first. */
export function progressOf(all: readonly (readonly ReviewedMove[])[]): Progress {
  const games = all.filter((moves) => moves.length > 0).slice(-GAMES_CHARTED);
  const earlier = games.slice(-2 * GAMES_AVERAGED, -GAMES_AVERAGED);
  return {
    points: games.map((moves, at) => ({
      loss: lossPerMove([moves]),
      running: lossPerMove(games.slice(0, at + 1).slice(-GAMES_AVERAGED)),
    })),
    before: earlier.length < GAMES_AVERAGED ? null : lossPerMove(earlier),
    habit: habitIn(games.slice(-GAMES_FOR_A_HABIT).flat()),
  };
}
