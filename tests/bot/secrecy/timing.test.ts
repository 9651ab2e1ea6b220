/** Ways in which the time of a move or a message could show who used the AI. */
import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import type { Game } from '../../../src/table/state.js';
import { inlineWorkers, type Workers } from '../../../src/workers/pool.js';
import { answerAll, Lesson } from '../class/class-rig.js';
import { Rig } from '../rig.js';

const DELEGATED = 'modes=delegate assistant=bayesian';

function delegatedTimes({ decisions }: Game) {
  return decisions.flatMap(({ made, openedAt }) => (made?.actor === 'delegate' ? [made.at - openedAt] : []));
}

describe('a Delegate’s moves', () => {
  it('do not pile up at the end of a veto window', async () => {
    const rig = await Rig.start();
    for (const user of await rig.trio('veto=20 assistant=bayesian')) await user.type('/delegate game');
    await rig.pass(30 * MINUTE);
    const times = delegatedTimes((await rig.table()).game);
    expect(times.length).toBeGreaterThan(15);
    expect(Math.min(...times)).toBeGreaterThan(20 * SECOND);
    expect(new Set(times).size).toBe(times.length);
  });

  it('keep a person’s pace for a student who sits alone with bots, whom the class can watch', async () => {
    const lesson = await Lesson.started(3, DELEGATED);
    const late = await lesson.arrive();
    await answerAll(late);
    await lesson.rig.pass(6 * SECOND);
    expect(await late.type('/delegate game')).toContain('Nobody else can tell');
    await lesson.rig.pass(10 * MINUTE);
    const { game } = await late.table();
    expect(game.chairs.filter(({ person }) => person !== null)).toHaveLength(1);
    expect(Math.max(...delegatedTimes(game))).toBeGreaterThan(10 * SECOND);
  });

  it('are quick in a casual game with two bots, which then promises no secrecy', async () => {
    const rig = await Rig.start();
    const user = rig.user('Solo');
    await user.type('/chips play bots=2');
    expect(await user.type('/delegate game')).not.toContain('Nobody else can tell');
    await rig.pass(MINUTE);
    expect((await rig.table()).end?.why).toBe('finished');
  });

  it('do not come at the instant that a pause ends, when nobody could move by hand', async () => {
    const lesson = await Lesson.started(3, DELEGATED);
    const [proposer] = await lesson.tableOf(lesson.students[0]);
    await lesson.rig.pass(75 * SECOND);
    await lesson.host.type('/chips class pause');
    await proposer.press('Delegate this');
    await lesson.rig.pass(MINUTE);
    await lesson.host.type('/chips class resume');
    await lesson.rig.pass(MINUTE);
    const { game, resumedAt } = await proposer.table();
    expect(game.decisions[0].made.actor).toBe('delegate');
    expect(game.decisions[0].made.at).toBeGreaterThan(resumedAt);
  });
});

it('a review does not wait for another seat’s moves to be weighed, which advice would have spared', async () => {
  const inner = inlineWorkers();
  let busy = false;
  const run: Workers['run'] = (name, input, urgency) =>
    busy && urgency === 'later' ? Promise.reject(new Error('Busy.')) : inner.run(name, input, urgency);
  const rig = await Rig.start({ workers: { ...inner, run } });
  const users = await rig.trio();
  const [first, second, last] = users;
  for (let turn = 0; turn < 8; turn += 1) await users[turn % 3].press('Pass');
  await last.type('/chips offer 1 green for 1 red');
  if ((await last.pending())?.draft) await last.press('Send anyway');
  await first.press('Decline');
  busy = true;
  await second.press('Decline');
  expect([first, second].map(({ text }) => text.includes('Your review'))).toEqual([true, false]);
});
