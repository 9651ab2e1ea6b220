import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');

/** Runs other-process.ts. It is killed when the test ends, if not before. */
export function otherProcess(role: 'write' | 'lock' | 'open', ...args: string[]) {
  const command = ['--expose-gc', '--import', 'tsx', 'tests/store/other-process.ts', role, ...args];
  const child = spawn(process.execPath, command, { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines: string[] = [];
  const reader = createInterface(child.stdout).on('line', (line) => lines.push(line));
  const ended = once(child, 'close');
  const kill = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  onTestFinished(kill);
  return {
    lines,
    kill,
    go: () => child.stdin.write('\n'),
    async printed(count: number) {
      while (lines.length < count) {
        const died = await Promise.race([once(reader, 'line').then(() => false), ended.then(() => true)]);
        if (died && lines.length < count) throw new Error(`The process ended after printing: ${lines.join(', ')}`);
      }
    },
  };
}

/** Runs the built binary, in a folder with no `.env`. */
export function chiptable(cwd: string, databaseUrl: string, ...args: string[]) {
  const options = { cwd, env: { DATABASE_URL: databaseUrl }, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [resolve(ROOT, 'dist/src/cli/main.js'), ...args], options);
}
