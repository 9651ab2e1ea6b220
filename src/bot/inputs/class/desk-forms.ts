import { z } from 'zod';
import { newId } from '../../../base/crypto-random.js';
import { MINUTE } from '../../../base/time.js';
import type { Upload } from '../../../chat/form.js';
import type { Action } from '../../../chat/input.js';
import { parseCommand } from '../../../chat/parse-command.js';
import { ChatError } from '../../../chat/port.js';
import { UserError } from '../../../chat/user-error.js';
import type { Protocol } from '../../../classroom/protocol.js';
import {
  amendProtocol,
  LARGEST_PROTOCOL_BYTES,
  type ProtocolReading,
  readProtocol,
} from '../../../classroom/protocol-file.js';
import { MOST_ROSTER_BYTES, TOO_LARGE } from '../../../roster/roster.js';
import { removedCard, termsOf } from '../../../screens/class/desk.js';
import { LONGEST_BROADCAST } from '../../../screens/class/forms.js';
import type { FormVerb } from '../../../screens/ids/class-ids.js';
import { counted } from '../../../screens/words.js';
import type { Person } from '../../../store/store.js';
import { saveRoster } from '../../context/rosters.js';
import type { Caller } from '../caller.js';
import { actAsHost, type Hosted } from './host.js';
import { finishIn } from './hosting.js';
import { attendance, requireRow } from './rosters.js';
import { CLASS_OPTIONS, withSettings } from './settings.js';

export type Submission = Extract<Action, { kind: 'submit' }>;

function numberFrom(typed: string | undefined, name: string, schema: z.ZodType<number, number>, range: string): number {
  const { data } = z
    .string()
    .trim()
    .min(1)
    .transform((text) => Number(text.replace(',', '.')))
    .pipe(schema)
    .safeParse(typed);
  if (data === undefined) throw new UserError(`${name} must be ${range}.`);
  return data;
}

async function download(upload: Upload, mostBytes: number, tooLarge: string): Promise<Uint8Array> {
  if (upload.size > mostBytes) throw new UserError(tooLarge);
  try {
    return await upload.read();
  } catch (error) {
    const advice = error instanceof ChatError && error.kind === 'forbidden' ? error.message : 'Please try again.';
    throw new UserError(`I could not download that file. ${advice}`);
  }
}

function accepted(reading: ProtocolReading): Protocol {
  if ('problem' in reading) throw new UserError(reading.problem);
  return reading.protocol;
}

/** A file comes first, then the typed settings, then the consent text. */
async function configure(caller: Caller, hosted: Hosted, { answers, uploads }: Submission): Promise<unknown> {
  let { protocol } = hosted.classroom;
  if (uploads.file) {
    const bytes = await download(
      uploads.file,
      LARGEST_PROTOCOL_BYTES,
      `A protocol file can be at most ${LARGEST_PROTOCOL_BYTES / 1000} kB.`,
    );
    protocol = accepted(readProtocol(bytes, protocol.preset));
  }
  const typed = parseCommand(
    [{ path: ['settings'], description: '', options: CLASS_OPTIONS }],
    `settings ${answers.words ?? ''}`,
  );
  if ('problem' in typed) throw new UserError(typed.problem);
  protocol = accepted(
    amendProtocol(withSettings(protocol, typed.options), { consent: answers.consent?.trim() || undefined }),
  );
  const { keepDays } = await actAsHost(caller, hosted, { kind: 'configure', protocol });
  return caller.reply(
    `Saved, and frozen when you start. ${protocol.title} · ${termsOf({ protocol, keepDays, hash: null })}`,
  );
}

