import { newId } from '../../../base/crypto-random.js';
import type { Card } from '../../../chat/card.js';
import type { Submission } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import type { Classroom } from '../../../classroom/state.js';
import { findRows } from '../../../roster/match.js';
import { MOST_ROSTER_BYTES, peopleOf, TOO_LARGE } from '../../../roster/roster.js';
import {
  attendanceCard,
  FILE_OR_PASTE,
  MATCHED,
  NO_CLASS_LIST,
  NOT_ON_LIST,
  SEVERAL_ON_LIST,
} from '../../../screens/class/class-list.js';
import { rosterOf, rowsOf, saveRoster } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { actAsHost, chosenStudent, type Hosted } from './host.js';
import { download } from './uploads.js';

/** The one row that typed text means. It never guesses, and never shows a student anyone else's entry. */
export async function requireRow(services: Services, classroom: Classroom, typed: string): Promise<number> {
  const roster = await rosterOf(services, classroom);
  if (roster === null) throw new UserError(NO_CLASS_LIST);
  const [row, ...others] = findRows(roster, typed);
  if (row === undefined) throw new UserError(NOT_ON_LIST);
  if (others.length > 0) throw new UserError(SEVERAL_ON_LIST);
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

export async function setRoster(caller: Caller, hosted: Hosted, { answers, uploads }: Submission): Promise<unknown> {
  const { services } = caller;
  const { classroom } = hosted;
  const pasted = answers.list?.trim() ?? '';
  if ((uploads.file === undefined) === (pasted === '')) throw new UserError(FILE_OR_PASTE);
  const bytes = uploads.file
    ? await download(uploads.file, MOST_ROSTER_BYTES, TOO_LARGE)
    : new TextEncoder().encode(pasted);
  const reading = await services.workers.run('roster', { bytes, name: uploads.file?.name ?? '' }, 'report');
  if (reading.kind !== 'roster') throw new UserError(reading.message);
  const note = newId('roster', services.random);
  await saveRoster(services, classroom, note, reading.roster);
  const after = await actAsHost(caller, hosted, { kind: 'setRoster', note });
  if (classroom.roster !== null) await services.store.notes.remove(classroom.id, classroom.roster);
  return caller.reply(await attendance(services, after, reading.notes));
}

export async function matchStudent(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  const { id } = await chosenStudent(caller, hosted, answers.user);
  const row = await requireRow(caller.services, hosted.classroom, answers.entry ?? '');
  await actAsHost(caller, hosted, { kind: 'assign', person: id, row });
  return caller.reply(MATCHED);
}
