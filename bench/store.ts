// npx tsx bench/store.ts [the URLs of two empty databases]
// Times the store when empty and with 10,000 finished games, then under the writes of a large class.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { backUp } from '../src/store/backup.js';
import { openDatabase, openStore, storeOn } from '../src/store/open-store.js';
import type { Store } from '../src/store/store.js';

const GAMES = 10_000;
const TABLES = 100;
const WHERE = { kind: 'table', platform: 'slack', space: 'T1' } as const;
const TEXT = 'x'.repeat(150);

const folder = mkdtempSync(join(tmpdir(), 'chiptable-bench-'));
const url = process.argv[2] ?? `file:${join(folder, 'bench.db')}`;
const database = await openDatabase(url);
const store = storeOn(database);
const emptyStore = await openStore(process.argv[3] ?? `file:${join(folder, 'empty.db')}`);
for (const { streams } of [store, emptyStore]) {
  if ((await streams.list({ limit: 1 })).length > 0) throw new Error('The benchmark needs empty databases.');
}
const versions = new Map([store, emptyStore].map((one) => [one, new Map<string, number>()]));

type Call = (on: Store, id: string) => Promise<unknown>;

const append: Call = async (on, id) => {
  const expectedVersion = versions.get(on)?.get(id) ?? 0;
  const change = { ...WHERE, id, classId: 'live', expectedVersion, at: Date.now(), endedAt: null };
  const events = [{ type: 'moved', text: TEXT }];
  const result = await on.streams.append({ ...change, events, newMembers: expectedVersion === 0 ? [id] : [] });
  if (result !== 'stored') throw new Error(`The append to ${id} was not stored.`);
  versions.get(on)?.set(id, expectedVersion + 1);
};
const settle: Call = (on, id) => on.streams.settle(id, versions.get(on)?.get(id) ?? 0, null);
const saveReceipt: Call = (on, id) => on.receipts.save({ streamId: id, key: 'board', body: TEXT });

const CALLS: Readonly<Record<string, Call>> = {
  append,
  settle,
  load: (on, id) => on.streams.load(id),
  due: (on) => on.streams.due(Date.now(), ['slack']),
  'list by member': (on, id) => on.streams.list({ ...WHERE, members: [id], ended: false }),
  'list by class': (on) => on.streams.list({ ...WHERE, classId: 'live' }),
  countSince: (on) => on.modelCalls.countSince(Date.now() - 86_400_000),
};

function quantile(values: readonly number[], share: number): number {
  return Number((values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN).toFixed(2));
}

async function timed(call: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/** The two databases take turns, so that the machine's other work falls on both alike. */
async function medianMs(call: Call): Promise<Record<string, number>> {
  const [empty, full]: [number[], number[]] = [[], []];
  for (let index = 0; index < 1000; index++) {
    const id = `live-${index % TABLES}`;
    const turns = [[emptyStore, empty] as const, [store, full] as const];
    for (const [on, times] of index % 2 ? turns : turns.reverse()) times.push(await timed(() => call(on, id)));
  }
  return { 'empty, ms': quantile(empty, 0.5), '10,000 games, ms': quantile(full, 0.5) };
}

/** Each game has 100 events, 3 members, 20 receipts, 3 notes and 10 model calls. */
async function addFinishedGames(): Promise<void> {
  const upTo = (count: number): string =>
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  const perGame = (table: string, count: number, values: string): string =>
    `${upTo(count)} INSERT INTO "${table}" SELECT "id", ${values} FROM "Stream" CROSS JOIN n WHERE "endedAt" = 1`;
  const statements = [
    `${upTo(GAMES)} INSERT INTO "Stream" SELECT 'old-' || i, 'table', 'slack', 'T1', 'class-' || (i / 100), 100, 100, NULL, NULL, i, 1 FROM n`,
    perGame('Event', 100, `i, 'moved', 1, '${TEXT}', 0`),
    perGame('Member', 3, `"id" || ':' || i`),
    perGame('Receipt', 20, `'card:' || i, '${TEXT}'`),
    perGame('Note', 3, `'note:' || i, "id" || ':' || i, '${TEXT}'`),
    perGame('ModelCall', 10, `'call-' || i, 1, 0, 0, 'move', 'model', 'ok', 1, 1, 1, '${TEXT}', NULL`),
  ];
  for (const sql of statements) await database.write((tables) => tables.$executeRawUnsafe(sql));
  // The server would gather these by itself as the games were played.
  if (!url.startsWith('file:')) await database.write((tables) => tables.$executeRawUnsafe('ANALYZE'));
}

/** Every table writes in turn, with a pause of about `pauseMs` after each write. */
async function classAtWork(pauseMs: number): Promise<Record<string, number>> {
  const [times, delay, seconds] = [[] as number[], monitorEventLoopDelay({ resolution: 1 }), 8];
  const endAt = performance.now() + seconds * 1000;
  delay.enable();
  const play = async (id: string): Promise<void> => {
    while (performance.now() < endAt) {
      for (const write of [append, saveReceipt, settle]) {
        if (pauseMs > 0) await sleep(Math.random() * 2 * pauseMs);
        if (performance.now() < endAt) times.push(await timed(() => write(store, id)));
      }
    }
  };
  await Promise.all(Array.from({ length: TABLES }, (_, index) => play(`live-${index}`)));
  delay.disable();
  return {
    'writes a second': Math.round(times.length / seconds),
    'write p99, ms': quantile(times, 0.99),
    'event loop p99, ms': Number((delay.percentile(99) / 1e6).toFixed(1)),
  };
}

try {
  await addFinishedGames();
  const medians: Record<string, Record<string, number>> = {};
  for (const [name, call] of Object.entries(CALLS)) medians[name] = await medianMs(call);
  console.table(medians);
  console.table({ 'a class of 300': await classAtWork((TABLES / 150) * 1000), 'flat out': await classAtWork(0) });
  console.log(`Erasing a person: ${Math.round(await timed(() => store.people.erase('old-7:1')))} ms`);
  if (url.startsWith('file:'))
    console.log(`A backup: ${Math.round(await timed(() => backUp(url, join(folder, 'backup.db'))))} ms`);
} finally {
  await Promise.all([store.close(), emptyStore.close()]);
  rmSync(folder, { recursive: true, force: true });
}
