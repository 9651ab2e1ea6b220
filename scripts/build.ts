import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'dist/.built';
const SOURCES = ['src', 'commands', 'prisma/schema.prisma', 'package.json', 'tsconfig.json'];

function newestChange(path: string): number {
  if (!existsSync(path) || path === join('src', 'store', 'generated')) return 0;
  const stat = statSync(path);
  if (!stat.isDirectory()) return stat.mtimeMs;
  return Math.max(0, ...readdirSync(path).map((name) => newestChange(join(path, name))));
}

const newest = String(Math.max(...SOURCES.map(newestChange)));
const fresh = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === newest;

if (!(fresh && process.argv.includes('--if-stale'))) {
  // Standard output belongs to the command that asked for the build. Types are `npm run typecheck`'s job.
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.json', '--noEmit', 'false', '--noCheck'];
  execFileSync(process.execPath, tsc, { stdio: ['ignore', 2, 2] });
  chmodSync('dist/src/cli/main.js', 0o755);
  writeFileSync(STAMP, newest);
}
