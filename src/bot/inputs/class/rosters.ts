/** Who is who: a student's claim to a row of the class list, and the host's view of the matches. */

import type { Card } from '../../../chat/card.js';
import type { Press, Submission } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import type { StudentAction } from '../../../classroom/commands.js';
import { holderOf, takenRows } from '../../../classroom/listing.js';
import type { Classroom } from '../../../classroom/state.js';
import { bearsOut, findRows } from '../../../roster/match.js';
import { labelOf, peopleOf, withoutRequest, withoutRow } from '../../../roster/roster.js';
import type { RosterIndex } from '../../../roster/roster-index.js';
import {
  attendanceCard,
  CHECK_STALE,
  type Checks,
  MATCHED,
  NO_CLASS_LIST,
  NOT_ON_LIST,
  SEVERAL_ON_LIST,
} from '../../../screens/class/class-list.js';
import type { CheckVerb } from '../../../screens/ids/list-ids.js';
import type { Person } from '../../../store/store.js';
import { listOwner } from '../../context/courses.js';
import { editingRoster, isDoubtful, rosterIndexOf, rosterOf, saveRoster, withMatches } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { actAsHost, chosenStudent, type Hosted } from './host.js';

/** The one row that typed text means. It never guesses, and never shows a student anyone else's entry. */
async function requireRow(
  services: Services,
  classroom: Classroom,
  typed: string,
): Promise<{ index: RosterIndex; row: number }> {
  const index = await rosterIndexOf(services, classroom);
  if (index === null) throw new UserError(NO_CLASS_LIST);
  const [row, ...others] = findRows(index, typed);
  if (row === undefined) throw new UserError(NOT_ON_LIST);
  if (others.length > 0) throw new UserError(SEVERAL_ON_LIST);
  return { index, row };
}

/** `act` stores the claim, while the list that its row belongs to cannot be replaced. */
export function claimEntry(
  services: Services,
  { classroom, person }: { readonly classroom: Classroom; readonly person: Person },
  press: Press,
  act: (claim: StudentAction) => Promise<unknown>,
): Promise<unknown> {
  return editingRoster(services, classroom, async (fresh) => {
    const { index, row } = await requireRow(
      services,
      fresh,
      press.kind === 'submit' ? (press.answers.entry ?? '') : '',
    );
    return act({ kind: 'claim', row, doubtful: !bearsOut(index, person.name, row) });
  });
}

export async function matchStudent(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  const { id } = await chosenStudent(caller, hosted, answers.user);
  await editingRoster(caller.services, hosted.classroom, async (classroom) => {
    const { row } = await requireRow(caller.services, classroom, answers.entry ?? '');
    await actAsHost(caller, hosted, { kind: 'assign', person: id, row });
  });
  return caller.reply(MATCHED);
}

/** What a host should look at: claims that the display name does not bear out, and requests to erase a row. */
export async function checksOf(services: Services, classroom: Classroom): Promise<Checks> {
  const index = await rosterIndexOf(services, classroom);
  if (index === null) return { claims: [], requests: [] };
  const entryAt = (row: number): { row: number; entry: string }[] => {
    const entry = index.roster.people[row];
    return entry ? [{ row, entry: labelOf(entry) }] : [];
  };
  const people = await services.people.lookUp([...classroom.participants.keys()]);
  const claims = [...classroom.participants.values()].flatMap(({ person, listing }) => {
    const name = people.get(person)?.name;
    if (name === undefined || !isDoubtful(index, listing, name)) return [];
    return entryAt(listing?.row ?? -1).map((entry) => ({ ...entry, person, name }));
  });
  const taken = takenRows(classroom);
  return { claims, requests: (index.roster.erasureRequests ?? []).filter((row) => !taken.has(row)).flatMap(entryAt) };
}

export async function attendance(services: Services, before: Classroom): Promise<Card> {
  const classroom = await withMatches(services, await listOwner(services, before));
  const joined = [...before.participants.values()]
    .filter(({ status }) => status !== 'declined')
    .map(({ person }) => ({ person, listing: classroom.participants.get(person)?.listing }));
  const people = await services.people.lookUp(joined.map(({ person }) => person));
  const namesOf = (some: typeof joined): string[] =>
    some.flatMap(({ person }) => people.get(person)?.name ?? []).sort((a, b) => a.localeCompare(b));
  const roster = await rosterOf(services, classroom);
  if (roster === null || classroom.roster === null) return attendanceCard({ joined: namesOf(joined), roster: null });
  const taken = new Set(joined.map(({ listing }) => listing?.row));
  const listed = peopleOf(roster);
  return attendanceCard({
    joined: namesOf(joined),
    roster: {
      classroom: classroom.id,
      key: classroom.roster,
      size: listed.length,
      missing: listed.filter(({ row }) => !taken.has(row)).map(labelOf),
      unmatched: namesOf(joined.filter(({ listing }) => (listing?.row ?? null) === null)),
      ...(await checksOf(services, classroom)),
    },
  });
}

/** A claim's value is `ROW:PERSON` and a request's is `ROW`. Either counts only if it still stands as the card showed it. */
export async function pressCheck(
  caller: Caller,
  hosted: Hosted,
  list: string,
  verb: CheckVerb,
  value = '',
): Promise<unknown> {
  const { services } = caller;
  const [, digits, person] = /^(\d{1,5})(?::(.+))?$/.exec(value) ?? [];
  const row = Number(digits);
  const after = await editingRoster(services, hosted.classroom, async (classroom) => {
    const roster = classroom.roster === list ? await rosterOf(services, classroom) : null;
    if (roster === null || holderOf(classroom, row) !== person) throw new UserError(CHECK_STALE);
    if (person !== undefined && (verb === 'confirm' || verb === 'undo'))
      return actAsHost(caller, hosted, { kind: 'assign', person, row: verb === 'confirm' ? row : null });
    if (person !== undefined || !roster.erasureRequests?.includes(row)) throw new UserError(CHECK_STALE);
    await saveRoster(
      services,
      classroom,
      list,
      verb === 'erase' ? withoutRow(roster, row) : withoutRequest(roster, row),
    );
    return classroom;
  });
  return caller.replace(await attendance(services, after));
}
