/** @module-tag slow */
import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { offerForm } from '../../../src/screens/table/composer.js';
import { Rig, type User } from '../rig.js';

async function against2Bots(options = '', world = {}) {
  const rig = await Rig.start(world);
  const ann = rig.user('Ann');
  await ann.type(`/chips play bots=2 ${options}`);
  return { rig, ann };
}

/** The actors of her decisions that were hers to make. */
async function actors(user: User) {
  const [table, seat] = [await user.table(), await user.seat()];
  const made = table.game.decisions.filter((each) => each.seat === seat && each.made).map((each) => each.made.actor);
  return made.filter((actor) => actor !== 'forced');
}

/** Stops at an offer to answer that another offer to answer will follow. */
async function firstOfTwoAnswers(rig: Rig, user: User) {
  for (;;) {
    await user.awaitTurn('answer');
    const { turn, seat } = await user.pending();
    if ((turn + 1) % 3 !== seat) return;
    await user.idleMove();
    await rig.pass(SECOND);
  }
}

describe('a typed move', () => {
  it('is not applied to a decision whose card has not arrived, and brings that card instead', async () => {
    const { rig, ann } = await against2Bots();
    await firstOfTwoAnswers(rig, ann);
    await ann.type('/chips decline');
    const before = await actors(ann);
    rig.chat.refuse = () => 'retry';
    await rig.pass(20 * SECOND);
    expect(await ann.pending()).toMatchObject({ kind: 'answer', delivery: null });
    expect(await ann.type('/chips accept')).toMatch(/nothing has changed[\s\S]*Your answer/);
    expect(await actors(ann)).toEqual(before);
    await ann.type('/chips accept');
    expect(await actors(ann)).toEqual([...before, 'player']);
  });

  it.each([0, 400, 800, 1200, 1700])('counts once when it is sent again after %i ms', async (gap) => {
    const { rig, ann } = await against2Bots('', { throttle: true });
    await firstOfTwoAnswers(rig, ann);
    await rig.pass(6 * SECOND);
    const before = await actors(ann);
    await ann.type('/chips decline');
    await rig.pass(gap);
    await ann.type('/chips decline');
    expect(await actors(ann)).toEqual([...before, 'player']);
    await rig.pass(2 * SECOND);
    await ann.type('/chips decline');
    expect(await actors(ann)).toEqual([...before, 'player', 'player']);
  });

  it('that ends one game does not go on to move in a slow one', async () => {
    const { rig, ann } = await against2Bots('pace=slow');
    await ann.awaitTurn('answer');
    const slow = await ann.table();
    await ann.type('/chips play bots=2');
    await rig.playOut([ann]);
    expect(await ann.type('/chips accept')).toContain('That game is over');
    expect((await rig.services.tables.read(slow.id)).game.turns).toEqual(slow.game.turns);
    await rig.pass(6 * SECOND);
    expect(await ann.type('/chips accept')).toContain('accepted');
  });

  it('the other way round gives the chips that its words name', async () => {
    const { ann } = await against2Bots();
    await ann.awaitTurn('offer');
    await ann.type('/chips offer your 1 red for my 9 green');
    expect((await ann.pending()).draft).toEqual({ give: 'green', giveCount: 9, get: 'red', getCount: 1 });
  });
});

describe('/delegate', () => {
  it.each([0, 400, 900, 1700])('takes one decision when it is sent again after %i ms', async (gap) => {
    const { rig, ann } = await against2Bots('', { throttle: true });
    await firstOfTwoAnswers(rig, ann);
    const before = await actors(ann);
    await ann.type('/delegate');
    await rig.pass(gap);
    await ann.type('/delegate');
    await rig.pass(10 * SECOND);
    expect(await actors(ann)).toEqual([...before, 'delegate']);
    await ann.type('/delegate');
    await rig.pass(2 * SECOND);
    expect(await actors(ann)).toEqual([...before, 'delegate', 'delegate']);
  });
});

describe('small courtesies', () => {
  it('answers Ask Advisor even when the Coach has already named that move', async () => {
    const { ann } = await against2Bots('advice=request');
    await ann.awaitTurn('offer');
    await ann.type('/chips coach 9 green for 1 red');
    expect(ann.card('Ask Advisor')).not.toContain('💡');
    await ann.press('Ask Advisor');
    expect(ann.card('Type an offer')).toContain('💡');
  });

  it('does not call the button of a form that only drafts "Send"', () => {
    expect(offerForm('id').submit).toBe('Save draft');
  });

  it('counts games played in the bot’s DM in the stats of a server, and a server’s in the DM', async () => {
    const rig = await Rig.start();
    const [inServer, inDm] = [rig.user('Ann'), rig.user('Ann', { space: null })];
    const play = async (user: User) => {
      await user.type('/chips play bots=2');
      await user.type('/delegate game');
      await rig.pass(60 * SECOND);
    };
    await play(inDm);
    expect(await inServer.type('/chips stats')).toContain('1 game');
    await play(inServer);
    expect(await inServer.type('/chips stats')).toContain('2 games');
    expect(await inDm.type('/chips stats')).toContain('2 games');
  });
});
