import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';

const MAIN = resolve('dist/src/cli/main.js');

/** Runs the built binary in a folder, with none of this machine's settings. */
export function chiptable(folder: string, args: string[], { input = '' as string | Buffer, env = {} } = {}) {
  return spawnSync(process.execPath, [MAIN, ...args], {
    cwd: folder,
    input,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, ...env },
  });
}

export function sheet(folder: string, name: string): Record<string, string>[] {
  return parse(readFileSync(join(folder, name)), { columns: true, bom: true });
}
