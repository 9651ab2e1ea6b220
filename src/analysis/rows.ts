/** One flat row for each seat, and all the rows of a dataset. */
import type { Cents } from '../game/chips.js';
import { SEATS, type Seat } from '../game/seat.js';
import type { EndedTable } from './dataset.js';
import { type DecisionRow, decisionRowsOf } from './decisions.js';
import { type GameRow, gameRowOf } from './games.js';

export interface SeatRow {
  readonly game: GameRow;
  readonly cluster: string;
  readonly seat: Seat;
  /** Null for a bot. */
  readonly person: string | null;
  readonly gain: Cents;
  /** Own gain over the table's optimum. */
  readonly scaledGain: number | null;
  readonly decisions: readonly DecisionRow[];
  /** The AI had a part in at least one of the seat's offers, if only by showing advice unasked. */
  readonly helpedOnOffer: boolean;
}

export interface Rows {
  readonly games: readonly GameRow[];
  readonly seats: readonly SeatRow[];
  readonly decisions: readonly DecisionRow[];
}

export function seatRowsOf(game: GameRow): SeatRow[] {
  const all = decisionRowsOf(game);
  return SEATS.map((seat) => {
    const decisions = all.filter((row) => row.seat === seat);
    return {
      game,
      cluster: game.cluster,
      seat,
      person: game.table.game.chairs[seat].person,
      gain: game.gains[seat],
      scaledGain: game.optimum === 0 ? null : game.gains[seat] / game.optimum,
      decisions,
      helpedOnOffer: decisions.some((row) => row.kind === 'offer' && row.help !== 'none'),
    };
  });
}

export function rowsOf(tables: readonly EndedTable[]): Rows {
  const games = tables.map(gameRowOf);
  const byGame = games.map(seatRowsOf);
  const inOrder = (seats: readonly SeatRow[]): DecisionRow[] =>
    seats.flatMap((seat) => seat.decisions).sort((a, b) => a.turn - b.turn || a.seat - b.seat);
  return { games, seats: byGame.flat(), decisions: byGame.flatMap(inOrder) };
}
