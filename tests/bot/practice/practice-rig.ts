import { SECOND } from '../../../src/base/time.js';
import { buttonsOf } from '../../../src/chat/plain-text.js';
import type { Move } from '../../../src/game/offer.js';
import { generatePuzzle } from '../../../src/practice/generate.js';
import { moveCode } from '../../../src/screens/ids/table-ids.js';
import { CASUAL } from '../../../src/table/events.js';
import { tableOptions } from '../../../src/table/options.js';
import { inlineWorkers, type Workers } from '../../../src/workers/pool.js';
import { Rig, type User } from '../rig.js';

const made = new Map<string, ReturnType<typeof generatePuzzle>>();

/** Each theme's puzzle is made once and served again and again. `orders` lists what was served. */
export async function practiceRig(world = {}) {
  const inner = inlineWorkers();
  const orders = [];
  const run: Workers['run'] = async (name, input, urgency) => {
    if (name !== 'puzzle') return inner.run(name, input, urgency);
    made.set(input.theme, made.get(input.theme) ?? generatePuzzle({ theme: input.theme, seed: 1 }));
    orders.push(await made.get(input.theme));
    return orders.at(-1);
  };
  return { rig: await Rig.start({ workers: { ...inner, run }, ...world }), orders };
}

/** The button for a move, on the newest card. */
export function buttonFor(user: User, move: Move) {
  const message = user.inbox.at(-1);
  return { message, id: buttonsOf(message.card).find(({ id }) => id.endsWith(`:${moveCode(move)}`)).id };
}

/** Plays the person's live game to its end. By default they pass and decline, which gives up a lot. */
export async function finish(rig: Rig, user: User, move = () => user.idleMove()) {
  while ((await user.table()).end === null) {
    if ((await user.pending())?.clock) await move();
    await rig.pass(SECOND);
  }
}

/** On a fixed deal with much to gain, so that the same moves are faulted whatever else has drawn on the rig's luck. */
export async function playBadly(rig: Rig, user: User) {
  const { id: person } = await rig.services.people.meet(user.sender, user.sender.name);
  const id = `tbad${(await rig.tables()).length}`;
  const deal = [
    { green: 50, red: 100, blue: 10 },
    { green: 50, red: 20, blue: 80 },
    { green: 50, red: 40, blue: 60 },
  ];
  await rig.services.tables.act(id, {
    kind: 'open',
    id,
    venue: { platform: 'discord', space: user.sender.space, place: null },
    options: tableOptions(),
    people: [person],
    bots: 2,
    as: CASUAL,
    given: { deal, seats: [person, null, null], luck: [1, 2, 3] },
  });
  await rig.bot.idle();
  await finish(rig, user);
}
