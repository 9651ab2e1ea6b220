/** `chiptable start` in a child process, on SQLite, connected to a fake that this process serves. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { SECOND } from '../src/base/time.js';
import { TABLES } from '../src/bot/context/aggregates.js';
import { readHistory } from '../src/engine/history.js';
import { openStore } from '../src/store/open-store.js';
import type { Store } from '../src/store/store.js';
import type { Table } from '../src/table/state.js';
import type { ChatFake, FakeOptions } from '../tests/fakes/chat-fake.js';
import { createDiscordFake } from '../tests/fakes/discord/fake.js';
import { FakeSlack } from '../tests/fakes/slack/fake-slack.js';
import { ServedTabs } from '../tests/fakes/web/served.js';

export type Platform = ChatFake['platform'];
export type Figures = Record<string, unknown>;

const BINARY = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
const FAKES: Readonly<Record<Platform | 'web', (options: FakeOptions) => ChatFake>> = {
  discord: createDiscordFake,
  slack: (options) => new FakeSlack(options),
  web: () => new ServedTabs(0) as unknown as ChatFake,
};
const children = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
});
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

export function quantile(values: readonly number[], share: number): number {
  return rounded(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN, 1);
}

export function rounded(value: number, places = 2): number {
  return Number(value.toFixed(places));
}

export interface Bot {
  readonly fake: ChatFake;
  readonly databaseUrl: string;
  /** What it logged as a warning or an error. */
  readonly complaints: readonly string[];
  /** Resident now, or at its peak. These two read /proc, so need Linux. */
  megabytes(which: 'VmRSS' | 'VmHWM'): number;
  cpuSeconds(threads: 'main' | 'all'): number;
  stop(): Promise<void>;
}

/** The child gets no settings but these, and runs in an empty folder, so it cannot find a real token. */
export async function startBot(
  platform: Platform | 'web',
  speed: number,
  settings = {},
  args = [BINARY, 'start'],
): Promise<Bot> {
  const fake = FAKES[platform]({ speed });
  await fake.start();
  const cwd = mkdtempSync(join(tmpdir(), 'chiptable-load-'));
  const databaseUrl = `file:${join(cwd, 'load.db')}`;
  const env = { ...fake.settings(), ...settings, DATABASE_URL: databaseUrl, LOG_LEVEL: 'warn' };
  const flags = process.env.BOT_NODE_FLAGS?.split(' ') ?? [];
  const child = spawn(process.execPath, [...flags, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  children.add(child);
  const complaints: string[] = [];
  for (const output of [child.stdout, child.stderr]) output.on('data', (text) => complaints.push(String(text)));
  const died = (): never => {
    throw new Error(`The bot has died.\n${complaints.slice(-5).join('')}`);
  };
  child.on('exit', died);
  while (!fake.isConnected()) await sleep(100);
  await sleep(2000);
  return {
    fake,
    databaseUrl,
    complaints,
    megabytes(which) {
      const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
      return Math.round((Number(new RegExp(`${which}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6);
    },
    cpuSeconds(threads) {
      const stat = readFileSync(`/proc/${child.pid}/${threads === 'main' ? `task/${child.pid}/` : ''}stat`, 'utf8');
      const [user, system] = stat.split(') ')[1].split(' ').slice(11, 13);
      return (Number(user) + Number(system)) / 100;
    },
    async stop() {
      child.off('exit', died).kill('SIGTERM');
      await once(child, 'exit');
      children.delete(child);
      await fake.stop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

export async function withStore<T>(bot: Bot, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(bot.databaseUrl);
  return use(store).finally(() => store.close());
}

export async function classTables(store: Store): Promise<Table[]> {
  const tables: Table[] = [];
  for (const { id, classId } of await store.streams.list({ kind: 'table' })) {
    if (classId !== null) tables.push((await readHistory(store, TABLES, id)).state);
  }
  return tables;
}

/** Anything here spoils the run. */
export function trouble({ fake, complaints }: Bot): Figures {
  const count = (lines: readonly string[]): string | number => lines.length && `${lines.length}, such as ${lines[0]}`;
  return { violations: count(fake.violations), 'warnings logged': count(complaints) };
}

/** The most calls of each route in any one minute, and the main thread's busiest. Set against the limits, they show which binds. */
export function watchPeaks(bot: Bot, speed: number): () => Figures {
  const samples: Map<string, number>[] = [];
  const peaks = new Map<string, number>();
  const timer = setInterval(
    () => {
      const now = new Map([...bot.fake.calls, ['main thread, CPU s', bot.cpuSeconds('main')]]);
      const before = samples.length < 12 ? undefined : samples.shift();
      samples.push(now);
      for (const [name, total] of now)
        peaks.set(name, Math.max(peaks.get(name) ?? 0, total - (before?.get(name) ?? 0)));
    },
    (5 * SECOND) / speed,
  );
  return () => {
    clearInterval(timer);
    return { 'busiest minute': Object.fromEntries([...peaks].map(([name, most]) => [name, Math.round(most)])) };
  };
}
