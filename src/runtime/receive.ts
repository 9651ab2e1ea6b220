import { setTimeout as sleep } from 'node:timers/promises';
import type { Form } from '../chat/form.js';
import type { Action, Input, Receiver } from '../chat/input.js';
import { findCommand, parseCommand } from '../chat/parse-command.js';
import { classRefusalCard } from '../screens/class-channel.js';
import { classForm } from '../screens/class-forms.js';
import { type ClassClick, parseClassId, parseSelfId } from '../screens/class-ids.js';
import { offerForm } from '../screens/composer.js';
import { parseTableId } from '../screens/table-ids.js';
import { DAMAGED, NOT_SAVED, RESTARTING, TOO_FAST, UNKNOWN_BUTTON } from '../screens/trouble.js';
import { DamagedStream } from './act.js';
import { Caller, type Command, Objection } from './caller.js';
import { deskKey } from './class-plan.js';
import { submitAsHost } from './desk-forms.js';
import { forget } from './erasure.js';
import { asHost, direct, pressAsHost } from './hosting.js';
import { Lanes } from './lanes.js';
import { setRanked } from './reviews.js';
import { type Services, streamOf } from './services.js';
import { pressAsStudent } from './studying.js';
import { pressTable } from './table-clicks.js';
import { Throttle } from './throttle.js';

type Press = Extract<Action, { kind: 'click' | 'submit' }>;

/** Beyond this many of one sender's inputs in waiting, the rest are turned away. */
const MOST_WAITING = 10;

async function pressClass(caller: Caller, click: ClassClick, press: Press): Promise<unknown> {
  const room = await caller.services.classes.read(click.room);
  if (room === null || !caller.canReach(room.venue)) throw new Objection(classRefusalCard({ kind: 'noClass' }));
  if (click.kind === 'readmit') {
    await direct(caller, await asHost(caller, room), { kind: 'readmit', person: click.person });
    return caller.reply('They are back in the class.');
  }
  if (click.kind !== 'host' && click.kind !== 'form') return pressAsStudent(caller, room, click, press);
  const hosted = await asHost(caller, room);
  // A press keeps the desk live, where a private reply can be edited only for a while after one.
  if (!click.verb.endsWith('!') && click.verb !== 'desk')
    await caller.adopt(streamOf('class', room), deskKey(room, hosted.host.id));
  if (click.kind === 'host') return pressAsHost(caller, hosted, click.verb);
  if (press.kind !== 'submit') throw new Objection(UNKNOWN_BUTTON);
  return submitAsHost(caller, hosted, click.verb, press);
}

async function route(caller: Caller, commands: readonly Command[]): Promise<unknown> {
  const { action } = caller.input;
  if (action.kind === 'command' || action.kind === 'typed') {
    const parsed =
      action.kind === 'typed'
        ? parseCommand(commands, action.text)
        : findCommand(commands, action.path, action.options);
    if ('problem' in parsed) throw new Objection(parsed.problem);
    return parsed.spec.run(caller, parsed.options);
  }
  const table = parseTableId(action.id);
  if (table !== null) return pressTable(caller, table, action);
  const room = parseClassId(action.id);
  if (room !== null) return pressClass(caller, room, action);
  const self = parseSelfId(action.id);
  if (self === null) throw new Objection(UNKNOWN_BUTTON);
  if (self !== 'forget') return setRanked(caller, self === 'rank');
  await forget(caller);
  return caller.reply('Done. I have erased your name, your account’s id and your written answers.');
}

async function handle(caller: Caller, commands: readonly Command[]): Promise<void> {
  try {
    await route(caller, commands);
  } catch (error) {
    if (error instanceof Objection) return void (await caller.reply(error.card));
    if (error instanceof DamagedStream) return void (await caller.reply(DAMAGED));
    caller.services.log.error({ error: error instanceof Error ? error.stack : String(error) }, 'An input failed');
    await caller.reply(NOT_SAVED);
  }
}

/** Takes each sender's inputs one at a time and in order, so that a double click cannot start two of anything. */
export function receiverFor(services: Services, commands: readonly Command[]): Receiver {
  const lanes = new Lanes();
  const throttle = new Throttle();
  return {
    formFor(id: string): Form | null {
      if (parseTableId(id)?.verb === 'type') return offerForm(id);
      const click = parseClassId(id);
      return click && classForm(id, click);
    },
    receive: (input: Input): Promise<void> =>
      services.activity.track(async () => {
        const caller = new Caller(services, input);
        const sender = `${input.sender.platform}:${input.sender.userId}`;
        if (services.isStopping()) return void (await caller.reply(RESTARTING));
        if (lanes.waiting(sender) >= MOST_WAITING) return void (await caller.reply(TOO_FAST));
        await lanes.run(sender, async () => {
          const delay = services.throttle ? throttle.delay(sender, performance.now()) : 0;
          if (delay > 0) await sleep(delay);
          await handle(caller, commands);
        });
      }),
  };
}
