/**
 * One game is played twice under the same trouble: first with two Delegates, then by hand, making the same moves at the
 * same moments. What the public and the third player see, and when they see it, must not differ.
 */

import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { holdingsIn } from '../../../src/game/view.js';
import { moveButtonId, turnButtonId } from '../../../src/screens/ids/table-ids.js';
import { memoryStore } from '../../../src/store/memory-store.js';
import { pendingDecisions, viewAt } from '../../../src/table/state.js';
import { makeRepliesQuiet } from '../../fakes/chat-quiet.js';
import { answerAll, Lesson } from '../class/class-rig.js';
import { Rig } from '../rig.js';

/** Shorter than Discord's, so that one game outlasts it. */
const TOKEN_LASTS = 5 * MINUTE;
const LONGEST = { offer: 92 * SECOND, answer: 47 * SECOND };

/** One chip of the colour that the seat has most of. */
function smallOffer(game, decision) {
  const hand = holdingsIn(viewAt(game, decision))[decision.seat];
  const [most, other] = Object.keys(hand).sort((a, b) => hand[b] - hand[a]);
  return { offer: { give: { color: most, count: 1 }, get: { color: other, count: 1 } } };
}

/** It says nothing useful, and takes 24 seconds over that unless it is cut off sooner. */
function slowModel(rig: () => Rig) {
  async function complete({ deadlineMs }) {
    const { clock } = rig();
    const latencyMs = Math.min(24 * SECOND, deadlineMs);
    await new Promise((resolve) => clock.at(clock.now() + latencyMs, resolve));
    return { text: null, failure: 'late', latencyMs, inputTokens: null, outputTokens: null };
  }
  return { name: 'slow', complete };
}

async function begin({ inClass, slow, veto = 0 }) {
  const rig = new Rig({ store: memoryStore(), model: slow ? slowModel(() => rig) : null });
  makeRepliesQuiet(rig, TOKEN_LASTS);
  await rig.boot();
  // The bot is not idle while a model thinks, and the clock must go on meanwhile.
  if (slow)
    rig.bot.idle = async () => {
      for (let turns = 0; turns < 12; turns += 1) await nextTurn();
    };
  const options = `assistant=${slow ? 'llm' : 'bayesian'} veto=${veto}`;
  if (!inClass) return { rig, users: await rig.trio(options) };
  const lesson = new Lesson(rig, rig.user('Host'));
  await lesson.host.type(`/chips class open modes=delegate ${options}`);
  for (let count = 0; count < 3; count += 1) await answerAll(await lesson.arrive());
  await lesson.host.type('/chips class start');
  return { rig, users: await lesson.tableOf(lesson.students[0]) };
}

/** Seat 0 watches, and plays by hand. With no `script` the others delegate, and with one they make its moves. */
async function play(trouble, script = null) {
  const { rig, users } = await begin(trouble);
  const { id, game } = await rig.table();
  const since = () => rig.clock.now() - game.dealtAt;
  const others = users.slice(1).map(({ sender }) => sender.userId);
  rig.chat.refuse = (to) => (others.includes(to.userId) ? (trouble.refuse?.(to, since()) ?? null) : null);
  const seen = [];
  rig.chat.listen(({ reader, card }) => {
    if (reader === null || reader === users[0].sender.userId) seen.push(JSON.stringify([since(), reader, card]));
  });
  const click = (seat, button) =>
    users[seat].click({ id: button, message: users[seat].inbox.at(-1) ?? rig.publicMessages[0] });
  const planFor = (table, decision) => {
    const { turn, seat, kind, openedAt } = decision;
    const own = kind === 'offer' ? smallOffer(table.game, decision) : { accept: seat === 0 };
    const moveAt = (at, move) => ({ at, act: () => click(seat, moveButtonId(id, turn, 'force', move)) });
    if (seat === 0) return moveAt(openedAt + (trouble.dawdle ?? 0.1) * LONGEST[kind], own);
    const made = script?.find((each) => each.turn === turn && each.seat === seat).made;
    if (made) return moveAt(made.at, made.move);
    const late = openedAt + LONGEST[kind] - 7 * SECOND;
    if (trouble.lastMoment) return { at: late, act: () => click(seat, turnButtonId(id, turn, 'turn')) };
    if (!trouble.vetoes) return null;
    const act = async () => {
      await click(seat, turnButtonId(id, turn, 'veto'));
      await rig.pass(3 * SECOND);
      await click(seat, moveButtonId(id, turn, 'force', own));
    };
    return seat === 1 ? { at: openedAt + (trouble.veto - 1) * SECOND, act } : null;
  };
  if (script === null && !trouble.lastMoment) for (const user of users.slice(1)) await user.type('/delegate game');
  const done = new Set();
  const read = () => rig.services.tables.read(id);
  for (let table = await read(); table.end === null; table = await read()) {
    expect(since()).toBeLessThan(30 * MINUTE);
    const plans = pendingDecisions(table)
      .map((each) => ({ key: `${each.turn}:${each.seat}`, ...planFor(table, each) }))
      .filter(({ key, act }) => act && !done.has(key));
    const [next] = plans.sort((a, b) => a.at - b.at);
    if (next !== undefined && next.at <= rig.clock.now()) {
      done.add(next.key);
      await next.act();
    } else {
      rig.clock.step(Math.min(next?.at ?? Number.POSITIVE_INFINITY, rig.clock.now() + SECOND));
      await rig.bot.idle();
    }
  }
  const { game: played, end } = await read();
  await rig.bot.stop();
  expect(rig.errors).toEqual([]);
  const before = seen.filter((each) => JSON.parse(each)[0] < end.at - game.dealtAt);
  return { seen: before, decisions: played.decisions.filter(({ made }) => made.actor !== 'forced'), took: since() };
}

const TROUBLES = {
  'DMs are closed and the token expires': {
    dawdle: 0.95,
    veto: 22,
    refuse: (to) => (to.kind === 'dm' ? 'forbidden' : null),
  },
  'every private message is refused after a minute': { refuse: (_, ms) => (ms > MINUTE ? 'forbidden' : null) },
  'private messages fail for a while': { refuse: (_, ms) => (ms % MINUTE > 30 * SECOND ? 'retry' : null) },
  'the model is slow': { slow: true },
  'the model is slow and is asked at the last moment': { slow: true, lastMoment: true },
  'the Delegate is vetoed as its window closes': { veto: 22, vetoes: true },
};

describe.each([
  ['at a casual table', false],
  ['in a class', true],
])('%s, nobody can tell who delegated', { tags: 'slow' }, (_, inClass) => {
  it.each(Object.entries(TROUBLES))('when %s', async (_name, trouble) => {
    const delegated = await play({ ...trouble, inClass });
    const byHand = await play({ ...trouble, inClass }, delegated.decisions);
    const actors = ({ decisions }) => new Set(decisions.map(({ made }) => made.actor));
    expect([actors(delegated), actors(byHand)]).toEqual([new Set(['player', 'delegate']), new Set(['player'])]);
    expect(delegated.seen.length).toBeGreaterThan(20);
    expect(byHand.seen).toEqual(delegated.seen);
    if (trouble.dawdle) expect(delegated.took).toBeGreaterThan(2 * TOKEN_LASTS);
    for (const { kind, openedAt, made } of delegated.decisions)
      expect(made.at - openedAt).toBeLessThanOrEqual(LONGEST[kind]);
  });
});
