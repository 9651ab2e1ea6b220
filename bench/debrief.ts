/**
 * How soon a class's debrief is ready after its last turn, what that does to a live game, and how its cost grows.
 * Usage: debrief.ts [PEOPLE]. The people are simulated, and the chat platform is in memory.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMANDS } from '../commands/index.js';
import { systemClock } from '../src/base/clock.js';
import { cryptoRandom } from '../src/base/crypto-random.js';
import { Bot } from '../src/bot/bot.js';
import { gather } from '../src/bot/context/dataset.js';
import type { Sender } from '../src/chat/input.js';
import { PRESETS } from '../src/classroom/presets.js';
import { openLog } from '../src/cli/log.js';
import { MemoryChat } from '../src/rehearsal/memory-chat.js';
import { type Rehearsed, rehearse } from '../src/rehearsal/rehearse.js';
import { openStore } from '../src/store/open-store.js';
import type { Store } from '../src/store/store.js';
import { thoughtsWanted } from '../src/table/thinking.js';
import { threadWorkers } from '../src/workers/pool.js';
import { runTask } from '../src/workers/tasks.js';
import { copyRehearsal } from './copy-rehearsal.js';

const people = Number(process.argv[2] ?? 300);
const log = openLog('error');

function rehearsed(players: number): Promise<Rehearsed> {
  return rehearse({
    protocol: PRESETS.lesson,
    players,
    late: 0,
    dropouts: 0,
    seed: 1,
    commands: COMMANDS,
    log,
    onProgress: () => undefined,
  });
}

/** Copies a class as it would stand if every table had just played its last turn at once, with that turn not yet weighed. */
function copyAtLastTurn(played: Rehearsed, to: Store): Promise<void> {
  const { tables, protocol } = played.classroom;
  const isLast = (id: string): boolean => tables.get(id)?.position === protocol.modes.length;
  return copyRehearsal(played, to, (id, { type, turn }) => !(isLast(id) && type === 'appraised' && turn === 8));
}

function sender(userId: string): Sender {
  return { platform: 'terminal', space: 'rehearsal', userId, name: userId, roles: [] };
}

/** Opens one game after another, and times each from the command to the first move's search being stored. */
async function liveDelays({ services }: Bot, stage: MemoryChat, going: () => boolean): Promise<number[]> {
  const delays: number[] = [];
  while (going()) {
    const player = sender(`live${performance.now()}`);
    const began = performance.now();
    await stage.act(player, { kind: 'typed', text: '/chips play bots=2 mode=advisor' });
    const [head] = await services.store.streams.list({ kind: 'table', ended: false, limit: 1 });
    if (head === undefined) throw new Error('The live game did not open.');
    await services.tables.until(head.id, (table) => thoughtsWanted(table).length === 0, 60_000);
    delays.push(performance.now() - began);
    await services.tables.act(head.id, { kind: 'close', why: 'cancelled' });
    await sleep(300);
  }
  return delays.sort((a, b) => a - b);
}

function summary(delays: readonly number[]): string {
  return `median ${delays[Math.floor(delays.length / 2)]?.toFixed(0)} ms, worst ${delays.at(-1)?.toFixed(0)} ms (n = ${delays.length})`;
}

async function afterLastTurn(played: Rehearsed): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'chiptable-'));
  const [store, workers, stage] = [
    await openStore(`file:${join(folder, 'bench.db')}`),
    threadWorkers(),
    new MemoryChat(),
  ];
  const world = {
    store,
    workers,
    log,
    clock: systemClock,
    random: cryptoRandom,
    model: null,
    effort: 1,
    charts: false,
    throttle: false,
    hosts: [],
  };
  const bot = new Bot(world, [stage], COMMANDS);
  await copyAtLastTurn(played, store);
  await bot.start({ poll: false });
  const until =
    (seconds: number, end = performance.now() + seconds * 1000) =>
    (): boolean =>
      performance.now() < end;
  await liveDelays(bot, stage, until(3));
  const calm = await liveDelays(bot, stage, until(15));

  const began = performance.now();
  let took: number | null = null;
  stage.listen(({ card }) => {
    if (card.files?.some(({ name }) => name === 'debrief.html')) took = performance.now() - began;
  });
  await bot.services.sweep.poll();
  const asked = stage.act(sender('host'), { kind: 'typed', text: '/chips class debrief' });
  const giveUp = until(180);
  const busy = await liveDelays(bot, stage, () => took === null && giveUp());
  await asked;
  console.log(
    `Debrief of ${people} people: ${took === null ? 'never came' : `ready ${(took / 1000).toFixed(1)} s after the last turn`}`,
  );
  console.log(
    `A live game's first search, before: ${summary(calm)}\n                       meanwhile: ${summary(busy)}`,
  );
  await bot.stop();
  await workers.close();
  await store.close();
  rmSync(folder, { recursive: true });
}

/** Processor seconds to read a class and make its debrief, the least of three tries. `times` repeats its games. */
async function cost({ store, classroom, now }: Rehearsed, times: number): Promise<number> {
  const tries: number[] = [];
  for (let attempt = 0; attempt < 3; attempt += 1) {
    const before = process.cpuUsage();
    const copies = await Promise.all(
      Array.from({ length: times }, () =>
        gather(store, { classId: classroom.id, now, simulated: true, withLogs: false }),
      ),
    );
    const tables = copies.flatMap(({ dataset }, copy) =>
      dataset.tables.map((table) => ({
        ...table,
        id: `${table.id}x${copy}`,
        classLink: table.classLink && { ...table.classLink, groupId: `${table.classLink.groupId}x${copy}` },
      })),
    );
    await runTask({
      name: 'debrief',
      input: { classes: copies[0]?.dataset.classes ?? [], tables, simulated: true, madeAt: now },
    });
    const { user, system } = process.cpuUsage(before);
    tries.push((user + system) / 1e6);
  }
  return Math.min(...tries);
}

const played = await rehearsed(people);
await afterLastTurn(played);
const [once, tenfold] = [await cost(played, 1), await cost(played, 10)];
console.log(`${played.classroom.tables.size} games: ${once.toFixed(1)} s of processor time`);
console.log(`Ten times as many: ${tenfold.toFixed(1)} s, or ${(tenfold / once).toFixed(1)} times`);
console.log(`Load average ${loadavg()[0]?.toFixed(1)}`);
