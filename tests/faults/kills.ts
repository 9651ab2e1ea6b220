import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { TABLES } from '../../src/bot/context/aggregates.js';
import { readHistory } from '../../src/engine/history.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import type { Store } from '../../src/store/store.js';
import { seatOf } from '../../src/table/state.js';
import type { ChatFake } from '../fakes/chat-fake.js';
import { Crowd } from '../fakes/crowd.js';
import { SPEED, startBot, startFake, until } from '../ops/service.js';
import { sqlite } from '../store/databases.js';

/** A Delegate waits as long as a person would, on the bot's own clock, so by default these people never use one. */
export function crowdOn(fake: ChatFake, uses = (help: string): number => (help === 'delegate' ? 0 : 0.3)) {
  const crowd = new Crowd(fake, { speed: SPEED, uses, patienceMs: 2000 * SPEED, idleMs: 4000 * SPEED });
  onTestFinished(() => crowd.stop());
  return crowd;
}

/** Opens and starts a class in a channel of its own. `done` resolves when it has let everyone go. */
export async function beginClass(fake: ChatFake, crowd: Crowd, size: number, preset: 'workshop' | 'lesson') {
  const host = crowd.add();
  host.typesIn = { channel: fake.addChannel() };
  const lobby = await crowd.open(host, `/chips class open preset=${preset}`);
  const people = crowd.addMany(size);
  let over = false;
  const done = Promise.all(people.map((person) => person.attend(lobby))).then(() => {
    over = true;
  });
  await crowd.untilReady(people);
  await host.type('/chips class start');
  await until(() => people.some(({ decisions }) => decisions.size > 0));
  return { host, people, done, isOver: () => over };
}

/** Every game was played to its end, each decision was made once, and each move that a card confirmed is the one stored. */
export async function expectNothingLost(store: Store, fake: ChatFake, crowd: Crowd, games: number) {
  const heads = await store.streams.list({ kind: 'table' });
  const histories = await Promise.all(heads.map(({ id }) => readHistory(store, TABLES, id)));
  expect(histories.map(({ damaged, state }) => [damaged, state.game.turns.length])).toEqual(
    Array(games).fill([false, STANDARD_RULES.turns]),
  );
  const moves = histories.flatMap(({ state, events }) =>
    events.flatMap((event) => (event.type === 'moved' ? [{ ...event, table: state.id }] : [])),
  );
  expect(new Set(moves.map(({ table, turn, seat }) => `${table}:${turn}:${seat}`)).size).toBe(moves.length);
  // Most decisions are confirmed, or the check below would say little.
  expect(crowd.confirmed.length).toBeGreaterThan(games * STANDARD_RULES.turns);
  for (const { userId, table, turn, move } of crowd.confirmed) {
    const [person] = await store.people.find(fake.platform, userId);
    const seat = seatOf(histories.find(({ state }) => state.id === table).state.game, person.id);
    const stored = moves.find((each) => each.table === table && each.turn === turn && each.seat === seat);
    expect(stored, `${table}, turn ${turn}, seat ${seat}`).toMatchObject({ actor: 'player', move });
  }
  return {
    games,
    confirmed: crowd.confirmed.length,
    timeouts: moves.filter(({ actor }) => actor === 'timeout').length,
  };
}

interface KillPlan {
  readonly platform: ChatFake['platform'];
  readonly kills: number;
  readonly size: number;
  readonly preset: 'workshop' | 'lesson';
}

/** Plays classes on SQLite, one after another, until `chiptable start` has been killed so many times during them. */
export async function survivesKills({ platform, kills, size, preset }: KillPlan) {
  const fake = await startFake(platform);
  const settings = { ...fake.settings(), DATABASE_URL: await sqlite.freshUrl() };
  const crowd = crowdOn(fake);
  let messages = 0;
  fake.onMessage(() => messages++);
  const bots = [await startBot(settings)];
  let [killed, classes] = [0, 0];
  for (; killed < kills; classes++) {
    const lesson = await beginClass(fake, crowd, size, preset);
    while (killed < kills) {
      // A kill follows a message by a few milliseconds, when a receipt or the next move is on its way to the disk.
      const target = messages + 1 + Math.floor(Math.random() * 10 * size);
      await until(() => messages >= target || lesson.isOver());
      await sleep(Math.random() * 20);
      if (lesson.isOver()) break;
      expect(await bots.at(-1).stop('SIGKILL')).toBe('SIGKILL');
      killed++;
      bots.push(await startBot(settings));
    }
    await lesson.done;
  }
  expect(await bots.at(-1).stop('SIGTERM')).toBe(0);
  const games = classes * (size / 3) * (preset === 'lesson' ? 3 : 2);
  const result = await expectNothingLost(await sqlite.open(settings.DATABASE_URL), fake, crowd, games);
  expect(bots.flatMap((bot) => bot.problems())).toEqual([]);
  return { ...result, killed, classes, violations: [...fake.violations] };
}
