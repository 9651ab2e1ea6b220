/** The files that a host takes away. */

import { hostsAndTableMates, seatsNoneOf, withoutAnswersOf } from '../../../analysis/playing-hosts.js';
import { SECOND } from '../../../base/time.js';
import type { Card } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { protocolText } from '../../../classroom/protocol-file.js';
import type { Classroom } from '../../../classroom/state.js';
import { chartAudience, dealsInPlay, hostMaySeeResults } from '../../../classroom/views.js';
import { file } from '../../../screens/class/handout.js';
import { puzzleDebriefCard } from '../../../screens/class/homework-desk.js';
import {
  chartsCard,
  DEALS_IN_PLAY,
  dataCard,
  debriefCard,
  fileNotSent,
  HOST_IS_PLAYING,
  NOTHING_TO_REPORT,
  protocolCard,
  unpostedChartsCard,
} from '../../../screens/class/reports.js';
import { gather } from '../../context/dataset.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { isFullyAppraised } from '../../outputs/table/thinking.js';
import type { Caller } from '../caller.js';
import type { Hosted } from './host.js';
import { causeOf } from './uploads.js';

/** The debrief goes out within a minute, with or without the last appraisals. */
const APPRAISAL_WAIT = 25 * SECOND;

/** Waits for the planner to finish scoring the moves of the games that have ended. */
async function appraised(services: Services, classroom: Classroom): Promise<void> {
  const giveUpAt = performance.now() + APPRAISAL_WAIT;
  // The newest games are the ones that may still be waiting.
  for (const { id } of [...classroom.tables.values()].filter(({ end }) => end !== null).toReversed()) {
    const left = Math.ceil(giveUpAt - performance.now());
    if (left > 0 && services.sweep.isActive(id))
      await services.tables.until(id, (table) => isFullyAppraised(services, table), left);
  }
}

/** Null once the charts are in the channel, and otherwise why they are not. */
async function postCharts({ services }: Caller, classroom: Classroom, charts: Card): Promise<string | null> {
  const [port, [to]] = [services.ports.get(classroom.venue.platform), placesOf(classroom.venue.place)];
  if (port === undefined || to === undefined) return '';
  const key = `${classroom.id}:debrief:${services.clock.now()}`;
  return port.send(to, { render: () => charts, priority: 'prompt', key }).then(() => null, causeOf);
}

async function showCharts(caller: Caller, classroom: Classroom, charts: Card, insisted: boolean): Promise<void> {
  const audience = chartAudience(classroom, insisted);
  const cause = audience.kind === 'channel' ? await postCharts(caller, classroom, charts) : '';
  if (cause !== null) await caller.reply(unpostedChartsCard(classroom.id, charts, audience, cause));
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
  const charts = chartsCard(classroom, headlines);
  const latest = (await services.classes.read(classroom.id)) ?? classroom;
  // The channel may be slow to take the charts, and the host's slides must not wait for it.
  if (headlines.length > 0) void services.activity.track(() => showCharts(caller, latest, charts, insisted));
  return debriefCard(classroom, file('debrief.html', html));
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
  return dataCard(classroom, dataset.tables.length, excluded.size > 0, {
    name: `chiptable-${classroom.id}.zip`,
    bytes,
  });
}

export async function sendFiles(caller: Caller, { classroom }: Hosted, card: Card): Promise<void> {
  await caller.input.reply(card).catch((error: unknown) => caller.reply(fileNotSent(classroom.id, causeOf(error))));
}

type Report = (caller: Caller, hosted: Hosted) => Promise<Card>;

/** Every file that tells how anyone played goes out through here. */
export async function sendResults(caller: Caller, hosted: Hosted, report: Report): Promise<void> {
  if (!hostMaySeeResults(hosted.classroom, hosted.host.id)) throw new UserError(HOST_IS_PLAYING);
  await sendFiles(caller, hosted, await report(caller, hosted));
}

function ofEndedGames(report: Report): Report {
  return (caller, hosted) => {
    if ([...hosted.classroom.tables.values()].every(({ end }) => end === null)) throw new UserError(NOTHING_TO_REPORT);
    if (dealsInPlay(hosted.classroom)) throw new UserError(DEALS_IN_PLAY);
    return report(caller, hosted);
  };
}

/** With `insisted`, the charts are posted although some players have yet to answer the poll. */
export function sendDebrief(caller: Caller, hosted: Hosted, insisted: boolean): Promise<unknown> {
  const { homework, protocol } = hosted.classroom;
  if (homework?.puzzles)
    return caller.reply(
      puzzleDebriefCard(protocol.title, [...homework.puzzlesDone.values()].flat(), homework.puzzlesDone.size),
    );
  return sendResults(
    caller,
    hosted,
    ofEndedGames(() => debrief(caller, hosted, insisted)),
  );
}

export function sendData(caller: Caller, hosted: Hosted): Promise<void> {
  return sendResults(caller, hosted, ofEndedGames(bundle));
}

export function sendProtocol(caller: Caller, hosted: Hosted): Promise<void> {
  const { classroom } = hosted;
  return sendFiles(
    caller,
    hosted,
    protocolCard(classroom, file('protocol.json', classroom.start?.text ?? protocolText(classroom.protocol))),
  );
}
