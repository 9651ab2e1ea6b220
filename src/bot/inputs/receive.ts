import { setTimeout as sleep } from 'node:timers/promises';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import type { Form } from '../../chat/form.js';
import type { Input, Press, Receiver } from '../../chat/input.js';
import { findCommand, parseCommand } from '../../chat/parse-command.js';
import { UserError } from '../../chat/user-error.js';
import { DamagedStream } from '../../engine/act.js';
import { classRefusalCard } from '../../screens/class/channel.js';
import { DESK_ACTIONS } from '../../screens/class/desk-actions.js';
import { classForm } from '../../screens/class/forms.js';
import { READMITTED } from '../../screens/class/host-replies.js';
import { commandProblemWords } from '../../screens/command-problems.js';
import { findGuestForm } from '../../screens/guests/cards.js';
import { type ClassClick, parseClassId, parseSelfId } from '../../screens/ids/class-ids.js';
import { parseDailyId } from '../../screens/ids/daily-ids.js';
import { parseGuestId } from '../../screens/ids/guest-ids.js';
import { parseListId } from '../../screens/ids/list-ids.js';
import { parsePracticeId } from '../../screens/ids/practice-ids.js';
import { parseTableId } from '../../screens/ids/table-ids.js';
import { puzzleForm } from '../../screens/practice/puzzle.js';
import { offerForm } from '../../screens/table/composer.js';
import { DAMAGED, NOT_SAVED, RESTARTING, TOO_FAST, UNKNOWN_BUTTON } from '../../screens/trouble.js';
import { deskKey } from '../context/post-keys.js';
import { type Services, streamOf } from '../context/services.js';
import { Caller, type Command } from './caller.js';
import { DESK_HANDLERS } from './class/desk-handlers.js';
import { actAsHost, asHost } from './class/host.js';
import { pressList } from './class/list-clicks.js';
import { pressAsStudent } from './class/student-clicks.js';
import { forget } from './forget.js';
import { requireAdmitted } from './guests/admission.js';
import { pressGuests } from './guests/clicks.js';
import { requireName } from './guests/naming.js';
import { pressPractice } from './practice/clicks.js';
import { pressDaily } from './practice/daily.js';
import { setRanked } from './practice/stats.js';
import { repliesTo } from './replying-buttons.js';
import { pressTable } from './table/clicks.js';
import { Throttle } from './throttle.js';

/** Beyond this many of one sender's inputs in waiting, the rest are turned away. */
const MOST_WAITING = 10;

async function pressClass(caller: Caller, click: ClassClick, press: Press): Promise<unknown> {
  const classroom = await caller.services.classes.read(click.classroom);
  if (classroom === null || !caller.canReach(classroom.venue))
    throw new UserError(classRefusalCard({ kind: 'noClass' }));
  if (click.kind === 'readmit') {
    await actAsHost(caller, await asHost(caller, classroom), { kind: 'readmit', person: click.person });
    return caller.reply(READMITTED);
  }
  if (click.kind !== 'host' && click.kind !== 'form') return pressAsStudent(caller, classroom, click, press);
  const hosted = await asHost(caller, classroom);
  // Discord lets us edit a private reply for 15 minutes after its last click, so each click on the desk renews it.
  // Refresh asks for a new desk instead, and an action with no row on the desk was clicked on some other card.
  if (Object.keys(DESK_ACTIONS[click.verb].rows).length > 0 && click.verb !== 'desk')
    await caller.adopt(streamOf('class', classroom), deskKey(classroom, hosted.host.id));
  if (click.kind === 'host') return DESK_HANDLERS[click.verb](caller, hosted);
  if (press.kind !== 'submit') throw new UserError(UNKNOWN_BUTTON);
  return DESK_HANDLERS[click.verb](caller, hosted, press);
}

async function route(caller: Caller, commands: readonly Command[]): Promise<unknown> {
  const { action } = caller.input;
  if (action.kind === 'command' || action.kind === 'typed') {
    const parsed =
      action.kind === 'typed'
        ? parseCommand(commands, action.text)
        : findCommand(commands, action.path, action.options);
    if ('problem' in parsed) throw new UserError(commandProblemWords(parsed.problem));
    return parsed.spec.run(caller, parsed.options);
  }
  await requireAdmitted(caller, action.id);
  await requireName(caller, action);
  const guests = parseGuestId(action.id);
  if (guests !== null) return pressGuests(caller, guests, action);
  const table = parseTableId(action.id);
  if (table !== null) return pressTable(caller, table, action);
  const classroom = parseClassId(action.id);
  if (classroom !== null) return pressClass(caller, classroom, action);
  const practice = parsePracticeId(action.id);
  if (practice !== null) return pressPractice(caller, practice, action);
  const daily = parseDailyId(action.id);
  if (daily !== null) return pressDaily(caller, daily);
  const list = parseListId(action.id);
  if (list !== null) return pressList(caller, list, action);
  const self = parseSelfId(action.id);
  if (self === null) throw new UserError(UNKNOWN_BUTTON);
  if (self !== 'forget') return setRanked(caller, self === 'rank');
  return forget(caller);
}

async function handle(caller: Caller, commands: readonly Command[]): Promise<void> {
  try {
    await route(caller, commands);
  } catch (error) {
    if (error instanceof UserError) return void (await caller.reply(error.card));
    if (error instanceof DamagedStream) return void (await caller.reply(DAMAGED));
    caller.services.log.error({ error: error instanceof Error ? error.stack : String(error) }, 'An input failed');
    await caller.reply(NOT_SAVED);
  }
}

/** Takes each sender's inputs one at a time and in order, so that a double click cannot start two of anything. */
export function receiverFor(services: Services, commands: readonly Command[]): Receiver {
  const mutex = new KeyedMutex();
  const throttle = new Throttle();
  return {
    formFor(id: string): Form | null {
      if (parseTableId(id)?.verb === 'type') return offerForm(id);
      if (parsePracticeId(id)?.verb === 'type') return puzzleForm(id);
      if (parseGuestId(id)?.verb === 'find') return findGuestForm(id);
      const click = parseClassId(id);
      return click && classForm(id, click);
    },
    repliesTo,
    receive: (input: Input): Promise<void> =>
      services.activity.track(async () => {
        const caller = new Caller(
          services,
          services.sweep.latestMessages.get(input.sender.platform)?.watch(input) ?? input,
        );
        const sender = `${input.sender.platform}:${input.sender.userId}`;
        if (services.isStopping()) return void (await caller.reply(RESTARTING));
        if (mutex.waiting(sender) >= MOST_WAITING) return void (await caller.reply(TOO_FAST));
        await mutex.run(sender, async () => {
          const delay = services.throttle ? throttle.delay(sender, performance.now()) : 0;
          if (delay > 0) await sleep(delay);
          await handle(caller, commands);
        });
      }),
  };
}
