import { describe, expect, test } from 'vitest';
import { HELPS, MODES, type Mode, offersHelp } from '../../src/table/options.js';
import { untilSeen } from '../fakes/chat-fake.js';
import type { Person } from '../fakes/crowd-person.js';
import { buttonFor } from '../fakes/crowd-reading.js';
import { sized } from '../size.js';
import { PLATFORMS, startBot } from './bot-rig.js';

const NEVER = Number.POSITIVE_INFINITY;
/** Nobody asks for a card, so one that fails to come hangs the game. */
const PATIENT = { idleMs: NEVER, patienceMs: NEVER, speed: 60 };

type Bot = Awaited<ReturnType<typeof startBot>>;

async function playGame({ crowd }: Bot, [host, ...guests]: Person[], options = '') {
  const lobby = await crowd.open(host, `/chips play ${options}`);
  await Promise.all([host.play(), ...guests.map((guest) => guest.play(lobby))]);
}

function publicReveal({ fake }: Bot, { user }: Person) {
  return untilSeen(fake, user, ({ text, privateTo }) => privateTo === null && text.includes('gains and values'));
}

describe.each(PLATFORMS)('a whole game on %s', (platform) => {
  test.each(sized<readonly Mode[]>(platform === 'discord' ? ['all', 'none'] : ['all'], MODES))(
    'is played by three people in mode %s, with its help and no other',
    async (mode) => {
      const bot = await startBot(platform, { ...PATIENT, uses: () => 0.7 });
      const people = bot.crowd.addMany(3);
      await playGame(bot, people, `mode=${mode}`);
      const { place } = await publicReveal(bot, people[0]);

      const [{ end, game }] = await bot.tables();
      expect(end.why).toBe('finished');
      const used = {
        advisor: game.decisions.some(({ advice, made }) => advice !== null && made.actor === 'player'),
        coach: game.decisions.some(({ coaching }) => coaching.length > 0),
        delegate: game.decisions.some(({ made }) => made.actor === 'delegate'),
        hint: game.decisions.some(({ hint }) => hint !== null),
      };
      expect(used).toEqual(Object.fromEntries(HELPS.map((help) => [help, offersHelp(mode, help)])));
      expect(bot.crowd.confirmed).toHaveLength(game.decisions.filter(({ made }) => made.actor === 'player').length);

      const thread = bot.fake.publicMessages().filter((message) => message.place.thread === place.thread);
      expect(place.thread).toBeDefined();
      expect(thread.flatMap(({ text }) => /^Turn (\d) of 9$/m.exec(text)?.[1] ?? []).join('')).toBe('123456789');
      for (const { text } of thread.slice(0, -1)) expect(text).not.toMatch(/\$|Advisor|Coach|Delegate/);
      for (const { user } of people) {
        const values = bot.fake.visibleTo(user).find(({ text }) => text.includes('Your private values'));
        expect(values).toMatchObject({ privateTo: user.id, direct: true, text: expect.stringContaining('$0.50') });
      }
      await bot.expectClean();
    },
  );

  test('is played against two bots, ends with a chart, and leads to a rematch', async () => {
    const bot = await startBot(platform, { ...PATIENT, charts: true });
    const person = bot.crowd.add();
    await person.type('/chips play bots=2');
    await person.play();
    const reveal = await publicReveal(bot, person);
    expect(reveal.text).toMatch(/of the optimum|no trade could help/);
    const { files, place } = await untilSeen(bot.fake, person.user, (message) => message.files.length > 0);
    expect(place).toEqual(reveal.place);
    expect(Buffer.from(files[0].bytes.subarray(1, 4)).toString()).toBe('PNG');
    expect(files[0].alt).toBeTruthy();

    await person.press(reveal, buttonFor(reveal, 'rematch'));
    await person.play();
    const tables = await bot.tables();
    expect(tables.map(({ end, bots }) => [end.why, bots])).toEqual([
      ['finished', 2],
      ['finished', 2],
    ]);
    await bot.expectClean();
  });

  test('is played by typed commands alone', async () => {
    const bot = await startBot(platform, { ...PATIENT, hands: ['typed'] });
    const people = bot.crowd.addMany(3);
    // Slack runs no commands in a thread, so there they type in the channel and the DM.
    if (platform === 'slack') people[1].typesIn = 'dm';
    bot.fake.onMessage(({ place }) => {
      if (platform === 'discord' && place.thread) for (const person of people) person.typesIn = place;
    });
    await playGame(bot, people);
    const answers = people
      .flatMap(({ user }) => bot.fake.visibleTo(user))
      .filter((each) => each.privateTo && !each.direct);
    expect(
      answers.some(
        ({ place, text }) => Boolean(place.thread) === (platform === 'discord') && /You (accepted|declined)/.test(text),
      ),
    ).toBe(true);
    expect((await bot.tables())[0].end.why).toBe('finished');
    await bot.expectClean();
  });
});

test('a Discord player whose DMs are closed plays the whole game through private replies', async () => {
  const bot = await startBot('discord', { ...PATIENT, uses: () => 0 });
  const closed = bot.crowd.add({ dmsClosed: true });
  await playGame(bot, [bot.crowd.add(), closed, bot.crowd.add()]);
  expect(bot.fake.visibleTo(closed.user).filter(({ direct }) => direct)).toEqual([]);
  const decisions = [...closed.decisions.values()];
  expect(decisions.filter(({ prompt }) => prompt.kind === 'offer')).toHaveLength(3);
  for (const { card, verdict } of decisions) expect([card.privateTo, verdict]).toEqual([closed.user.id, 'player']);
  await bot.expectClean();
});
