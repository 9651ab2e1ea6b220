/** The games that a person may look back on. Puzzles and progress come from these and no others. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EndedTable, hasEnded } from '../../analysis/dataset.js';
import { maySeeReview } from '../../classroom/views.js';
import type { Seat } from '../../game/seat.js';
import { seatOf } from '../../table/state.js';
import type { Services } from './services.js';

export interface OwnGame {
  readonly table: EndedTable;
  readonly seat: Seat;
}

/** Null unless the person played in it, and its review is open to them. */
export async function reviewableGame(services: Services, id: string, person: string): Promise<OwnGame | null> {
  const table = await services.tables.read(id);
  const seat = table && seatOf(table.game, person);
  if (table === null || seat === null || !hasEnded(table)) return null;
  const classroom = table.classLink && (await services.classes.read(table.classLink.classId));
  return maySeeReview(table, classroom, person, services.clock.now()) ? { table, seat } : null;
}

/** Those among the newest `limit` games of one user's people, newest first. */
export async function reviewableGames(
  services: Services,
  members: readonly string[],
  limit: number,
): Promise<OwnGame[]> {
  const games: OwnGame[] = [];
  for (const { id } of await services.store.streams.list({ kind: 'table', ended: true, members, limit })) {
    // Replaying a game's events takes a millisecond or two, and live games must get their turn between them.
    await nextTurn();
    for (const person of members) {
      const game = await reviewableGame(services, id, person);
      if (game !== null) games.push(game);
    }
  }
  return games;
}
