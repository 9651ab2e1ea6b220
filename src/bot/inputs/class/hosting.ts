/** Opening, starting and ending a class. */

import { newId } from '../../../base/crypto-random.js';
import { MINUTE, SECOND } from '../../../base/time.js';
import { HOST_ROLE } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import type { ClassCommand } from '../../../classroom/commands.js';
import { phaseOf } from '../../../classroom/desk.js';
import type { Protocol } from '../../../classroom/protocol.js';
import { isOpen, liveTables } from '../../../classroom/state.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { courseJoinedWords } from '../../../screens/class/course.js';
import { classListCard } from '../../../screens/class/desk.js';
import { SAME_HOMEWORK } from '../../../screens/class/homework-desk.js';
import {
  ALREADY_HOSTING,
  classOpened,
  classStarted,
  DELETED,
  deskSent,
  finishSet,
  MAY_NOT_HOST,
  NEEDS_CHANNEL,
} from '../../../screens/class/host-replies.js';
import { deleteClass } from '../../context/delete-class.js';
import { classGathering } from '../../context/guests/door.js';
import type { Caller } from '../caller.js';
import { showDoor } from '../guests/clicks.js';
import { courseNamed } from './courses.js';
import { actAsHost, type Hosted } from './host.js';
import { hostedBy, isHere, MOST_LISTED } from './meant-class.js';

/** `hosts` holds ids for every space, and `space:id` entries for one. With none that apply, anyone may host. */
export function mayHost(hosts: readonly string[], space: string, ids: readonly string[]): boolean {
  const allowed = hosts.flatMap((entry) =>
    entry.includes(':') ? (entry.startsWith(`${space}:`) ? [entry.slice(space.length + 1)] : []) : [entry],
  );
  return allowed.length === 0 || ids.some((id) => allowed.includes(id));
}

export async function openClass(
  caller: Caller,
  protocol: Protocol,
  {
    homework,
    courseName,
  }: Pick<Extract<ClassCommand, { kind: 'open' }>, 'homework'> & { readonly courseName?: string },
): Promise<void> {
  const { services, venue, input } = caller;
  if (venue.place === null) throw new UserError(NEEDS_CHANNEL);
  const { userId, roles } = input.sender;
  const inBrowser = venue.platform === 'web';
  if (!(inBrowser ? roles.includes(HOST_ROLE) : mayHost(services.hosts, venue.space, [userId, ...roles])))
    throw new UserError(MAY_NOT_HOST);
  const openHere = (await hostedBy(caller))
    .filter((each) => isHere(caller, each) && isOpen(each.classroom))
    .map(({ classroom }) => classroom);
  if (homework === undefined && openHere.some((each) => each.homework === null)) throw new UserError(ALREADY_HOSTING);
  if (homework !== undefined && openHere.some((each) => each.homework && each.protocol.title === protocol.title))
    throw new UserError(SAME_HOMEWORK);
  const host = await caller.meet(venue);
  const named = courseName === undefined ? undefined : await courseNamed(caller, host, courseName);
  const id = newId('c', services.random);
  const opened = await services.classes.act(id, {
    kind: 'open',
    id,
    venue,
    host: host.id,
    protocol,
    homework,
    course: named?.course,
  });
  if (opened.refusal !== null) throw new UserError(classRefusalCard(opened.refusal));
  if (named) await caller.reply(courseJoinedWords(protocol.title, named.course.protocol.title, named.others));
  // With no channel to join from, everyone is a guest.
  if (inBrowser) return showDoor(caller, classGathering(opened.state), 'open');
  await caller.reply(classOpened(venue.platform, homework !== undefined));
}

export async function finishIn(caller: Caller, hosted: Hosted, minutes: number): Promise<void> {
  await actAsHost(caller, hosted, { kind: 'finishIn', ms: Math.round(minutes * MINUTE) });
  await caller.reply(finishSet(minutes));
}

export async function deleteHosted(caller: Caller, hosted: Hosted): Promise<void> {
  const { services } = caller;
  const { id, end } = hosted.classroom;
  if (end === null) await actAsHost(caller, hosted, { kind: 'cancel' });
  const classroom = await services.classes.until(id, (each) => liveTables(each).length === 0, 10 * SECOND);
  if (classroom !== null) await deleteClass(services, classroom);
  await caller.reply(DELETED);
}

export async function showDesk(caller: Caller, hosted: Hosted): Promise<void> {
  await actAsHost(caller, hosted, { kind: 'openDesk' });
  if (!caller.input.direct && !caller.input.source?.private) await caller.reply(deskSent(hosted.classroom));
}

export async function startClass(caller: Caller, hosted: Hosted): Promise<void> {
  const started = await actAsHost(caller, hosted, { kind: 'start', hasModel: caller.services.model !== null });
  await caller.reply(classStarted(started.tables.size));
}

export async function listClasses(caller: Caller): Promise<void> {
  const classrooms = (await hostedBy(caller)).slice(0, MOST_LISTED).map((each) => each.classroom);
  await caller.reply(
    classListCard(classrooms.map((each) => ({ ...each, title: each.protocol.title, phase: phaseOf(each) }))),
  );
}
