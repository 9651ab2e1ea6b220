/** Pauses, outages, restores and a system clock that steps back cost nobody their time or their card. */
import { describe, expect, it } from 'vitest';
import { SteadyClock } from '../../src/base/clock.js';
import { HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { Lesson } from './class/class-rig.js';
import { Rig, textOf } from './rig.js';

const BRIEF = { modes: ['delegate'], quiz: [], survey: [], ratings: [] };

it('someone who comes back during a long pause has the usual clock from the resume', async () => {
  const lesson = await Lesson.started(3, '', BRIEF);
  const { rig, host } = lesson;
  const [proposer] = await lesson.tableOf(lesson.students[0]);
  await rig.pass(30 * SECOND);
  await host.type('/chips class pause');
  await proposer.type('/chips leave');
  await rig.pass(15 * MINUTE);
  await proposer.type('/chips back');
  await rig.pass(MINUTE);
  await host.type('/chips class resume');
  expect((await proposer.pending()).clock.expiresAt - rig.clock.now()).toBe(90 * SECOND);
});

describe('a class with a finish time', () => {
  async function finishing() {
    const lesson = await Lesson.started(3, '', { ...BRIEF, offerSeconds: 3600, minutes: 5 });
    await lesson.rig.pass(MINUTE);
    const left = async () => (await lesson.classroom()).finishAt - lesson.rig.clock.now();
    return { ...lesson, left, classroom: () => lesson.classroom() };
  }

  it.each([
    ['the bot is stopped', (rig) => rig.restart(10 * MINUTE)],
    [
      'the platform is out of reach',
      async (rig) => {
        rig.chat.online = false;
        await rig.pass(10 * MINUTE);
        rig.chat.online = true;
        await rig.pass(SECOND);
      },
    ],
  ])('gets back the minutes for which %s, and its host is told', async (_, interrupt) => {
    const { rig, host, left, classroom } = await finishing();
    await interrupt(rig);
    expect(await left()).toBeGreaterThanOrEqual(4 * MINUTE - SECOND);
    expect(await left()).toBeLessThanOrEqual(4 * MINUTE + 15 * SECOND);
    expect(host.text).toContain('I was offline for about 10 minutes');
    await rig.restart();
    await rig.pass(4 * MINUTE + 15 * SECOND);
    expect((await classroom()).wrappedAt).not.toBeNull();
  });

  it('is not given the time twice for a stop during a pause', async () => {
    const { rig, host, left } = await finishing();
    await host.type('/chips class pause');
    await rig.restart(10 * MINUTE);
    await host.type('/chips class resume');
    await rig.pass(MINUTE);
    expect(await left()).toBe(3 * MINUTE);
  });
});

describe('when the system’s clock is set back', () => {
  async function againstBots() {
    const rig = await Rig.start();
    const wall = { back: 0 };
    const boot = async () => {
      await rig.bot.stop();
      rig.world.clock = new SteadyClock(() => rig.clock.now() - wall.back, rig.clock);
      await rig.boot();
    };
    await boot();
    const user = rig.user('Solo');
    await user.type('/chips play bots=2');
    return { rig, user, wall, boot };
  }

  it.each(['runs', 'is stopped'])('while the bot %s, play goes on', async (when) => {
    const { rig, user, wall, boot } = await againstBots();
    await user.type('/delegate game');
    wall.back = HOUR;
    if (when === 'is stopped') await boot();
    await rig.pass(MINUTE);
    expect((await rig.table()).end?.why).toBe('finished');
  });

  it('a card’s deadline is right by its reader’s clock', async () => {
    const { rig, user, wall } = await againstBots();
    wall.back = HOUR;
    await user.awaitTurn('offer');
    await user.type('/chips status');
    const times = user.inbox.at(-1).card.blocks.flatMap(({ text }) => [text ?? []].flat().filter((span) => span.time));
    const left = times[0].time - (rig.clock.now() - HOUR);
    expect([left > MINUTE, left <= 90 * SECOND]).toEqual([true, true]);
  });
});

it('everyone in a live game is sent their card when the bot starts, as the database may be an old backup', async () => {
  const rig = await Rig.start();
  const users = await rig.trio();
  await rig.pass(SECOND);
  const before = users.map(({ inbox }) => inbox.length);
  await rig.restart();
  const sent = users.map(({ inbox }, seat) => inbox.slice(before[seat]));
  expect(sent.map((messages) => messages.map(({ card }) => /Turn 1 of 9/.test(textOf(card))))).toEqual([
    [true],
    [true],
    [true],
  ]);
  await users[0].press('Pass');
  expect((await rig.table()).game.turns).toHaveLength(1);
  expect(users[0].find('Pass')).toBeNull();
});
