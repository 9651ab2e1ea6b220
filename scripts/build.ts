import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATED, generateClients } from './prisma-clients.js';
import { hasStamp, publish, withStage } from './staging.js';

const STAMP = 'dist/.built';
const SOURCES = ['src', 'commands', 'prisma/schema.prisma', 'package.json', 'tsconfig.json'];

function newestChange(path: string): number {
  if (!existsSync(path) || path === GENERATED) return 0;
  const stat = statSync(path);
  if (!stat.isDirectory()) return stat.mtimeMs;
  return Math.max(0, ...readdirSync(path).map((name) => newestChange(join(path, name))));
}

function compile(stage: string): void {
  // Standard output belongs to the command that asked for the build. Types are `npm run typecheck`'s job.
  const options = ['-p', 'tsconfig.json', '--noEmit', 'false', '--noCheck', '--outDir', stage];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options], { stdio: ['ignore', 2, 2] });
  chmodSync(join(stage, 'src/cli/main.js'), 0o755);
  publish(stage, 'dist');
}

generateClients();

const newest = String(Math.max(...SOURCES.map(newestChange)));
if (!(process.argv.includes('--if-stale') && hasStamp(STAMP, newest))) {
  withStage(compile);
  writeFileSync(STAMP, newest);
}
