import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { GENERATED, generateClients } from './prisma-clients.js';
import { hasStamp, publish, withStage } from './staging.js';

const STAMP = join('dist', '.built');
/** The browser's bundle, which the server finds through `#page` in package.json. */
const PAGE = 'page';
const SOURCES = ['src', 'commands', 'prisma/schema.prisma', 'package.json', 'tsconfig.json'];

function newestChange(path: string): number {
  if (!existsSync(path) || path === GENERATED) return 0;
  const stat = statSync(path);
  if (!stat.isDirectory()) return stat.mtimeMs;
  // A folder's own time changes when a file is removed from it.
  return Math.max(stat.mtimeMs, ...readdirSync(path).map((name) => newestChange(join(path, name))));
}

/** Goes by the sources, not by this build's output, so that it never removes what a newer build has just written. */
function prune(folder: string): void {
  for (const entry of readdirSync(join('dist', folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (join('dist', path) === STAMP || path === PAGE) continue;
    if (!existsSync(path.replace(/\.js$/, '.ts'))) rmSync(join('dist', path), { recursive: true, force: true });
    else if (entry.isDirectory()) prune(path);
  }
}

function buildPage(outdir: string): void {
  const entries = ['main.tsx', 'main.css', 'index.html', 'icon.svg'];
  buildSync({
    entryPoints: entries.map((name) => join('src/platforms/web/page', name)),
    outdir,
    bundle: true,
    minify: true,
    format: 'esm',
    loader: { '.html': 'copy', '.svg': 'copy' },
    // The oldest that have <dialog>.
    target: ['chrome100', 'firefox100', 'safari15.4'],
    logLevel: 'warning',
  });
}

function compile(stage: string): void {
  // Standard output belongs to the command that asked for the build. Types are `npm run typecheck`'s job.
  const options = ['-p', 'tsconfig.json', '--noEmit', 'false', '--noCheck', '--outDir', stage];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options], { stdio: ['ignore', 2, 2] });
  chmodSync(join(stage, 'src/cli/main.js'), 0o755);
  buildPage(join(stage, PAGE));
  publish(stage, 'dist');
  prune('');
}

generateClients();

const newest = String(Math.max(...SOURCES.map(newestChange)));
if (!(process.argv.includes('--if-stale') && hasStamp(STAMP, newest))) {
  withStage(compile);
  writeFileSync(STAMP, newest);
}
