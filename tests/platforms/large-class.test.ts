/** @module-tag slow */
import { expect, test } from 'vitest';
import type { ChatFake } from '../fakes/chat-fake.js';
import { buttonFor } from '../fakes/crowd-reading.js';
import { startBot } from './bot-rig.js';

const NEVER = Number.POSITIVE_INFINITY;

/** Three students play. The rest only press Join, which is enough to make the class a large one. */
async function holdLargeClass(platform: ChatFake['platform']) {
  const bot = await startBot(platform, {
    speed: 60,
    idleMs: NEVER,
    patienceMs: NEVER,
    hands: ['select'],
    uses: () => 0,
  });
  const { crowd, fake } = bot;
  const host = crowd.add();
  const lobby = await crowd.open(host, '/chips class open games=1');
  await Promise.all(crowd.addMany(148).map((idler) => idler.press(lobby, buttonFor(lobby, 'join'))));
  const students = crowd.addMany(3);
  const attending = students.map((student) => student.attend(lobby));
  await crowd.untilReady(students);
  await host.type('/chips class start');
  await Promise.all(attending);
  const [{ game }] = await bot.tables();
  expect(game.decisions.filter(({ made }) => made.actor === 'timeout')).toEqual([]);
  await bot.expectClean();
  return { fake, students };
}

test('a large class on Discord opens no threads, and posts nothing that would push a card off the screen', async () => {
  const { fake } = await holdLargeClass('discord');
  expect(fake.publicMessages()).toHaveLength(1);
  expect(fake.calls.has('POST /channels/{channel_id}/messages/{message_id}/threads')).toBe(false);
});

test('a large class on Slack puts a card that follows a click in the clicked message', async () => {
  const { students } = await holdLargeClass('slack');
  const cards = students.flatMap(({ decisions }) => [...decisions.values()].map(({ card }) => card.id));
  expect(new Set(cards).size).toBeLessThan(cards.length);
  for (const { ending } of students) expect(ending.edits).toBeGreaterThan(0);
});
