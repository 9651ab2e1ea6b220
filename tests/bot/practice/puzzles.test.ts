import { describe, expect, it } from 'vitest';
import { reviewOf } from '../../../src/analysis/review.js';
import { DAY, HOUR } from '../../../src/base/time.js';
import { attemptsOf, poolOf, solverOf } from '../../../src/bot/context/practice.js';
import { plainOffer } from '../../../src/screens/words.js';
import { Lesson } from '../class/class-rig.js';
import { buttonFor, playBadly, practiceRig } from './practice-rig.js';

const GUILD = { platform: 'discord', space: 'guild' };
const attempts = async (rig, user) => attemptsOf(rig.world.store, await user.id());

describe('a generated puzzle', () => {
  it('hides its answer, grades the try in place, and rates player and puzzle on the first attempt alone', async () => {
    const { rig, orders } = await practiceRig();
    const user = rig.user('Ann');
    expect(await user.type('/chips practice size')).not.toMatch(/planner|chance|Best/);
    const [wrong, right] = [buttonFor(user, orders[0].tempting), buttonFor(user, orders[0].best)];
    expect(await user.click(wrong)).toBe('');
    expect(user.last).toMatch(
      /That gives up about \$\d.*\nThe planner’s move: .*\n.+\nYour puzzle rating: 1338\? \(-162\)/,
    );
    await rig.restart();
    await user.click(right);
    expect(user.last).toMatch(/⭐ Best[\s\S]*not counted/);
    expect(await attempts(rig, user)).toMatchObject([{ theme: 'size', solved: false }]);
    expect((await solverOf(rig.world.store, await user.id())).rating.value).toBeCloseTo(1338, 0);
    expect((await poolOf(rig.world.store, GUILD))[0].rating.value).toBeCloseTo(1662, 0);
  });

  it('comes back until it is answered, is shared within its server, and is closed to any other', async () => {
    const { rig, orders } = await practiceRig();
    const [ann, bob, far] = [rig.user('Ann'), rig.user('Bob'), rig.user('Far', { space: 'elsewhere' })];
    const card = await ann.type('/chips practice size');
    expect([await ann.type('/chips practice'), await bob.type('/chips practice size')]).toEqual([card, card]);
    const best = buttonFor(ann, orders[0].best);
    await Promise.all([ann.click(best), ann.click(best), bob.press('Show the answer')]);
    expect([ann, bob].map(({ last }) => /rating: \d+\? \(([+-])|not counted/.exec(last)[1])).toEqual([undefined, '-']);
    expect([await attempts(rig, ann), await attempts(rig, bob)]).toMatchObject([
      [{ solved: true }],
      [{ solved: false }],
    ]);
    expect(orders).toHaveLength(1);
    await ann.press('Another like it');
    expect(orders).toHaveLength(2);
    await far.type('/chips practice size');
    expect(await far.click(best)).toContain('not open to you');
  });

  it('takes a typed move outside a game, refuses an illegal one at no cost, and leaves a game its moves', async () => {
    const { rig, orders } = await practiceRig();
    const user = rig.user('Ann');
    expect(await user.type('/chips practice move=accept')).toContain('no puzzle open');
    await user.type('/chips practice size');
    expect(await user.type('/chips accept')).toBe('This puzzle asks for an offer.');
    expect(await user.type('/chips offer 99 red for 1 green')).toContain('You can’t give');
    expect(await user.type('/chips offer 1 purple for 1 green')).toContain('no purple');
    await playBadly(rig, user);
    expect(await user.type('/chips pass')).not.toContain('gives up');
    expect(await attempts(rig, user)).toEqual([]);
    await user.type('/chips practice');
    expect(await user.type(`/chips offer ${plainOffer(orders[0].best.offer)}`)).toContain('⭐ Best');
  });

  it.each(['p:next:nonsense', 'p:move:z1:1red', 'p:open:../x', 'p:open:t1.01', 'p:give:z1:none', 'd:share:1:p1'])(
    'answers the made-up id %s politely',
    async (id) => {
      const user = (await practiceRig()).rig.user('Ann');
      await user.type('/chips daily');
      expect(await user.click({ ...user.need(/^Play/), id })).toMatch(/don’t know that button|not open to you/);
    },
  );
});

describe('a player’s own mistake', () => {
  async function afterBadGame() {
    const { rig } = await practiceRig({ effort: 0.1 });
    const user = rig.user('Ann');
    await playBadly(rig, user);
    const { costliest } = reviewOf(await user.table(), await user.seat());
    const { turn, judgement } = costliest.find(({ move }) => 'offer' in move);
    return { rig, user, costliest, turn, best: judgement.best.move.offer };
  }

  it('leads the review with its answer hidden, is rebuilt with the selects, and gets the review’s grade', async () => {
    const { user, costliest, turn, best } = await afterBadGame();
    const review = user.card(`Retry turn ${turn + 1}`);
    expect(costliest).toHaveLength(2);
    expect(review.split('\n')[2]).toContain('What cost most');
    expect(review.split(`Turn ${turn + 1} · `)[1].split('\nTurn')[0]).not.toContain('Best:');
    expect(user.last.split('For next time')[1]).not.toContain(plainOffer(best));
    expect(await user.press(`Retry turn ${turn + 1}`)).toContain(`Retry · Turn ${turn + 1} of 9`);
    await user.select(0, `${best.give.color}-${best.get.color}`);
    await user.select(1, String(best.give.count));
    await user.select(2, String(best.get.count));
    await user.press(/^Try \d/);
    expect(user.last).toMatch(/⭐ Best[\s\S]*comes back in a few days/);
    await user.press(`Retry turn ${turn + 1}`);
    await user.fill('Type an offer', { trade: 'pass' });
    expect(user.last).toContain(/gave up (about \S+)\./.exec(review.split(`Turn ${turn + 1}: `)[1])[1]);
  });

  it('returns after three days, and retires once it is solved twice running', async () => {
    const { rig, user, turn, best } = await afterBadGame();
    /** Solves this turn and gives up on the others. Says which came. */
    const practise = async () => {
      const served = [];
      for (;;) {
        const shown = /^Retry · Turn (\d)/.exec(await user.type('/chips practice mistakes'));
        if (shown === null) return served;
        served.push(shown[1] - 1);
        await (served.at(-1) === turn
          ? user.type(`/chips practice move="${plainOffer(best)}"`)
          : user.press('Show the answer'));
      }
    };
    const all = await practise();
    expect(all).toContain(turn);
    await rig.restart(3 * DAY - HOUR);
    expect(await practise()).toEqual([]);
    await rig.restart(HOUR);
    expect(await practise()).toEqual(all);
    expect(user.text).toContain('will not come back');
    await rig.restart(30 * DAY);
    expect(await practise()).toEqual(all.filter((each) => each !== turn));
    expect((await solverOf(rig.world.store, await user.id())).rating.value).toBe(1500);
  });
});

it('gives a workshop’s players one tip between their games, and a study’s neither tips nor practice', {
  tags: 'slow',
}, async () => {
  const brief = { quiz: [], survey: [], ratings: [], closing: [], modes: ['none', 'none'], assistant: 'bayesian' };
  const [workshop, study] = [
    await Lesson.started(3, 'workshop', { ...brief, preset: 'workshop' }, { effort: 0.05 }),
    await Lesson.started(3, 'study', { ...brief, preset: 'study' }),
  ];
  expect(await study.students[0].type('/chips practice')).toContain('the study that you are in');
  for (const lesson of [workshop, study]) await lesson.playOut();
  const tips = ({ students }) =>
    students.map(({ text }) => text.match(/A tip for your next game.*On turn \d/g)?.length ?? 0);
  expect([tips(workshop), tips(study)]).toEqual([
    [1, 1, 1],
    [0, 0, 0],
  ]);
  expect(study.students[0].text).not.toContain('A tip');
});
