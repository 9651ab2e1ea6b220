import type { Card } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import type { Classroom } from '../../../classroom/state.js';
import { findRows } from '../../../roster/match.js';
import { peopleOf } from '../../../roster/roster.js';
import { attendanceCard } from '../../../screens/class/desk.js';
import { rosterOf, rowsOf } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';

/** The one row that typed text means. It never guesses, and never shows a student anyone else's entry. */
export async function requireRow(services: Services, classroom: Classroom, typed: string): Promise<number> {
  const roster = await rosterOf(services, classroom);
  if (roster === null) throw new UserError('This class has no class list.');
  const [row, ...others] = findRows(roster, typed);
  if (row === undefined)
    throw new UserError('I can’t find that on the class list. Try the full name, email or ID as the school has it.');
  if (others.length > 0) throw new UserError('More than one entry fits that. Please give the email or ID.');
  return row;
}

export async function attendance(
  services: Services,
  classroom: Classroom,
  notes: readonly string[] = [],
): Promise<Card> {
  const joined = [...classroom.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(joined.map(({ person }) => person));
  const nameOf = (person: string): string[] => [people.get(person)?.name ?? []].flat();
  const sorted = (names: string[]): string[] => names.sort((a, b) => a.localeCompare(b));
  const roster = await rosterOf(services, classroom);
  const everyone = sorted(joined.flatMap(({ person }) => nameOf(person)));
  if (roster === null) return attendanceCard({ joined: everyone, roster: null });
  const rows = await rowsOf(services, classroom, roster);
  const taken = new Set(joined.map(({ person }) => rows.get(person)));
  const listed = peopleOf(roster);
  const missing = listed.filter(({ row }) => !taken.has(row)).map(({ name, email, id }) => name ?? email ?? id ?? '');
  const unmatched = sorted(
    joined.filter(({ person }) => rows.get(person) === null).flatMap(({ person }) => nameOf(person)),
  );
  return attendanceCard({ joined: everyone, roster: { size: listed.length, missing, unmatched } }, notes);
}
