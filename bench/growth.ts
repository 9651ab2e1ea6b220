/**
 * Whether cost grows faster than a class does: `npx tsx bench/growth.ts [SMALL LARGE]`.
 * It counts processor time, so other work on the machine matters little.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMANDS } from '../commands/index.js';
import { FastClock } from '../src/base/clock.js';
import { seeded } from '../src/base/random.js';
import { Bot } from '../src/bot/bot.js';
import { PRESETS } from '../src/classroom/presets.js';
import { MemoryChat } from '../src/rehearsal/memory-chat.js';
import { type Rehearsed, rehearse } from '../src/rehearsal/rehearse.js';
import { openStore } from '../src/store/open-store.js';
import { inlineWorkers } from '../src/workers/pool.js';
import { copyRehearsal } from './copy-rehearsal.js';

const ASKED = 200;
const quiet = (): void => {};
const log = { debug: quiet, info: quiet, warn: quiet, error: console.error };

async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A new bot, on SQLite, answers students of the ended class. The first of them has the class read from the store. */
async function statusMs(played: Rehearsed, players: number): Promise<{ first: number; later: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'chiptable-'));
  const [store, chat, { now }] = [await openStore(`file:${join(folder, 'bench.db')}`), new MemoryChat(), played];
  await copyRehearsal(played, store);
  const world = { store, log, clock: new FastClock(now), random: seeded(1), workers: inlineWorkers(), model: null };
  const bot = new Bot({ ...world, effort: 1, charts: false, throttle: false, hosts: [] }, [chat], COMMANDS);
  await bot.start({ poll: false });
  const ask = async (times: number): Promise<void> => {
    for (let index = 0; index < times; index += 1) {
      const number = (index % players) + 1;
      const sender = { space: 'rehearsal', userId: `student${number}`, name: `Simulated ${number}`, roles: [] };
      await chat.act({ ...sender, platform: 'terminal' }, { kind: 'typed', text: '/chips status' });
      await bot.idle();
    }
  };
  const first = await cpuMs(() => ask(1));
  await ask(ASKED);
  const later = (await cpuMs(() => ask(ASKED))) / ASKED;
  await bot.stop();
  await store.close();
  rmSync(folder, { recursive: true });
  return { first, later };
}

async function measure(players: number): Promise<{ lesson: number; status: number }> {
  const plan = { protocol: PRESETS.lesson, players, late: 0, dropouts: 0, seed: 1, commands: COMMANDS, log };
  const rehearsed: Rehearsed[] = [];
  const lesson = await cpuMs(async () => rehearsed.push(await rehearse({ ...plan, onProgress: quiet })));
  const { first, later } = await statusMs(rehearsed[0], players);
  const figures = `lesson ${(lesson / 1000).toFixed(1)} s, /chips status ${later.toFixed(2)} ms`;
  console.log(`${players} people: ${figures} (the first after a restart ${first.toFixed(0)} ms)`);
  return { lesson, status: later };
}

const [few = 99, many = 990] = process.argv.slice(2).map(Number);
const [small, large] = [await measure(few), await measure(many)];
console.log(`lesson, large over small: ${(large.lesson / small.lesson).toFixed(1)}`);
console.log(`/chips status, large over small: ${(large.status / small.status).toFixed(1)}`);
