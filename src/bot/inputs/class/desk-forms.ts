import { z } from 'zod';
import { newId } from '../../../base/crypto-random.js';
import { MINUTE } from '../../../base/time.js';
import type { Submission } from '../../../chat/input.js';
import { parseOptions } from '../../../chat/parse-command.js';
import { UserError } from '../../../chat/user-error.js';
import type { Protocol } from '../../../classroom/protocol.js';
import {
  amendProtocol,
  LARGEST_PROTOCOL_BYTES,
  type ProtocolReading,
  readProtocol,
} from '../../../classroom/protocol-file.js';
import { removedCard } from '../../../screens/class/desk.js';
import { LONGEST_BROADCAST } from '../../../screens/class/desk-actions.js';
import {
  BROADCAST_LENGTH,
  BROADCAST_SENT,
  badDays,
  badMinutes,
  COHOST_ADDED,
  keepSet,
  PICK_SOMEONE,
  protocolSaved,
  protocolTooLarge,
  timeAdded,
} from '../../../screens/class/host-replies.js';
import { commandProblemWords } from '../../../screens/command-problems.js';
import type { Caller } from '../caller.js';
import { requireMayHost } from './guards.js';
import { actAsHost, chosenStudent, type Hosted } from './host.js';
import { finishIn } from './hosting.js';
import { CLASS_OPTIONS, withSettings } from './settings.js';
import { download } from './uploads.js';

const MOST_KEPT_DAYS = 3650;

/** A comma may be the decimal point. */
const typedNumber = z
  .string()
  .trim()
  .min(1)
  .transform((text) => Number(text.replace(',', '.')));

function minutesFrom({ answers }: Submission, least: number, most: number): number {
  const { data } = typedNumber.pipe(z.number().min(least).max(most)).safeParse(answers.minutes);
  if (data === undefined) throw new UserError(badMinutes(least, most));
  return data;
}

function accepted(reading: ProtocolReading): Protocol {
  if ('problem' in reading) throw new UserError(reading.problem);
  return reading.protocol;
}

/** Typed settings override the file's, and the form's consent text overrides both. */
export async function configure(caller: Caller, hosted: Hosted, { answers, uploads }: Submission): Promise<unknown> {
  let { protocol } = hosted.classroom;
  if (uploads.file) {
    const bytes = await download(uploads.file, LARGEST_PROTOCOL_BYTES, protocolTooLarge(LARGEST_PROTOCOL_BYTES));
    protocol = accepted(readProtocol(bytes, protocol.preset));
  }
  const typed = parseOptions({ path: ['settings'], description: '', options: CLASS_OPTIONS }, answers.words ?? '');
  if ('problem' in typed) throw new UserError(commandProblemWords(typed.problem));
  protocol = accepted(
    amendProtocol(withSettings(protocol, typed.options), { consent: answers.consent?.trim() || undefined }),
  );
  return caller.reply(protocolSaved(await actAsHost(caller, hosted, { kind: 'configure', protocol })));
}

export async function broadcast(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  const { store, random } = caller.services;
  const words = answers.words?.trim() ?? '';
  if (words === '' || words.length > LONGEST_BROADCAST) throw new UserError(BROADCAST_LENGTH);
  const note = newId('broadcast', random);
  await store.notes.save({ streamId: hosted.classroom.id, key: note, personId: hosted.host.id, body: words });
  await actAsHost(caller, hosted, { kind: 'broadcast', note });
  return caller.reply(BROADCAST_SENT);
}

export function setFinish(caller: Caller, hosted: Hosted, form: Submission): Promise<unknown> {
  return finishIn(caller, hosted, minutesFrom(form, 0, 1440));
}

export async function addTime(caller: Caller, hosted: Hosted, form: Submission): Promise<unknown> {
  const minutes = minutesFrom(form, 0.1, 60);
  await actAsHost(caller, hosted, { kind: 'addTime', ms: Math.round(minutes * MINUTE) });
  return caller.reply(timeAdded(minutes, hosted.classroom));
}

export async function setKeep(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  const forever = /^\s*forever\s*$/i.test(answers.days ?? '');
  const days = forever ? null : typedNumber.pipe(z.int().min(1).max(MOST_KEPT_DAYS)).safeParse(answers.days).data;
  if (days === undefined) throw new UserError(badDays(MOST_KEPT_DAYS));
  await actAsHost(caller, hosted, { kind: 'keep', days });
  return caller.reply(keepSet(days));
}

export async function addCohost(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  if (!answers.user) throw new UserError(PICK_SOMEONE);
  await requireMayHost(caller, hosted.classroom, answers.user);
  const { platform, space } = hosted.classroom.venue;
  const { id } = await caller.services.people.meet({ platform, space, userId: answers.user }, null);
  await actAsHost(caller, hosted, { kind: 'addHost', person: id });
  return caller.reply(COHOST_ADDED);
}

export async function removeStudent(caller: Caller, hosted: Hosted, { answers }: Submission): Promise<unknown> {
  const { id, name } = await chosenStudent(caller, hosted, answers.user);
  await actAsHost(caller, hosted, { kind: 'remove', person: id });
  return caller.reply(removedCard(hosted.classroom.id, id, name));
}
