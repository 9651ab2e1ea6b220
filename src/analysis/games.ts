/** One flat row for each game and each seat. */
import type { Cents, ColorCount } from '../game/chips.js';
import { scoreGame, totalGain } from '../game/score.js';
import { type BySeat, SEATS, type Seat } from '../game/seat.js';
import type { Mode } from '../table/options.js';
import { dealOf } from '../table/views.js';
import type { EndedTable } from './dataset.js';
import { type DecisionRow, decisionRowsOf } from './decisions.js';

export interface GameRow {
  readonly table: EndedTable;
  /** The class's trio, or else the table. */
  readonly cluster: string;
  readonly mode: Mode;
  readonly colors: ColorCount;
  /** The game's place in its class's order. A casual game is 1. */
  readonly position: number;
  readonly gains: BySeat<Cents>;
  readonly totalGain: Cents;
  readonly optimum: Cents;
  readonly scaledSurplus: number | null;
  /** The scaled surplus of three agents of one kind on this deal. */
  readonly bayesianSurplus: number | null;
  readonly plannerSurplus: number | null;
  /** All nine turns were played. */
  readonly completed: boolean;
  readonly hadBot: boolean;
  /** Somebody was away for at least one move, which a stand-in made or passed. */
  readonly hadStandIn: boolean;
}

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

export function gameRowOf(table: EndedTable): GameRow {
  const { game, options, lesson } = table;
  const { gains, optimum, scaledSurplus } = scoreGame(dealOf(game), game.turns);
  const replayed = (kind: 'bayesian' | 'planner'): number | null =>
    game.replay === null || optimum === 0 ? null : totalGain(game.replay[kind]) / optimum;
  return {
    table,
    cluster: lesson === null ? table.id : lesson.groupId,
    mode: options.mode,
    colors: options.colors,
    position: lesson?.position ?? 1,
    gains,
    totalGain: totalGain(gains),
    optimum,
    scaledSurplus,
    bayesianSurplus: replayed('bayesian'),
    plannerSurplus: replayed('planner'),
    completed: table.end.why === 'finished',
    hadBot: game.chairs.some((chair) => chair.person === null),
    hadStandIn: game.decisions.some((decision) => decision.made?.actor === 'stand_in'),
  };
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
