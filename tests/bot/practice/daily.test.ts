import { expect, it } from 'vitest';
import { think } from '../../../src/agents/think.js';
import { DAY, HOUR, MINUTE } from '../../../src/base/time.js';
import { gather } from '../../../src/bot/context/dataset.js';
import { moveButtonId } from '../../../src/screens/ids/table-ids.js';
import { questionFor } from '../../../src/table/thinking.js';
import { dealOf } from '../../../src/table/views.js';
import { DAWN, Rig, type User } from '../rig.js';
import { finish, playBadly, practiceRig } from './practice-rig.js';

const MIDNIGHT = (Math.floor(DAWN / DAY) + 1) * DAY;

async function begin(user: User) {
  await user.type('/chips daily');
  await user.press('Play today’s deal');
}

async function playDaily(rig: Rig, user: User, move?) {
  await begin(user);
  await finish(rig, user, move);
  return user.table();
}

/** Makes by hand the move that the planner would. */
const asPlanner = (rig: Rig, user: User) => async () => {
  const [table, decision] = [await user.table(), await user.pending()];
  const { move } = think({ ...questionFor(table, table.game, decision), effort: rig.world.effort }).choice;
  await user.click({ message: user.inbox.at(-1), id: moveButtonId(table.id, decision.turn, 'force', move) });
};

it('gives a server one deal, seat and luck, on which the planner’s moves earn exactly the planner’s gain', async () => {
  const rig = await Rig.start();
  const [ann, bob, far] = [rig.user('Ann'), rig.user('Bob'), rig.user('Far', { space: 'elsewhere' })];
  const first = await playDaily(rig, ann, asPlanner(rig, ann));
  await rig.restart();
  const second = await playDaily(rig, bob, asPlanner(rig, bob));
  expect([dealOf(second.game), second.game.turns]).toEqual([dealOf(first.game), first.game.turns]);
  expect(ann.last).toContain('so you made 100% of that');
  await begin(far);
  expect(dealOf((await far.table()).game)).not.toEqual(dealOf(first.game));
  expect(rig.publicMessages).toEqual([]);
});

it('allows one attempt and no help, and lets no stand-in earn anything', async () => {
  const rig = await Rig.start();
  const user = rig.user('Ann');
  await user.type('/chips daily');
  const play = user.need('Play today’s deal');
  await Promise.all([user.click(play), user.click(play)]);
  for (const help of ['/chips advise', '/chips coach accept', '/delegate game'])
    expect(await user.type(help)).toMatch(/played with no AI|no offer for you/);
  await user.type('/chips leave');
  await rig.pass(MINUTE);
  expect(await user.click(play)).toContain('You finished on $0.00');
  expect(await rig.tables()).toHaveLength(1);
});

it('keeps the review, the puzzles and the export shut until the day ends', async () => {
  const rig = await Rig.start({ effort: 0.05 });
  const user = rig.user('Ann');
  await playDaily(rig, user);
  const exported = async () => {
    const all = { classId: null, now: rig.clock.now(), simulated: false, withLogs: false };
    return (await gather(rig.world.store, all)).dataset.tables.length;
  };
  await rig.restart(MIDNIGHT - rig.clock.now() - 1);
  expect(await user.type('/chips review')).toContain('its review opens at');
  expect(await user.type('/chips practice mistakes')).toContain('None of your own moves');
  expect(user.text).not.toMatch(/Bot \w: |optimum/);
  expect(await exported()).toBe(0);
  await rig.pass(1);
  await user.type('/chips daily');
  await user.press('Yesterday’s result');
  expect(await user.press('My review')).toMatch(/Bot \w: /);
  expect(await user.type('/chips practice mistakes')).toContain('Retry');
  expect(await exported()).toBe(1);
});

it('compares only with those who opted in and finished in time, and shares once, with no spoiler', async () => {
  const rig = await Rig.start();
  const [ann, bob, late] = ['Ann', 'Bob', 'Late'].map((name) => rig.user(name));
  await playDaily(rig, ann, asPlanner(rig, ann));
  await playDaily(rig, bob);
  expect(bob.last).not.toContain('Ann');
  await ann.press('Join the board');
  expect(await bob.type('/chips daily')).toMatch(/#1 Ann · \+\$.*\n#2 You · \$0\.00/);
  await ann.press('Share');
  await ann.press('Share');
  expect(rig.publicText).toBe(
    'Ann\nChiptable daily, 5 Jan: 🟩🟩🟩🟩🟩 100% of the planner’s gain\nTry it with /chips daily.',
  );
  await ann.press('Leave the board');
  expect(await bob.type('/chips daily')).not.toContain('Ann');

  await rig.restart(MIDNIGHT - rig.clock.now() - MINUTE);
  await begin(late);
  await rig.restart(HOUR);
  await finish(rig, late);
  expect(late.last).toContain('does not count');
  await late.press('Join the board');
  await bob.type('/chips daily');
  expect(await bob.press('Yesterday’s result')).not.toContain('Late');
});

it('charts unaided moves alone, names a habit, and is all erased by /chips forget', async () => {
  const { rig } = await practiceRig({ effort: 0.05, charts: true });
  const user = rig.user('Ann');
  const { store } = rig.world;
  await user.type('/chips play bots=2');
  await user.type('/delegate game');
  await rig.pass(2 * MINUTE);
  await user.type('/chips play bots=2 mode=advisor');
  await finish(rig, user);
  expect(await user.type('/chips stats')).toContain('Make some moves with no help');
  for (let game = 0; game < 2; game += 1) await playBadly(rig, user);
  await user.press(/^Retry/);
  await user.press('Show the answer');
  await user.type('/chips practice size');
  await user.press('Show the answer');
  await playDaily(rig, user);
  await user.press('Join the board');
  expect(await user.type('/chips stats')).toMatch(
    /per unaided move\.\nWork on next: Take a clear profit.*\nPuzzle rating 1338\?, with 0 of 1 puzzle solved/,
  );
  expect(user.file('progress.png').alt).toMatch(/oldest first: \$\d\.\d\d, \$\d\.\d\d\.$/);

  const person = await user.id();
  const kept = async () => [
    (await store.practice.list(`attempts:${person}`)).length,
    (await store.practice.list('solvers')).length,
    (await store.practice.list('listed:discord:guild')).length,
    (await rig.tables()).filter(({ kind }) => kind === 'daily').length,
  ];
  expect(await kept()).toEqual([2, 1, 1, 1]);
  await user.type('/chips forget');
  await user.press('Yes, forget me');
  expect(await kept()).toEqual([0, 0, 0, 0]);
  expect(JSON.stringify(await store.practice.list('puzzles:discord:guild'))).not.toContain(person);
});
