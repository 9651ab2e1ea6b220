/**
 * Classes on the strict fake. Nobody asks for a card, so one that they had no way to notice hangs the class.
 * @module-tag slow
 */
import { expect, test } from 'vitest';
import type { CrowdOptions } from '../../fakes/crowd.js';
import { buttonFor } from '../../fakes/crowd-reading.js';
import { startBot } from '../bot-rig.js';

const NEVER = Number.POSITIVE_INFINITY;
const FOLLOW_UP = 'POST /webhooks/{webhook_id}/{webhook_token}';

async function holdClass(habits: CrowdOptions, prepare: (fake) => void = () => {}) {
  const bot = await startBot('discord', { speed: 60, idleMs: NEVER, patienceMs: NEVER, ...habits });
  const { crowd, fake } = bot;
  prepare(fake);
  const host = crowd.add();
  const lobby = await crowd.open(host, '/chips class open modes=all games=1');
  const students = crowd.addMany(3);
  const attending = students.map((student) => student.attend(lobby));
  await crowd.untilReady(students);
  await host.type('/chips class start');
  await Promise.all(attending);
  const decisions = (await bot.tables()).flatMap(({ game }) => game.decisions);
  expect(decisions.filter(({ made }) => made.actor === 'timeout')).toEqual([]);
  await bot.expectClean();
  return { fake, students, decisions };
}

test('students who put their phone down after every move are called back to their thread, where one card serves them', async () => {
  const { fake, students } = await holdClass({ looksAway: 1, hands: ['select', 'form'] });
  for (const { user, decisions } of students) {
    const cards = [...decisions.values()].map(({ card }) => card);
    expect(cards.at(-1).place.thread).toBeDefined();
    expect(new Set(cards.map(({ id }) => id)).size).toBeLessThan(cards.length / 2);
    expect(fake.visibleTo(user).filter(({ direct }) => direct)).toEqual([]);
  }
  // Two pages of review each, at most.
  expect(fake.calls.get(FOLLOW_UP) ?? 0).toBeLessThanOrEqual(6);
  const thread = fake.publicMessages().filter(({ place }) => place.thread);
  expect(thread.length).toBeLessThanOrEqual(4);
  for (const { text } of thread) expect(text).not.toMatch(/\$|Advisor|Coach|Delegate/);
});

test('with no thread, students who watch the channel play there, and it stays quiet', async () => {
  const { fake, decisions } = await holdClass({}, ({ world, space }) => {
    world.spaces.get(space).permissions &= ~(1n << 16n);
  });
  expect(new Set(decisions.flatMap(({ delivery }) => delivery?.route ?? []))).toEqual(new Set(['quiet']));
  expect(fake.publicMessages().filter((message) => buttonFor(message, 'show'))).toHaveLength(2);
});
