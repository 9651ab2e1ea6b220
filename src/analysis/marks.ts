import type { Mark, Marks } from '../classroom/events.js';
import { SEATS } from '../game/seat.js';
import type { EndedTable } from './dataset.js';
import { type DecisionRow, decisionRowsOf } from './decisions.js';
import { gameRowOf } from './games.js';
import { judgementOf } from './reviewed-move.js';

/** A move that was forced, or that a bot made before a late arrival took the seat, earns no mark. */
function markOf(row: DecisionRow): Mark[] {
  if (row.actor === 'timeout' || row.actor === 'stand_in') return ['missed'];
  const grade = judgementOf(row)?.grade;
  return grade === undefined ? [] : [grade];
}

/** Each person's moves in a game, with the grades that their review gives them. */
export function marksOf(table: EndedTable): Marks[] {
  const rows = decisionRowsOf(gameRowOf(table));
  return SEATS.flatMap((seat) => {
    const { person } = table.game.chairs[seat];
    const of = (kind: DecisionRow['kind']): Mark[] =>
      rows.filter((row) => row.seat === seat && row.kind === kind).flatMap(markOf);
    return person === null ? [] : [{ person, offers: of('offer'), answers: of('answer') }];
  });
}
