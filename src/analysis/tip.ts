/** A tip comes before the reveal, so unlike a review it is built from the seat's own judged moves and nothing else. */
import type { Seat } from '../game/seat.js';
import type { EndedTable } from './dataset.js';
import { decisionRowsOf } from './decisions.js';
import { gameRowOf } from './games.js';
import { type Takeaway, takeawaysOf } from './habits.js';
import { reviewedMove } from './reviewed-move.js';

export interface Tip {
  /** The kind of fault that cost most. */
  readonly takeaway: Takeaway | null;
  readonly judged: number;
}

export function tipOf(table: EndedTable, seat: Seat): Tip {
  const moves = decisionRowsOf(gameRowOf(table))
    .filter((row) => row.seat === seat)
    .map(reviewedMove);
  return {
    takeaway: takeawaysOf(moves)[0] ?? null,
    judged: moves.filter(({ judgement }) => judgement !== null).length,
  };
}