async function setRoster(caller: Caller, hosted: Hosted, { answers, uploads }: Submission): Promise<unknown> {
  const { services } = caller;
  const { classroom } = hosted;
  const pasted = answers.list?.trim() ?? '';
  if ((uploads.file === undefined) === (pasted === ''))
    throw new UserError('Please upload a file or paste a list: one or the other.');
  const bytes = uploads.file
    ? await download(uploads.file, MOST_ROSTER_BYTES, TOO_LARGE)
    : new TextEncoder().encode(pasted);
  const reading = await services.workers.run('roster', { bytes, name: uploads.file?.name ?? '' }, 'report');
  if (reading.kind === 'fault') throw new UserError(reading.message);
  const note = newId('roster', services.random);
  await saveRoster(services, classroom, note, reading.roster);
  const after = await actAsHost(caller, hosted, { kind: 'setRoster', note });
  if (classroom.roster !== null) await services.store.notes.remove(classroom.id, classroom.roster);
  return caller.reply(await attendance(services, after, reading.notes));
}

async function chosenStudent({ services }: Caller, { classroom }: Hosted, userId: string | undefined): Promise<Person> {
  const people = await services.people.find(classroom.venue.platform, userId ?? '');
  const person = people.find(({ id }) => classroom.participants.has(id));
  if (person === undefined) throw new UserError('That person has not joined this class.');
  return person;
}

async function broadcast(caller: Caller, hosted: Hosted, words: string): Promise<unknown> {
  const { store, random } = caller.services;
  if (words === '' || words.length > LONGEST_BROADCAST)
    throw new UserError(`A broadcast takes 1 to ${LONGEST_BROADCAST} characters.`);
  const note = newId('broadcast', random);
  await store.notes.save({ streamId: hosted.classroom.id, key: note, personId: hosted.host.id, body: words });
  await actAsHost(caller, hosted, { kind: 'broadcast', note });
  return caller.reply('Your message is going to everyone.');
}

export async function submitAsHost(caller: Caller, hosted: Hosted, verb: FormVerb, form: Submission): Promise<unknown> {
  const { services } = caller;
  const { classroom } = hosted;
  const { answers } = form;
  switch (verb) {
    case 'settings':
      return configure(caller, hosted, form);
    case 'roster':
      return setRoster(caller, hosted, form);
    case 'say':
      return broadcast(caller, hosted, answers.words?.trim() ?? '');
    case 'finish':
      return finishIn(
        caller,
        hosted,
        numberFrom(answers.minutes, 'Minutes', z.number().min(0).max(1440), 'a number from 0 to 1440'),
      );
    case 'time': {
      const minutes = numberFrom(answers.minutes, 'Minutes', z.number().min(0.1).max(60), 'a number from 0.1 to 60');
      await actAsHost(caller, hosted, { kind: 'addTime', ms: Math.round(minutes * MINUTE) });
      return caller.reply(
        `Added ${counted(minutes, 'minute')} to every running clock${classroom.finishAt === null ? '' : ', and to the finish time'}.`,
      );
    }
    case 'keep': {
      const forever = /^\s*forever\s*$/i.test(answers.days ?? '');
      const days = forever
        ? null
        : numberFrom(answers.days, 'Days', z.int().min(1).max(3650), 'a whole number from 1 to 3650, or “forever”');
      await actAsHost(caller, hosted, { kind: 'keep', days });
      return caller.reply(
        days === null
          ? 'The class is kept until you delete it.'
          : `The class will be deleted ${counted(days, 'day')} after its end.`,
      );
    }
    case 'cohost': {
      if (!answers.user) throw new UserError('Please pick someone.');
      const { platform, space } = classroom.venue;
      const { id } = await services.people.meet({ platform, space, userId: answers.user }, null);
      await actAsHost(caller, hosted, { kind: 'addHost', person: id });
      return caller.reply('They are now a host. /chips class status shows them the desk.');
    }
    case 'remove': {
      const { id, name } = await chosenStudent(caller, hosted, answers.user);
      await actAsHost(caller, hosted, { kind: 'remove', person: id });
      return caller.reply(removedCard(classroom.id, id, name));
    }
    case 'match': {
      const { id } = await chosenStudent(caller, hosted, answers.user);
      await actAsHost(caller, hosted, {
        kind: 'assign',
        person: id,
        row: await requireRow(services, classroom, answers.entry ?? ''),
      });
      return caller.reply('Matched.');
    }
  }
}
