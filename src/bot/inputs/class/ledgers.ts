/** The host's files that name people: the key, the grades and the pay. */

import { toCsv } from '../../../base/csv.js';
import type { Card } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { FULL_MARKS, gradeOf } from '../../../classroom/grades.js';
import { ledgerCsv, type Payee, paymentsOf, prolificLines } from '../../../classroom/pay.js';
import { answerNoteKey } from '../../../classroom/recording.js';
import { gradebook } from '../../../roster/gradebook.js';
import { file, unfinished, withFiles } from '../../../screens/class/handout.js';
import { counted } from '../../../screens/words.js';
import { notesOf } from '../../context/dataset.js';
import { rosterOf, rowsOf } from '../../context/rosters.js';
import type { Caller } from '../caller.js';
import type { Hosted } from './host.js';

export async function key({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  const willing = [...classroom.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(willing.map(({ person }) => person));
  const rows = [...people.values()].map(({ id, name, userId }) => [id, name, userId]);
  return withFiles(
    ['This links the data’s pseudonyms to people. Keep it apart from the data.'],
    file('key.csv', toCsv(['participant_id', 'name', 'user_id'], rows)),
  );
}

export async function grades({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  const roster = await rosterOf(services, classroom);
  const rows = roster && (await rowsOf(services, classroom, roster));
  const people = await services.people.lookUp([...classroom.participants.keys()]);
  const graded = [...classroom.participants.values()].flatMap((participant) => {
    const [score, person] = [gradeOf(classroom, participant), people.get(participant.person)];
    return score === null || person === undefined
      ? []
      : [{ name: person.name, score, row: rows?.get(person.id) ?? null }];
  });
  const others = graded.filter(({ row }) => row === null);
  const plain = file(
    roster ? 'unmatched.csv' : 'grades.csv',
    toCsv(
      ['name', 'score'],
      others.map(({ name, score }) => [name, score]),
    ),
  );
  const what =
    classroom.protocol.grade === 'gain'
      ? 'Each score is a mean gain, in dollars.'
      : `Scores are for taking part, out of ${FULL_MARKS}. Delegating counts.`;
  if (roster === null)
    return withFiles(
      [what, 'Add a class list to get them in your gradebook’s own form.', unfinished(classroom)],
      plain,
    );
  const scores = new Map(graded.flatMap(({ row, score }) => (row === null ? [] : [[row, score] as const])));
  const { fileName, bytes } = gradebook(roster, scores, { title: classroom.protocol.title, outOf: FULL_MARKS });
  const unmatched =
    others.length > 0 &&
    `${counted(others.length, 'person is', 'people are')} not matched to the list: see unmatched.csv.`;
  return withFiles(
    [what, 'Someone absent has a blank.', unmatched, unfinished(classroom)],
    { name: fileName, bytes },
    ...(unmatched ? [plain] : []),
  );
}

export async function pay({ services }: Caller, { classroom }: Hosted): Promise<Card> {
  const { pay: terms } = classroom.protocol;
  if (terms === null) throw new UserError('This class’s protocol has no pay.');
  const [people, notes, roster] = await Promise.all([
    services.people.lookUp([...classroom.participants.keys()]),
    notesOf(services.store, classroom.id),
    rosterOf(services, classroom),
  ]);
  const rows = roster && (await rowsOf(services, classroom, roster));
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
  const missing =
    unpayable > 0 && `${counted(unpayable, 'bonus has', 'bonuses have')} no usable id, so the ledger alone holds them.`;
  const prolific = bonuses === '' ? [] : [file('prolific-bonuses.txt', bonuses)];
  return withFiles(
    ['Here is the pay ledger. The Prolific lines hold bonuses only.', missing, unfinished(classroom)],
    file('ledger.csv', ledgerCsv(classroom, payments, payeeOf)),
    ...prolific,
  );
}
