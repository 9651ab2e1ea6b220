/** The files that a host takes away. */
import { type Attachment, type Card, lines, note, text } from '../chat/card.js';
import { toCsv } from '../classroom/csv.js';
import { FULL_MARKS, gradeOf } from '../classroom/grades.js';
import { ledgerCsv, type Payee, paymentsOf, prolificLines } from '../classroom/pay.js';
import { protocolText } from '../classroom/protocol-file.js';
import { answerNoteKey } from '../classroom/recording.js';
import { gradebook } from '../classroom/roster/gradebook.js';
import { type Classroom, liveTables } from '../classroom/state.js';
import { isRevealedTo } from '../classroom/steps.js';
import { counted } from '../screens/words.js';
import { SECOND } from '../table/options.js';
import { peopleAt } from '../table/state.js';
import { type Caller, Objection } from './caller.js';
import { gather, notesOf } from './dataset.js';
import type { Hosted } from './hosting.js';
import { rosterOf, rowsOf } from './rosters.js';
import type { Services } from './services.js';
import { isFullyAppraised } from './think.js';
import { placesOf } from './thread-posts.js';

export type Report = 'debrief' | 'export' | 'key' | 'grades' | 'pay' | 'protocol';

/** The debrief goes out within a minute, with or without the last appraisals. */
const APPRAISAL_WAIT = 25 * SECOND;

function file(name: string, content: string): Attachment {
  return { name, bytes: new TextEncoder().encode(content) };
}

function withFiles(words: readonly (string | false)[], ...files: Attachment[]): Card {
  return { blocks: [text(words.filter(Boolean).join(' '))], files };
}

async function appraised(services: Services, room: Classroom): Promise<void> {
  const giveUpAt = performance.now() + APPRAISAL_WAIT;
  // The newest games are the ones that may still be waiting.
  for (const { id } of [...room.tables.values()].filter(({ end }) => end !== null).toReversed()) {
    const left = Math.ceil(giveUpAt - performance.now());
    if (left > 0 && services.sweep.isVisiting(id))
      await services.tables.until(id, (table) => isFullyAppraised(services, table), left);
  }
}

function unfinished(room: Classroom): string | false {
  const live = liveTables(room).length;
  return live > 0 && `${counted(live, 'game is', 'games are')} still being played, and left out.`;
}

async function debrief(caller: Caller, { room }: Hosted): Promise<Card> {
  const { services } = caller;
  await appraised(services, room);
  const { dataset } = await gather(services.store, {
    classId: room.id,
    now: services.clock.now(),
    simulated: false,
    withLogs: false,
  });
  const { html, headlines } = await services.workers.run('debrief', dataset, 'report');
  const charts: Card = {
    title: `Results: ${room.protocol.title}`,
    blocks: [lines(...headlines.map(({ sentence }) => sentence))],
    files: headlines,
  };
  // The poll on the preferred mode comes before any result.
  const waitedFor = [...room.participants.values()].filter(
    ({ person, status }) => status === 'present' && !isRevealedTo(room, person),
  );
  const open = room.end !== null || (room.wrappedAt !== null && waitedFor.every(({ tables }) => tables.length === 0));
  const [to] = placesOf(room.venue.place);
  const parcel = {
    render: (): Card => charts,
    priority: 'prompt',
    key: `${room.id}:debrief:${dataset.madeAt}`,
  } as const;
  const port = services.ports.get(room.venue.platform);
  const posted =
    open &&
    to &&
    headlines.length > 0 &&
    (await port?.send(to, parcel).then(
      () => true,
      () => false,
    ));
  if (!posted && headlines.length > 0) {
    const why = open
      ? 'I could not post these in the channel. If I am not a member, invite me.'
      : 'Only you see these, as some have yet to answer the poll.';
    await caller.reply({ ...charts, blocks: [...charts.blocks, note(why)] });
  }
  return withFiles(
    ['Here is the debrief. Download it, open it in a browser, and use the arrow keys.', unfinished(room)],
    file('debrief.html', html),
  );
}

async function bundle({ services }: Caller, { room, host }: Hosted): Promise<Card> {
  const played = (room.participants.get(host.id)?.tables.length ?? 0) > 0;
  await appraised(services, room);
  const gathering = { classId: room.id, now: services.clock.now(), simulated: false, withLogs: true };
  const { dataset, logs } = await gather(services.store, {
    ...gathering,
    keep: (table) => !peopleAt(table).includes(host.id),
  });
  const bytes = await services.workers.run('archive', { dataset, logs }, 'report');
  const own =
    played &&
    'The games that you played in are left out, as they would show you who used AI. A host who did not play gets them all.';
  return withFiles(
    [`Here is the data of ${counted(dataset.tables.length, 'game')}. Start with codebook.md.`, unfinished(room), own],
    { name: `chiptable-${room.id}.zip`, bytes },
  );
}

async function key({ services }: Caller, { room }: Hosted): Promise<Card> {
  const willing = [...room.participants.values()].filter(({ status }) => status !== 'declined');
  const people = await services.people.lookUp(willing.map(({ person }) => person));
  const rows = [...people.values()].map(({ id, name, userId }) => [id, name, userId]);
  return withFiles(
    ['This links the data’s pseudonyms to people. Keep it apart from the data.'],
    file('key.csv', toCsv(['participant_id', 'name', 'user_id'], rows)),
  );
}

async function grades({ services }: Caller, { room }: Hosted): Promise<Card> {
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

async function pay({ services }: Caller, { room }: Hosted): Promise<Card> {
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

async function protocol(_: Caller, { room }: Hosted): Promise<Card> {
  const words =
    room.start === null
      ? 'Edit this, and upload it with Change protocol.'
      : `This is the frozen protocol. Its SHA-256 is ${room.start.hash}.`;
  return withFiles([words], file('protocol.json', protocolText(room.protocol)));
}

const REPORTS: Readonly<Record<Report, (caller: Caller, hosted: Hosted) => Promise<Card>>> = {
  debrief,
  export: bundle,
  key,
  grades,
  pay,
  protocol,
};

export async function sendReport(caller: Caller, hosted: Hosted, report: Report): Promise<void> {
  const { room, host } = hosted;
  const plays = room.participants.get(host.id);
  if (report !== 'protocol' && plays && plays.tables.length > 0 && !isRevealedTo(room, host.id)) {
    throw new Objection(
      'You are playing too, so the results wait until you have finished and answered the closing poll. /chips status shows your card.',
    );
  }
  if ((report === 'debrief' || report === 'export') && [...room.tables.values()].every(({ end }) => end === null)) {
    throw new Objection('No game has ended yet, so there is nothing to report.');
  }
  if ((await caller.reply(await REPORTS[report](caller, hosted))) === 'failed') {
    await caller.reply(`I could not send the file. Try again, or run: chiptable export --class ${room.id} --out DIR`);
  }
}
