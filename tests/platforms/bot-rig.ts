/** The whole bot in this process, on a real SDK and its fake, with a clock that runs as fast as the fake's quotas. */
import { expect, onTestFinished } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { seeded } from '../../src/game/random.js';
import { TABLES } from '../../src/runtime/aggregates.js';
import type { Clock } from '../../src/runtime/clock.js';
import { readHistory } from '../../src/runtime/history.js';
import { Runtime } from '../../src/runtime/runtime.js';
import type { World } from '../../src/runtime/services.js';
import { inlineWorkers } from '../../src/runtime/workers.js';
import { memoryStore } from '../../src/store/memory-store.js';
import { seatOf } from '../../src/table/state.js';
import type { ChatFake } from '../fakes/chat-fake.js';
import { Crowd, type CrowdOptions } from '../fakes/crowd.js';
import { createDiscordFake } from '../fakes/discord/fake.js';
import { FakeSlack } from '../fakes/slack/fake-slack.js';

export const PLATFORMS = ['discord', 'slack'] as const;

export function scaledClock(speed: number): Clock {
  const began = Date.now();
  const now = () => Math.floor(began + (Date.now() - began) * speed);
  return {
    now,
    at(time, callback) {
      const timer = setTimeout(callback, Math.max(0, time - now()) / speed + 2);
      return () => clearTimeout(timer);
    },
  };
}

export async function startBot(
  platform: ChatFake['platform'],
  options: CrowdOptions & Partial<Pick<World, 'charts'>> = {},
) {
  const { speed = 30, charts = false } = options;
  const fake: ChatFake = platform === 'discord' ? createDiscordFake({ speed }) : new FakeSlack({ speed });
  await fake.start();
  const errors: string[] = [];
  const quiet = (fields, message) => void (process.env.CHATTY && console.log(message, JSON.stringify(fields)));
  const log = {
    debug: quiet,
    info: quiet,
    warn: quiet,
    error: (fields, message) => void errors.push(`${message} ${JSON.stringify(fields)}`),
  };
  const store = memoryStore();
  const world: World = {
    ...{ store, log, charts, clock: scaledClock(speed), random: seeded(1), workers: inlineWorkers() },
    ...{ model: null, effort: 0.01, throttle: false, hosts: [] },
  };
  const launch = async () => {
    const started = new Runtime(world, [fake.makePort()], COMMANDS);
    await started.start();
    return started;
  };
  let runtime = await launch();
  const crowd = new Crowd(fake, { ...options, speed });
  onTestFinished(async () => {
    crowd.stop();
    await runtime.stop();
    await fake.stop();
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
      await runtime.stop();
      runtime = await launch();
    },
    /** The platform has no complaint, the bot logged no error, and each move that it confirmed is stored, once. */
    async expectClean() {
      expect(fake.violations).toEqual([]);
      expect(errors).toEqual([]);
      const games = new Map((await tables()).map(({ id, game }) => [id, game]));
      expect(crowd.confirmed.length).toBeGreaterThan(0);
      for (const { userId, table, turn, move } of crowd.confirmed) {
        const [person] = await runtime.services.people.find(platform, userId);
        const game = games.get(table);
        const stored = game.decisions.filter((each) => each.turn === turn && each.seat === seatOf(game, person.id));
        expect(stored.map(({ made }) => made)).toMatchObject([{ actor: 'player', move }]);
      }
    },
  };
}
