import type { Card } from '../chat/card.js';
import { findRows, matchRoster } from '../classroom/roster/match.js';
import { peopleOf, type Roster, rosterSchema } from '../classroom/roster/roster.js';
import type { Classroom } from '../classroom/state.js';
import { attendanceCard } from '../screens/desk.js';
import { Objection } from './caller.js';
import type { Job } from './post.js';
import type { Services } from './services.js';

export async function rosterOf({ store }: Services, room: Classroom): Promise<Roster | null> {
  const note = room.roster === null ? null : await store.notes.get(room.id, room.roster);
  return note && rosterSchema.parse(JSON.parse(note.body));
}

export function saveRoster({ store }: Services, room: Classroom, key: string, roster: Roster): Promise<void> {
  return store.notes.save({ streamId: room.id, key, personId: null, body: JSON.stringify(roster) });
}

/** Each participant's row, or null where it is not certain. */
export async function rowsOf(services: Services, room: Classroom, roster: Roster): Promise<Map<string, number | null>> {
  const participants = [...room.participants.values()];
  const people = await services.people.lookUp(participants.map(({ person }) => person));
  const players = [...people.values()].map(({ id, name, userId }) => ({ personId: id, name, userId }));
  const claims = participants.flatMap(({ person, listing }) =>
    listing?.claimed && listing.row !== null ? [[person, listing.row] as const] : [],
  );
  const { matched } = matchRoster(roster, players, Object.fromEntries(claims));
  return new Map(participants.map(({ person }) => [person, matched[person] ?? null]));
}

export function matchJobs(services: Services, room: Classroom): Job[] {
  const key = room.roster;
  if (key === null || [...room.participants.values()].every(({ listing }) => listing !== null)) return [];
  const run = async (): Promise<unknown> => {
    const roster = await rosterOf(services, room);
    const rows =
      roster === null
        ? new Map([...room.participants.keys()].map((person) => [person, null]))
        : await rowsOf(services, room, roster);
    return services.classes.act(room.id, { kind: 'matched', roster: key, rows });
  };
  return [{ key: 'match', run }];
}

/** The one row that typed text means. It never guesses, and never shows a student anyone else's entry. */
export async function requireRow(services: Services, room: Classroom, typed: string): Promise<number> {
  const roster = await rosterOf(services, room);
  if (roster === null) throw new Objection('This class has no class list.');
  const [row, ...others] = findRows(roster, typed);
  if (row === undefined)
    throw new Objection('I can’t find that on the class list. Try the full name, email or ID as the school has it.');
  if (others.length > 0) throw new Objection('More than one entry fits that. Please give the email or ID.');
  return row;
}

export async function attendance(services: Services, room: Classroom, notes: readonly string[] = []): Promise<Card> {
  const joined = [...room.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(joined.map(({ person }) => person));
  const nameOf = (person: string): string[] => [people.get(person)?.name ?? []].flat();
  const sorted = (names: string[]): string[] => names.sort((a, b) => a.localeCompare(b));
  const roster = await rosterOf(services, room);
  const everyone = sorted(joined.flatMap(({ person }) => nameOf(person)));
  if (roster === null) return attendanceCard({ joined: everyone, roster: null });
  const rows = await rowsOf(services, room, roster);
  const taken = new Set(joined.map(({ person }) => rows.get(person)));
  const listed = peopleOf(roster);
  const missing = listed.filter(({ row }) => !taken.has(row)).map(({ name, email, id }) => name ?? email ?? id ?? '');
  const unmatched = sorted(
    joined.filter(({ person }) => rows.get(person) === null).flatMap(({ person }) => nameOf(person)),
  );
  return attendanceCard({ joined: everyone, roster: { size: listed.length, missing, unmatched } }, notes);
}
