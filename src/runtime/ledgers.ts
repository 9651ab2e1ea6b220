/** The host's files that name people: the key, the grades and the pay. */
import type { Card } from '../chat/card.js';
import { toCsv } from '../classroom/csv.js';
import { FULL_MARKS, gradeOf } from '../classroom/grades.js';
import { ledgerCsv, type Payee, paymentsOf, prolificLines } from '../classroom/pay.js';
import { answerNoteKey } from '../classroom/recording.js';
import { gradebook } from '../classroom/roster/gradebook.js';
import { file, unfinished, withFiles } from '../screens/handout.js';
import { counted } from '../screens/words.js';
import { type Caller, Objection } from './caller.js';
import { notesOf } from './dataset.js';
import type { Hosted } from './hosting.js';
import { rosterOf, rowsOf } from './rosters.js';

export async function key({ services }: Caller, { room }: Hosted): Promise<Card> {
  const willing = [...room.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(willing.map(({ person }) => person));
  const rows = [...people.values()].map(({ id, name, userId }) => [id, name, userId]);
  return withFiles(
    ['This links the data’s pseudonyms to people. Keep it apart from the data.'],
    file('key.csv', toCsv(['participant_id', 'name', 'user_id'], rows)),
  );
}

export async function grades({ services }: Caller, { room }: Hosted): Promise<Card> {
  const roster = await rosterOf(services, room);
  const rows = roster && (await rowsOf(services, room, roster));
  const people = await services.people.lookUp([...room.participants.keys()]);
  const graded = [...room.participants.values()].flatMap((participant) => {
    const [score, person] = [gradeOf(room, participant), people.get(participant.person)];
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
    room.protocol.grade === 'gain'
      ? 'Each score is a mean gain, in dollars.'
      : `Scores are for taking part, out of ${FULL_MARKS}. Delegating counts.`;
  if (roster === null)
    return withFiles([what, 'Add a class list to get them in your gradebook’s own form.', unfinished(room)], plain);
  const scores = new Map(graded.flatMap(({ row, score }) => (row === null ? [] : [[row, score] as const])));
  const { fileName, bytes } = gradebook(roster, scores, { title: room.protocol.title, outOf: FULL_MARKS });
  const unmatched =
    others.length > 0 &&
    `${counted(others.length, 'person is', 'people are')} not matched to the list: see unmatched.csv.`;
  return withFiles(
    [what, 'Someone absent has a blank.', unmatched, unfinished(room)],
    { name: fileName, bytes },
    ...(unmatched ? [plain] : []),
  );
}

export async function pay({ services }: Caller, { room }: Hosted): Promise<Card> {
  const { pay: terms } = room.protocol;
  if (terms === null) throw new Objection('This class’s protocol has no pay.');
  const [people, notes, roster] = await Promise.all([
    services.people.lookUp([...room.participants.keys()]),
    notesOf(services.store, room.id),
    rosterOf(services, room),
  ]);
  const rows = roster && (await rowsOf(services, room, roster));
  const payeeOf = (person: string): Payee => {
    const typed = (stage: 'survey' | 'closing'): string | undefined =>
      notes.get(answerNoteKey(person, { stage, table: null, question: terms.idQuestion ?? '' }));
    return {
      name: people.get(person)?.name ?? null,
      payId: typed('survey') ?? typed('closing') ?? roster?.people[rows?.get(person) ?? -1]?.id ?? null,
    };
  };
  const payments = paymentsOf(room, terms);
  const { text: bonuses, unpayable } = prolificLines(payments, payeeOf);
  const missing =
    unpayable > 0 && `${counted(unpayable, 'bonus has', 'bonuses have')} no usable id, so the ledger alone holds them.`;
  const prolific = bonuses === '' ? [] : [file('prolific-bonuses.txt', bonuses)];
  return withFiles(
    ['Here is the pay ledger. The Prolific lines hold bonuses only.', missing, unfinished(room)],
    file('ledger.csv', ledgerCsv(room, payments, payeeOf)),
    ...prolific,
  );
}
