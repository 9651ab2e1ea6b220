/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import type { Place } from '../../src/base/place.js';
import { type ChatFake, untilSeen } from '../fakes/chat-fake.js';
import type { Person } from '../fakes/crowd-person.js';
import { PLATFORMS, startBot } from '../platforms/bot-rig.js';
import { sized } from '../size.js';

const NEVER = Number.POSITIVE_INFINITY;
const FAST = { speed: 60, uses: () => 0.2 };
/** Nobody asks for a card, so the bot must recover by itself. Only presses are used, as nobody retries a reply. */
const PATIENT = { ...FAST, idleMs: NEVER, patienceMs: NEVER, hands: ['select'] } as const;

type Bot = Awaited<ReturnType<typeof startBot>>;

async function beginGame({ crowd, fake }: Bot, people = crowd.addMany(3), channel = fake.channel) {
  const [host, ...guests] = people;
  host.typesIn = { channel };
  const lobby = await crowd.open(host, '/chips play');
  const finished = Promise.all([host.play(), ...guests.map((guest) => guest.play(lobby))]);
  const { place } = await untilSeen(
    fake,
    host.user,
    (each) => each.place.channel === channel && !!each.place.thread && !each.privateTo,
  );
  return { people, finished, thread: place };
}

async function beginClass({ crowd }: Bot) {
  const host = crowd.add();
  const lobby = await crowd.open(host, '/chips class open modes=all');
  const people = crowd.addMany(6);
  const finished = Promise.all(people.map((person) => person.attend(lobby)));
  await crowd.untilReady(people);
  await host.type('/chips class start');
  return { people, finished };
}

async function expectFinished(bot: Bot, games: number) {
  const tables = await bot.tables();
  expect(tables.map(({ end }) => end?.why)).toEqual(Array(games).fill('finished'));
  const actors = tables.flatMap(({ game }) => game.decisions.map(({ made }) => made.actor));
  expect(actors).not.toContain('timeout');
  await bot.expectClean();
}

/** Nobody is locked out: each can start another game. */
async function expectFree({ fake }: Bot, people: readonly Person[]) {
  for (const person of people) {
    const old = new Set(fake.visibleTo(person.user).map(({ id }) => id));
    person.typesIn = 'dm';
    await person.type('/chips play bots=2');
    await untilSeen(fake, person.user, ({ id, text }) => !old.has(id) && text.includes('Your private values'));
  }
}

const LOSSES: Record<string, (fake: ChatFake, thread: Place) => void> = {
  deleted: (fake, thread) => fake.deleteThread(thread),
  locked: (fake, thread) => fake.lockThread(thread),
};

describe.each(PLATFORMS)('on %s', (platform) => {
  test('a class finishes though its socket keeps dropping', async () => {
    const bot = await startBot(platform, FAST);
    const { finished } = await beginClass(bot);
    for (const moves of [3, 12, 22]) {
      await bot.crowd.untilConfirmed(moves);
      bot.fake.dropSocket();
    }
    await finished;
    await expectFinished(bot, 2);
  });

  test.each(sized<(429 | 500 | 'hang')[]>([500], [429, 500, 'hang']))(
    'a game recovers by itself from calls that end in %s',
    async (fault) => {
      const bot = await startBot(platform, PATIENT);
      const { people, finished } = await beginGame(bot);
      for (const moves of fault === 'hang' ? [5] : [1, 6, 12]) {
        await bot.crowd.untilConfirmed(moves);
        bot.fake.failNext(fault === 'hang' ? 3 : 8, fault);
      }
      await finished;
      await untilSeen(bot.fake, people[0].user, ({ text }) => text.includes('gains and values'));
      const turns = bot.fake.publicMessages().flatMap(({ text }) => /^Turn (\d) of 9$/m.exec(text)?.[1] ?? []);
      expect(turns.join('')).toBe('123456789');
      await expectFinished(bot, 1);
    },
  );

  test.each(sized([platform === 'discord' ? 'locked' : 'deleted'], Object.keys(LOSSES)))(
    'a game whose thread is %s ends in the channel',
    async (loss) => {
      const bot = await startBot(platform, PATIENT);
      const { people, finished, thread } = await beginGame(bot);
      await bot.crowd.untilConfirmed(4);
      LOSSES[loss](bot.fake, thread);
      await finished;
      const reveal = await untilSeen(bot.fake, people[0].user, ({ text }) => text.includes('gains and values'));
      expect(reveal.place).toEqual({ channel: bot.fake.channel });
      await expectFinished(bot, 1);
      await expectFree(bot, people);
    },
  );

  test('a game and a class finish in private once the bot is removed from their channel', async () => {
    const bot = await startBot(platform, FAST);
    const [game, classroom] = [await beginGame(bot), await beginClass(bot)];
    bot.fake.removeBot(bot.fake.channel);
    await Promise.all([game.finished, classroom.finished]);
    for (const { ending } of classroom.people) expect(ending.text).toContain('All done');
    await expectFinished(bot, 3);
    await expectFree(bot, [game.people[0], classroom.people[0]]);
  });

  test.each(['/chips play', '/chips class open'])(
    '%s closes with notice where the bot cannot post',
    async (command) => {
      const bot = await startBot(platform, FAST);
      const person = bot.crowd.add();
      bot.fake.removeBot(bot.fake.channel);
      await person.type(command);
      await untilSeen(bot.fake, person.user, ({ text }) => text.includes('I can’t post in that channel'));
      await expectFree(bot, [person]);
      expect(bot.fake.violations).toEqual([]);
    },
  );
});

test('on Discord, a player with closed DMs finishes though the thread that calls them is deleted', async () => {
  const bot = await startBot('discord', FAST);
  const { finished, thread } = await beginGame(bot, [
    bot.crowd.add(),
    bot.crowd.add({ dmsClosed: true }),
    bot.crowd.add(),
  ]);
  await bot.crowd.untilConfirmed(6);
  bot.fake.deleteThread(thread);
  await finished;
  await expectFinished(bot, 1);
});
