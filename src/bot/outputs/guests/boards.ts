/** Keeps the board in front of each browser player up to date. It is drawn from state, and never stored. */
import type { Board } from '../../../chat/scene.js';
import { tableBoard } from '../../../screens/guests/board.js';
import { seatNames } from '../../../screens/names.js';
import { lobbyCard } from '../../../screens/table/thread.js';
import type { Person } from '../../../store/store.js';
import type { TableEvent } from '../../../table/events.js';
import { peopleAt, seatOf, type Table } from '../../../table/state.js';
import { lobbyView, privateView, publicView } from '../../../table/views.js';
import { siteOf } from '../../context/guests/door.js';
import type { People } from '../../context/people.js';
import type { Services } from '../../context/services.js';
import { lobbySeatCard } from './lobby.js';

export function boardOf(services: Services, table: Table, person: Person, people: People): Board | null {
  const { game } = table;
  if (table.end !== null || !peopleAt(table).includes(person.id)) return null;
  const seat = seatOf(game, person.id);
  if (game === null || seat === null) {
    const { title, blocks } = lobbyCard(lobbyView(table), people);
    const card = {
      title,
      blocks: [...blocks.filter((block) => 'text' in block), ...lobbySeatCard(services, table, person).blocks],
    };
    return { kind: 'lobby', table: table.id, card };
  }
  const view = privateView(table, game, seat);
  return view.away === 'left' || view.away === 'removed'
    ? null
    : tableBoard(view, seatNames(publicView(table, game), people));
}

/** Called after each commit to a table. */
export function refreshBoards(services: Services, committed: Table, events: readonly TableEvent[]): void {
  const site = siteOf(services);
  if (site === null) return;
  const left = events.flatMap((event) => (event.type === 'withdrew' ? [event.person] : []));
  const refresh = async (): Promise<void> => {
    const people = await services.people.lookUp([...peopleAt(committed), ...left]);
    const readers = [...people.values()].filter(({ platform }) => platform === 'web');
    if (readers.length === 0) return;
    // Another commit may have overtaken this one while the names were looked up.
    const table = (await services.tables.read(committed.id)) ?? committed;
    if (!peopleAt(table).every((id) => peopleAt(committed).includes(id))) return;
    for (const person of readers) site.showBoard(person.userId, table.id, boardOf(services, table, person, people));
  };
  void services.activity.track(() =>
    refresh().catch((error: unknown) => services.log.warn({ error: String(error) }, 'A board could not be drawn')),
  );
}
