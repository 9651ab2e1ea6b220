/** A class's list of people. It is kept in a note, apart from the events, so that a row can be erased. */
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import { MINUTE } from '../../base/time.js';
import { awaitsMatch, takenRows } from '../../classroom/listing.js';
import type { Classroom, Listing } from '../../classroom/state.js';
import { bearsOut, matchRoster } from '../../roster/match.js';
import { type Roster, rosterSchema } from '../../roster/roster.js';
import { RosterIndex } from '../../roster/roster-index.js';
import type { Services } from './services.js';

/** A few milliseconds' work. */
const ROWS_AT_A_TIME = 500;

interface Shelf {
  /** Every Join searches the list, so it is read and indexed once. */
  readonly indexes: LRUCache<string, Promise<RosterIndex | null>>;
  readonly edits: KeyedMutex;
}
const shelves = new WeakMap<Services, Shelf>();

function shelfOf(services: Services): Shelf {
  const shelf = shelves.get(services) ?? {
    indexes: new LRUCache({ max: 20, ttl: 10 * MINUTE, ttlAutopurge: true }),
    edits: new KeyedMutex(),
  };
  shelves.set(services, shelf);
  return shelf;
}

/** Lets other work run while a long list is indexed. */
export async function indexed(roster: Roster): Promise<RosterIndex> {
  const index = new RosterIndex(roster);
  while (index.indexMore(ROWS_AT_A_TIME)) await breathe();
  return index;
}

export async function rosterIndexOf(services: Services, { id, roster: key }: Classroom): Promise<RosterIndex | null> {
  if (key === null) return null;
  const { indexes } = shelfOf(services);
  const cached = indexes.get(`${id}:${key}`);
  if (cached !== undefined) return cached;
  const loading = services.store.notes
    .get(id, key)
    .then((note) => note && indexed(rosterSchema.parse(JSON.parse(note.body))));
  indexes.set(`${id}:${key}`, loading);
  loading.catch(() => indexes.delete(`${id}:${key}`));
  return loading;
}

export async function rosterOf(services: Services, classroom: Classroom): Promise<Roster | null> {
  return (await rosterIndexOf(services, classroom))?.roster ?? null;
}

/** Null deletes it. */
export async function saveRoster(
  services: Services,
  { id }: Classroom,
  key: string,
  roster: Roster | null,
): Promise<void> {
  const { notes } = services.store;
  await (roster === null
    ? notes.remove(id, key)
    : notes.save({ streamId: id, key, personId: null, body: JSON.stringify(roster) }));
  shelfOf(services).indexes.delete(`${id}:${key}`);
}

/** One edit of a class's list at a time, on the class as it then is. Two at once would each undo the other. */
export function editingRoster<T>(
  services: Services,
  classroom: Classroom,
  edit: (fresh: Classroom) => Promise<T>,
): Promise<T> {
  return shelfOf(services).edits.run(classroom.id, async () =>
    edit((await services.classes.read(classroom.id)) ?? classroom),
  );
}

/** What a search by name finds for those who have no row yet. It stores nothing. */
export async function searchRoster(services: Services, classroom: Classroom): Promise<Map<string, number | null>> {
  const waiting = [...classroom.participants.values()]
    .filter(({ listing }) => awaitsMatch(listing))
    .map(({ person }) => person);
  const [index, people] = await Promise.all([rosterIndexOf(services, classroom), services.people.lookUp(waiting)]);
  const players = [...people.values()].map(({ id, name, userId }) => ({ personId: id, name, userId }));
  const matched = index && matchRoster(index, players, takenRows(classroom));
  return new Map(waiting.map((person) => [person, matched?.get(person) ?? null]));
}

/** Stores a match for everyone who has none and can now be given one, as when their real name has come late. */
export async function withMatches(services: Services, classroom: Classroom): Promise<Classroom> {
  if (classroom.roster === null) return classroom;
  const rows = await searchRoster(services, classroom);
  const outcome = await services.classes.act(classroom.id, { kind: 'matched', roster: classroom.roster, rows });
  return outcome.refusal === null ? outcome.state : classroom;
}

/** Each participant's stored row, or null if they have none. */
export async function rowsOf(services: Services, classroom: Classroom): Promise<Map<string, number | null>> {
  const { participants } = await withMatches(services, classroom);
  return new Map([...participants.values()].map(({ person, listing }) => [person, listing?.row ?? null]));
}

/** A claim that a host should check. The first release did not record that, so its claims are judged by today's name. */
export function isDoubtful(index: RosterIndex, listing: Listing | null, name: string): boolean {
  return listing !== null && listing.row !== null && (listing.doubtful ?? !bearsOut(index, name, listing.row));
}
