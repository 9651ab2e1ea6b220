/** The built binary as a child process, and the fakes that it is pointed at. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { ChatFake } from '../fakes/chat-fake.js';
import { createDiscordFake } from '../fakes/discord/fake.js';
import { FakeSlack } from '../fakes/slack/fake-slack.js';
import { scratchFolder } from '../store/databases.js';

const BINARY = resolve(import.meta.dirname, '../../dist/src/cli/main.js');
export const SPEED = 60;

export async function startFake(platform: ChatFake['platform']): Promise<ChatFake> {
  const fake = platform === 'discord' ? createDiscordFake({ speed: SPEED }) : new FakeSlack({ speed: SPEED });
  await fake.start();
  onTestFinished(() => fake.stop());
  return fake;
}

/** The test's own time limit catches a wait that never ends. */
export async function until(test: () => boolean | Promise<boolean>) {
  let testing = true;
  onTestFinished(() => {
    testing = false;
  });
  while (testing && !(await test())) await sleep(25);
}

/** It sees only these settings, and is killed when the test ends, if not before. */
export function launch(
  args: string[],
  settings: Record<string, string | number>,
  cwd = scratchFolder(),
  program = [BINARY],
) {
  const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));
  const child = spawn(process.execPath, [...program, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr]: string[][] = [[], []];
  createInterface(child.stdout).on('line', (line) => stdout.push(line));
  createInterface(child.stderr).on('line', (line) => stderr.push(line));
  let running = true;
  /** The exit code, or the signal that ended it. */
  const ended = once(child, 'close').then(([code, signal]) => {
    running = false;
    return code ?? signal;
  });
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));

  const lines = () => stderr.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  const logged = async (words: string, times = 1) => {
    const found = () => lines().filter(({ msg }) => msg.includes(words))[times - 1];
    await until(() => !running || found() !== undefined);
    if (found() === undefined) throw new Error(`It ended without logging "${words}":\n${stderr.join('\n')}`);
    return found();
  };
  const get = async (path: string, method = 'GET') => {
    const { port } = await logged('Serving health');
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method });
    return { code: response.status, body: await response.text() };
  };
  return {
    stdout,
    stderr,
    ended,
    stop,
    lines,
    logged,
    get,
    closeLog: () => child.stderr.destroy(),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Errors, and whatever was not written through the log. */
    problems: () => stderr.filter((line) => !line.startsWith('{') || JSON.parse(line).level === 'error'),
    async metric(name: string) {
      const line = (await get('/metrics')).body.split('\n').find((each) => each.startsWith(`${name} `));
      return line === undefined ? undefined : Number(line.slice(name.length));
    },
  };
}

export type Launched = ReturnType<typeof launch>;

export async function startBot(settings: Record<string, string | number>) {
  const bot = launch(['start'], settings);
  await bot.logged('Chiptable is ready');
  return bot;
}
