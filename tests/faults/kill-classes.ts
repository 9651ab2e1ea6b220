import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { parseTableId } from '../../src/screens/ids/table-ids.js';
import { type ChatFake, untilSeen } from '../fakes/chat-fake.js';
import type { Crowd } from '../fakes/crowd.js';
import { buttonFor, promptOn } from '../fakes/crowd-reading.js';
import { launch, startFake, until } from '../ops/service.js';
import { sqlite } from '../store/databases.js';
import {
  type ConfirmedVeto,
  expectListsKept,
  expectVetoesKept,
  LIST_DOMAIN,
  type ListedClass,
  leaksIn,
  readRecord,
  type Sighting,
} from './kill-checks.js';
import { crowdOn, expectNothingLost } from './kills.js';
import { buildQuickBot } from './quick-build.js';
import { quickTime } from './quick-time.js';

const SIZE = 6;
const GAMES = 2;
/** The clocks are as long as they can be, so that a slow machine times nobody out. */
const OPEN = `/chips class open modes=all games=${GAMES} veto=20 offer_seconds=3600 answer_seconds=3600`;
/** A kill comes after up to this many messages. Fewer would leave a bot little but resending cards. */
const MOST_MESSAGES = 5 * SIZE;

/** People stop half of their Delegates' moves. The list grows as vetoes are confirmed. */
function vetoOften(fake: ChatFake, crowd: Crowd) {
  const confirmed: ConfirmedVeto[] = [];
  const [considered, pressed] = [new Set<string>(), new Set<string>()];
  fake.onMessage((message) => {
    const [userId, button, prompt] = [message.privateTo, buttonFor(message, 'veto'), promptOn(message)];
    if (prompt && pressed.delete(`${userId} ${prompt.table}:${prompt.turn}`))
      confirmed.push({ userId, table: prompt.table, turn: prompt.turn });
    if (button === undefined || considered.has(`${userId} ${button}`)) return;
    considered.add(`${userId} ${button}`);
    if (Math.random() < 0.5) return;
    const { table, turn } = parseTableId(button) as { table: string; turn: number };
    const person = crowd.people.find(({ user }) => user.id === userId);
    // They will make the decision afresh when its card comes back.
    person.decisions.delete(`${table}:${turn}`);
    pressed.add(`${userId} ${table}:${turn}`);
    void person.press(message, button);
  });
  return confirmed;
}

async function openWithList(fake: ChatFake, crowd: Crowd) {
  const host = crowd.add();
  host.typesIn = { channel: fake.addChannel() };
  const lobby = await crowd.open(host, OPEN);
  const people = crowd.addMany(SIZE);
  const rows = people.map(({ user }, row) => `${user.name},s${row}@${LIST_DOMAIN}`);
  const desk = await untilSeen(fake, host.user, (message) => buttonFor(message, 'roster') !== undefined);
  const file = { name: 'list.csv', bytes: Buffer.from(['Name,Email', ...rows].join('\n')) };
  expect(await host.fill(desk, buttonFor(desk, 'roster'), { file })).toBe(true);
  const preview = await untilSeen(fake, host.user, ({ text }) => text.includes('Check the class list'));
  await host.press(preview, preview.buttons[0].id);
  await untilSeen(fake, host.user, ({ text }) => text.includes(`of the ${SIZE} on the list`));
  return { host, people, lobby };
}

/** Holds classes with Delegates, vetoes and a class list until the bot has been killed so many times during them. */
export async function killDuringClasses(platform: ChatFake['platform'], kills: number) {
  const [fake, program, epoch] = [await startFake(platform), await buildQuickBot(), Date.now()];
  const settings = { ...fake.settings(), DATABASE_URL: await sqlite.freshUrl(), CLOCK_EPOCH: epoch };
  const crowd = crowdOn(fake, (help) => (help === 'delegate' ? 0.8 : 0.3));
  const vetoes = vetoOften(fake, crowd);
  const seen: Sighting[] = [];
  fake.onMessage((message) => seen.push({ message, at: quickTime(epoch) }));
  const start = async () => {
    const started = launch([], settings, undefined, program);
    await started.logged('Chiptable is ready');
    return started;
  };
  let [bot, killed] = [await start(), 0];
  const kill = async () => {
    expect(await bot.stop('SIGKILL')).toBe('SIGKILL');
    expect([...bot.problems(), ...bot.stderr.filter((line) => line.includes(LIST_DOMAIN))]).toEqual([]);
  };
  const killUntil = async (end: Promise<unknown>, most: number) => {
    let over = false;
    const ended = end.finally(() => {
      over = true;
    });
    ended.catch(() => {});
    while (killed < most) {
      // A kill follows a message by a few milliseconds, when a receipt or the next move is on its way to the disk.
      const target = seen.length + 1 + Math.floor(Math.random() * MOST_MESSAGES);
      await until(() => seen.length >= target || over);
      await sleep(Math.random() * 20);
      if (over) break;
      await kill();
      killed++;
      bot = await start();
    }
    await ended;
  };

  const lists: ListedClass[] = [];
  while (killed < kills) {
    const { host, people, lobby } = await openWithList(fake, crowd);
    lists.push({ host, people });
    const attending = Promise.all(people.map((person) => person.attend(lobby)));
    // Students are matched to the list as they join. Most kills are kept for the games.
    await killUntil(crowd.untilReady(people), killed + Math.ceil((kills - killed) / 5));
    await host.type('/chips class start');
    await until(() => people.some(({ decisions }) => decisions.size > 0));
    await killUntil(attending, kills);
  }
  await kill();

  const store = await sqlite.open(settings.DATABASE_URL);
  const record = await readRecord(store, fake, crowd.people);
  const { leaks, checked } = leaksIn(record, seen, lists);
  expect.soft(leaks).toEqual([]);
  const moves = await expectNothingLost(store, fake, crowd, (lists.length * GAMES * SIZE) / 3);
  const help = expectVetoesKept(record, vetoes);
  expectListsKept(record, lists, GAMES);
  // Without these, the checks above would have had nothing to look at.
  expect(Math.min(help.delegated, help.vetoes, checked)).toBeGreaterThan(0);
  return {
    killed,
    classes: lists.length,
    ...moves,
    ...help,
    cardsWithValues: checked,
    violations: [...new Set(fake.violations)],
  };
}
