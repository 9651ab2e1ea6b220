/** What a host does with a class. Every path here begins by proving that the sender hosts it. */

import { newId } from '../../../base/crypto-random.js';
import { MINUTE, SECOND } from '../../../base/time.js';
import { UserError } from '../../../chat/user-error.js';
import { phaseOf } from '../../../classroom/desk.js';
import type { Protocol } from '../../../classroom/protocol.js';
import { isOpen, liveTables } from '../../../classroom/state.js';
import { classListCard, confirmCard } from '../../../screens/class/desk.js';
import type { HostVerb } from '../../../screens/ids/class-ids.js';
import { counted } from '../../../screens/words.js';
import { deleteClass } from '../../context/delete-class.js';
import type { Caller } from '../caller.js';
import { actAsHost, type Hosted } from './host.js';
import { sendReport } from './reports.js';
import { attendance } from './rosters.js';

/** The buttons that one card can hold. */
const MOST_LISTED = 20;

/** `hosts` holds ids for every space, and `space:id` entries for one. With none that apply, anyone may host. */
export function mayHost(hosts: readonly string[], space: string, ids: readonly string[]): boolean {
  const allowed = hosts.flatMap((entry) =>
    entry.includes(':') ? (entry.startsWith(`${space}:`) ? [entry.slice(space.length + 1)] : []) : [entry],
  );
  return allowed.length === 0 || ids.some((id) => allowed.includes(id));
}

/** Those that are still going come first, and then the newest. */
async function hostedBy(caller: Caller): Promise<Hosted[]> {
  const people = await caller.people();
  const heads = [
    ...(await caller.streams({ kind: 'class', ended: false })),
    ...(await caller.streams({ kind: 'class', ended: true, limit: MOST_LISTED })),
  ];
  const classrooms = await Promise.all(heads.map(({ id }) => caller.services.classes.read(id)));
  return classrooms.flatMap((classroom) =>
    people.flatMap((host) => (classroom?.hosts.includes(host.id) ? [{ classroom, host }] : [])),
  );
}

function isHere({ input }: Caller, { classroom }: Hosted): boolean {
  return classroom.venue.place?.channel === input.place.channel;
}

/** Their class in this channel, else their newest. With `steering`, any that is still open comes before one that is not. */
export async function meantClass(caller: Caller, steering: boolean): Promise<Hosted> {
  const hosted = await hostedBy(caller);
  const open = steering ? hosted.filter(({ classroom }) => isOpen(classroom)) : [];
  const among = open.length > 0 ? open : hosted;
  const meant = among.find((each) => isHere(caller, each)) ?? among[0];
  if (meant === undefined) throw new UserError('You are not hosting a class. Open one with /chips class open.');
  return meant;
}

/** A class that has not started, cancelled from its own channel, loses nothing. Any other is asked about first. */
export function cancelVerb(caller: Caller, hosted: Hosted): HostVerb {
  return hosted.classroom.start === null && isHere(caller, hosted) ? 'cancel!' : 'cancel';
}

async function pointToDesk(caller: Caller, words: string): Promise<void> {
  await caller.reply(
    `${words} Your desk ${caller.venue.platform === 'slack' ? 'is in your DM with me' : 'is a private message here'}.`,
  );
}

export async function openClass(caller: Caller, protocol: Protocol): Promise<void> {
  const { services, venue, input } = caller;
  if (venue.place === null)
    throw new UserError('A class needs a channel that its students can see. Please open it there.');
  if (!mayHost(services.hosts, venue.space, [input.sender.userId, ...input.sender.roles])) {
    throw new UserError('Only some people may host a class here. Ask whoever runs this bot to add you.');
  }
  if ((await hostedBy(caller)).some((each) => isHere(caller, each) && isOpen(each.classroom))) {
    throw new UserError(
      'You already have a class in this channel. /chips class status shows it, and /chips class cancel calls it off.',
    );
  }
  const host = await caller.meet(venue);
  const id = newId('c', services.random);
  await services.classes.act(id, { kind: 'open', id, venue, host: host.id, protocol });
  await pointToDesk(caller, 'The class is open.');
}

export async function finishIn(caller: Caller, hosted: Hosted, minutes: number): Promise<void> {
  await actAsHost(caller, hosted, { kind: 'finishIn', ms: Math.round(minutes * MINUTE) });
  const when = minutes === 0 ? 'The games are closed' : `The games will close in ${counted(minutes, 'minute')}`;
  await caller.reply(`${when}. Any that are unfinished are marked as cut short, and everyone gets the closing poll.`);
}

async function erase(caller: Caller, hosted: Hosted): Promise<void> {
  const { services } = caller;
  const { id, end } = hosted.classroom;
  if (end === null) await actAsHost(caller, hosted, { kind: 'cancel' });
  const classroom = await services.classes.until(id, (each) => liveTables(each).length === 0, 10 * SECOND);
  if (classroom !== null) await deleteClass(services, classroom);
  await caller.reply('The class is deleted.');
}

export async function pressAsHost(caller: Caller, hosted: Hosted, verb: HostVerb): Promise<unknown> {
  const { classroom } = hosted;
  switch (verb) {
    case 'desk':
      await actAsHost(caller, hosted, { kind: 'openDesk' });
      return caller.input.direct || caller.input.source?.private
        ? null
        : pointToDesk(caller, `${classroom.protocol.title}.`);
    case 'start': {
      const started = await actAsHost(caller, hosted, { kind: 'start', hasModel: caller.services.model !== null });
      return caller.reply(
        `Started, with ${counted(started.tables.size, 'table')}. Anyone who is still reading, or comes late, is seated when ready.`,
      );
    }
    case 'pause':
    case 'resume':
      await actAsHost(caller, hosted, { kind: verb });
      return caller.reply(verb === 'pause' ? 'Paused. Every clock is stopped.' : 'Resumed.');
    case 'cancel':
    case 'delete':
      return caller.reply(confirmCard(classroom.id, classroom.protocol.title, verb));
    case 'cancel!':
      await actAsHost(caller, hosted, { kind: 'cancel' });
      return caller.reply('The class is cancelled.');
    case 'delete!':
      return erase(caller, hosted);
    case 'others': {
      const classrooms = (await hostedBy(caller)).slice(0, MOST_LISTED).map((each) => each.classroom);
      return caller.reply(
        classListCard(classrooms.map((each) => ({ ...each, title: each.protocol.title, phase: phaseOf(each) }))),
      );
    }
    case 'who':
      return caller.reply(await attendance(caller.services, classroom));
    default:
      return sendReport(caller, hosted, verb);
  }
}
