import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const BINARY = resolve(import.meta.dirname, '../../dist/src/cli/main.js');

/** Starts the built binary with no settings but those given, away from the checkout's `.env`. */
export function start(args: string[], settings: Record<string, string | number | undefined> = {}) {
  const given = Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const child = spawn(process.execPath, [BINARY, ...args], {
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, ...Object.fromEntries(given) },
  });
  child.stdin.on('error', () => {});
  onTestFinished(() => void child.kill());
  return child;
}

export async function run(args: string[], input = '', settings: Parameters<typeof start>[1] = {}) {
  const child = start(args, settings);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}
