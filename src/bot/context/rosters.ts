import type { Classroom } from '../../classroom/state.js';
import { matchRoster } from '../../roster/match.js';
import { type Roster, rosterSchema } from '../../roster/roster.js';
import type { Services } from './services.js';

export async function rosterOf({ store }: Services, classroom: Classroom): Promise<Roster | null> {
  const note = classroom.roster === null ? null : await store.notes.get(classroom.id, classroom.roster);
  return note && rosterSchema.parse(JSON.parse(note.body));
}

export function saveRoster({ store }: Services, classroom: Classroom, key: string, roster: Roster): Promise<void> {
  return store.notes.save({ streamId: classroom.id, key, personId: null, body: JSON.stringify(roster) });
}

/** Each participant's row, or null where it is not certain. */
export async function rowsOf(
  services: Services,
  classroom: Classroom,
  roster: Roster,
): Promise<Map<string, number | null>> {
  const participants = [...classroom.participants.values()];
  const people = await services.people.lookUp(participants.map(({ person }) => person));
  const players = [...people.values()].map(({ id, name, userId }) => ({ personId: id, name, userId }));
  const claims = participants.flatMap(({ person, listing }) =>
    listing?.claimed && listing.row !== null ? [[person, listing.row] as const] : [],
  );
  const { matched } = matchRoster(roster, players, Object.fromEntries(claims));
  return new Map(participants.map(({ person }) => [person, matched[person] ?? null]));
}
