/** The whole bot in this process, on a real SDK and its fake, with a clock that runs as fast as the fake's quotas. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { FastClock } from '../../src/base/clock.js';
import { KeyedMutex } from '../../src/base/keyed-mutex.js';
import { seeded } from '../../src/base/random.js';
import { SECOND } from '../../src/base/time.js';
import { Bot } from '../../src/bot/bot.js';
import { TABLES } from '../../src/bot/context/aggregates.js';
import type { World } from '../../src/bot/context/services.js';
import { readHistory } from '../../src/engine/history.js';
import { memoryStore } from '../../src/store/memory-store.js';
import { controllerOf, pendingDecisions, seatOf } from '../../src/table/state.js';
import { inlineWorkers } from '../../src/workers/pool.js';
import type { ChatFake } from '../fakes/chat-fake.js';
import { Crowd, type CrowdOptions } from '../fakes/crowd.js';
import { createDiscordFake } from '../fakes/discord/fake.js';
import { FakeSlack } from '../fakes/slack/fake-slack.js';

export const PLATFORMS = ['discord', 'slack'] as const;

const AT_ONCE = 3;
const TICK_MS = 20;
const NEAR_DEADLINE = 20 * SECOND;

/** Whether someone who has not vanished is about to run out of time. */
async function isAnyonePressed({ services }: Bot, crowd: Crowd) {
  const here = new Set(crowd.people.filter(({ gone }) => !gone).map(({ user }) => user.id));
  for (const { id } of await services.store.streams.list({ kind: 'table', ended: false })) {
    const table = await services.tables.read(id);
    const pressed = (table.pausedAt === null ? pendingDecisions(table) : [])
      .filter((each) => controllerOf(table.game, each) === 'player')
      .filter(({ clock }) => clock !== null && clock.expiresAt < services.clock.now() + NEAR_DEADLINE);
    const people = await services.people.lookUp(pressed.map(({ seat }) => table.game.chairs[seat].person));
    if ([...people.values()].some(({ userId }) => here.has(userId))) return true;
  }
  return false;
}

/** The adapters' timeouts are real, and everyone shares this thread. So a slow machine slows the crowd, and is not buried by it. */
function takeTurns(fake: ChatFake) {
  const lanes = new KeyedMutex();
  let count = 0;
  for (const method of ['type', 'click', 'select', 'submit']) {
    const act = fake[method].bind(fake);
    fake[method] = (...args: unknown[]) => lanes.run(String(count++ % AT_ONCE), () => act(...args));
  }
}

export async function startBot(
  platform: ChatFake['platform'],
  options: CrowdOptions & Partial<Pick<World, 'charts' | 'workers'>> = {},
) {
  const { speed = 30, charts = false, workers = inlineWorkers() } = options;
  const fake: ChatFake = platform === 'discord' ? createDiscordFake({ speed }) : new FakeSlack({ speed });
  await fake.start();
  takeTurns(fake);
  const errors: string[] = [];
  const quiet = () => {};
  const error = (fields: object, message: string) => void errors.push(`${message} ${JSON.stringify(fields)}`);
  const log = { debug: quiet, info: quiet, warn: quiet, error };
  const clock = new FastClock(Date.now());
  const store = memoryStore();
  const world: World = {
    store,
    log,
    charts,
    clock,
    random: seeded(1),
    workers,
    model: null,
    effort: 0.01,
    throttle: false,
    hosts: [],
  };
  const launch = async () => {
    const started = new Bot(world, [fake.makePort()], COMMANDS);
    await started.start();
    return started;
  };
  let bot = await launch();
  const crowd = new Crowd(fake, { ...options, speed });
  let running = true;
  // Time is counted in ticks, and slows to life's pace near a deadline, so a slow machine times nobody out.
  const ticking = (async () => {
    for (; running; await sleep(TICK_MS)) {
      const until = clock.now() + TICK_MS * ((await isAnyonePressed(bot, crowd)) ? 1 : speed);
      while (clock.step(until));
    }
  })();
  onTestFinished(async () => {
    running = false;
    crowd.stop();
    await ticking;
    await bot.stop();
    await Promise.all([fake.stop(), workers.close()]);
  });
  onTestFailed(() => {
    for (const { user } of crowd.people.filter(({ ending }) => ending === null).slice(0, 6)) {
      const last = fake
        .visibleTo(user)
        .filter(({ privateTo }) => privateTo !== null)
        .slice(-3);
      console.log(`${user.name} was left with:\n${last.map(({ text }) => text).join('\n---\n')}`);
    }
  });
  const tables = async () => {
    const heads = await store.streams.list({ kind: 'table' });
    return Promise.all(heads.map(async ({ id }) => (await readHistory(store, TABLES, id)).state));
  };
  return {
    fake,
    crowd,
    store,
    tables,
    async restart() {
      await bot.stop();
      bot = await launch();
    },
    /** The platform has no complaint, the bot logged no error, and each move that it confirmed is stored, once. */
    async expectClean() {
      expect([...new Set([...fake.violations, ...errors])]).toEqual([]);
      const games = new Map((await tables()).map(({ id, game }) => [id, game]));
      expect(crowd.confirmed.length).toBeGreaterThan(0);
      for (const { userId, table, turn, move } of crowd.confirmed) {
        const [person] = await bot.services.people.find(platform, userId);
        const game = games.get(table);
        const stored = game.decisions.filter((each) => each.turn === turn && each.seat === seatOf(game, person.id));
        expect(stored.map(({ made }) => made)).toMatchObject([{ actor: 'player', move }]);
      }
    },
  };
}
