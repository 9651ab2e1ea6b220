/** The files that a host takes away. */
import { hostsAndTableMates, seatsNoneOf, withoutAnswersOf } from '../../../analysis/playing-hosts.js';
import { SECOND } from '../../../base/time.js';
import { buttons, type Card, lines, note } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { protocolText } from '../../../classroom/protocol-file.js';
import { type Classroom, isOpen, presentIn } from '../../../classroom/state.js';
import { isRevealedTo } from '../../../classroom/steps.js';
import { deskButton } from '../../../screens/class/desk.js';
import { file, unfinished, withFiles } from '../../../screens/class/handout.js';
import { counted } from '../../../screens/words.js';
import { gather } from '../../context/dataset.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { isFullyAppraised } from '../../outputs/table/thinking.js';
import type { Caller } from '../caller.js';
import type { Hosted } from './host.js';
import { grades, key, pay } from './ledgers.js';

export type Report = 'debrief' | 'debrief!' | 'export' | 'key' | 'grades' | 'pay' | 'protocol';

/** The debrief goes out within a minute, with or without the last appraisals. */
const APPRAISAL_WAIT = 25 * SECOND;

async function appraised(services: Services, classroom: Classroom): Promise<void> {
  const giveUpAt = performance.now() + APPRAISAL_WAIT;
  // The newest games are the ones that may still be waiting.
  for (const { id } of [...classroom.tables.values()].filter(({ end }) => end !== null).toReversed()) {
    const left = Math.ceil(giveUpAt - performance.now());
    if (left > 0 && services.sweep.isActive(id))
      await services.tables.until(id, (table) => isFullyAppraised(services, table), left);
  }
}

async function postCharts({ services }: Caller, classroom: Classroom, charts: Card): Promise<boolean> {
  const [port, [to]] = [services.ports.get(classroom.venue.platform), placesOf(classroom.venue.place)];
  if (port === undefined || to === undefined) return false;
  try {
    await port.send(to, {
      render: () => charts,
      priority: 'prompt',
      key: `${classroom.id}:debrief:${services.clock.now()}`,
    });
    return true;
  } catch {
    return false;
  }
}

/** The poll comes before any result, so the charts stay private while a player has yet to answer, unless the host insists. */
async function showCharts(caller: Caller, classroom: Classroom, charts: Card, insisted: boolean): Promise<void> {
  const waiting = presentIn(classroom).filter(
    ({ person, tables }) => tables.length > 0 && !isRevealedTo(classroom, person),
  ).length;
  const open = !isOpen(classroom) && (waiting === 0 || insisted);
  if (open && (await postCharts(caller, classroom, charts))) return;
  const why = isOpen(classroom)
    ? 'the class is still playing'
    : `${counted(waiting, 'person has', 'people have')} yet to answer the poll`;
  const words = open
    ? 'I could not post these in the channel. If I am not a member, invite me.'
    : `Only you see these, as ${why}.`;
  await caller.reply({
    ...charts,
    blocks: [
      ...charts.blocks,
      note(words),
      ...buttons(!open && !isOpen(classroom) && deskButton(classroom.id, 'debrief!')),
    ],
  });
}

async function debrief(caller: Caller, { classroom }: Hosted, insisted: boolean): Promise<Card> {
  const { services } = caller;
  await appraised(services, classroom);
  const { dataset } = await gather(services.store, {
    classId: classroom.id,
    now: services.clock.now(),
    simulated: false,
    withLogs: false,
  });
  const { html, headlines } = await services.workers.run('debrief', dataset, 'report');
  const charts = {
    title: `Results: ${classroom.protocol.title}`,
    blocks: [lines(...headlines.map(({ sentence }) => sentence))],
    files: headlines,
  };
  const latest = (await services.classes.read(classroom.id)) ?? classroom;
  // The slides never wait on the shared channel.
  if (headlines.length > 0) void services.activity.track(() => showCharts(caller, latest, charts, insisted));
  return withFiles(
    ['Here is the debrief. Download it, open it in a browser, and use the arrow keys.', unfinished(classroom)],
    file('debrief.html', html),
  );
}

async function bundle({ services }: Caller, { classroom, host }: Hosted): Promise<Card> {
  const excluded = hostsAndTableMates(
    [host.id],
    [...classroom.tables.values()].map(({ people }) => people),
  );
  await appraised(services, classroom);
  const gathering = { classId: classroom.id, now: services.clock.now(), simulated: false, withLogs: true };
  const gathered = await gather(services.store, { ...gathering, keep: (table) => seatsNoneOf(excluded, table) });
  const dataset = withoutAnswersOf(excluded, gathered.dataset);
  const bytes = await services.workers.run('archive', { dataset, logs: gathered.logs }, 'report');
  const own =
    excluded.size > 0 &&
    'The games and answers of those you played with are left out, as they would show you who used AI. A host who did not play gets them all.';
  return withFiles(
    [
      `Here is the data of ${counted(dataset.tables.length, 'game')}. Start with codebook.md.`,
      unfinished(classroom),
      own,
    ],
    { name: `chiptable-${classroom.id}.zip`, bytes },
  );
}

async function protocol(_: Caller, { classroom }: Hosted): Promise<Card> {
  const words =
    classroom.start === null
      ? 'Edit this, and upload it with Change protocol.'
      : `This is the frozen protocol. Its SHA-256 is ${classroom.start.hash}.`;
  return withFiles([words], file('protocol.json', protocolText(classroom.protocol)));
}

const REPORTS: Readonly<Record<Report, (caller: Caller, hosted: Hosted) => Promise<Card>>> = {
  debrief: (caller, hosted) => debrief(caller, hosted, false),
  'debrief!': (caller, hosted) => debrief(caller, hosted, true),
  export: bundle,
  key,
  grades,
  pay,
  protocol,
};

export async function sendReport(caller: Caller, hosted: Hosted, report: Report): Promise<void> {
  const { classroom, host } = hosted;
  const plays = classroom.participants.get(host.id);
  if (report !== 'protocol' && plays && plays.tables.length > 0 && !isRevealedTo(classroom, host.id)) {
    throw new UserError(
      'You are playing too, so the results wait until you have finished and answered the closing poll. /chips status shows your card.',
    );
  }
  if (
    (report.startsWith('debrief') || report === 'export') &&
    [...classroom.tables.values()].every(({ end }) => end === null)
  ) {
    throw new UserError('No game has ended yet, so there is nothing to report.');
  }
  if ((await caller.reply(await REPORTS[report](caller, hosted))) === 'failed') {
    await caller.reply(
      `I could not send the file. Try again, or run: chiptable export --class ${classroom.id} --out DIR`,
    );
  }
}
