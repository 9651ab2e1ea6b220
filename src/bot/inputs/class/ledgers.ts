/** The host's files that name people: the key, the grades and the pay. */

import { toCsv } from '../../../base/csv.js';
import type { Card } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { FULL_MARKS, gradeOf } from '../../../classroom/grades.js';
import { ledgerCsv, type Payee, paymentsOf, prolificLines } from '../../../classroom/pay.js';
import { answerNoteKey } from '../../../classroom/recording.js';
import type { Classroom } from '../../../classroom/state.js';
import { distinctTitle, gradebook } from '../../../roster/gradebook.js';
import { file } from '../../../screens/class/handout.js';
import { gradebookCard, keyCard, NO_PAY, payCard, plainGradesCard } from '../../../screens/class/ledgers.js';
import { listOwner } from '../../context/courses.js';
import { notesOf } from '../../context/dataset.js';
import { rosterOf, rowsOf } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { payLists } from '../prolific/pay-lists.js';
import type { Hosted } from './host.js';
import { checksOf } from './rosters.js';

export async function key({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  const willing = [...classroom.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(willing.map(({ person }) => person));
  const rows = [...people.values()].map(({ id, name, userId }) => [id, name, userId]);
  return keyCard(file('key.csv', toCsv(['participant_id', 'name', 'user_id'], rows)));
}

/** By person. Someone absent has none. */
export async function scoresOf(_: Services, classroom: Classroom): Promise<Map<string, number>> {
  return new Map(
    [...classroom.participants.values()].flatMap((participant) => {
      const score = gradeOf(classroom, participant);
      return score === null ? [] : [[participant.person, score] as const];
    }),
  );
}

export async function grades({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  const owner = await listOwner(services, classroom);
  const roster = await rosterOf(services, owner);
  const rows = roster && (await rowsOf(services, owner));
  const people = await services.people.lookUp([...classroom.participants.keys()]);
  const graded = [...(await scoresOf(services, classroom))].flatMap(([id, score]) => {
    const person = people.get(id);
    return person === undefined ? [] : [{ name: person.name, score, row: rows?.get(id) ?? null }];
  });
  const others = graded.filter(({ row }) => row === null);
  const plain = file(
    roster ? 'unmatched.csv' : 'grades.csv',
    toCsv(
      ['name', 'score'],
      others.map(({ name, score }) => [name, score]),
    ),
  );
  if (roster === null) return plainGradesCard(classroom, FULL_MARKS, plain);
  const scores = new Map(graded.flatMap(({ row, score }) => (row === null ? [] : [[row, score] as const])));
  const title = distinctTitle(classroom.protocol.title, classroom.openedAt, classroom.id);
  // A gain has no ceiling, and an importer caps or refuses a score above the column's.
  const outOf = Math.ceil(Math.max(FULL_MARKS, ...scores.values()));
  const { fileName, bytes } = gradebook(roster, [{ title, outOf, scores }], classroom.protocol.title);
  const book = { source: roster.source, outOf, file: { name: fileName, bytes } };
  return gradebookCard(classroom, book, { count: others.length, file: plain }, await checksOf(services, owner));
}

export async function pay({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  if (classroom.protocol.prolific !== undefined) return payLists(services, classroom);
  const { pay: terms } = classroom.protocol;
  if (terms === null) throw new UserError(NO_PAY);
  const owner = await listOwner(services, classroom);
  const [people, notes, roster] = await Promise.all([
    services.people.lookUp([...classroom.participants.keys()]),
    notesOf(services.store, classroom.id),
    rosterOf(services, owner),
  ]);
  const rows = roster && (await rowsOf(services, owner));
  const payeeOf = (person: string): Payee => {
    const typed = (stage: 'survey' | 'closing'): string | undefined =>
      notes.get(answerNoteKey(person, { stage, table: null, question: terms.idQuestion ?? '' }));
    return {
      name: people.get(person)?.name ?? null,
      payId: typed('survey') ?? typed('closing') ?? roster?.people[rows?.get(person) ?? -1]?.id ?? null,
    };
  };
  const payments = paymentsOf(classroom, terms);
  const { text: bonuses, unpayable } = prolificLines(payments, payeeOf);
  const prolific = bonuses === '' ? [] : [file('prolific-bonuses.txt', bonuses)];
  return payCard(classroom, unpayable, [file('ledger.csv', ledgerCsv(classroom, payments, payeeOf)), ...prolific]);
}
