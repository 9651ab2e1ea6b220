import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');
/** A process that lives for a second or two gains nothing from the optimising compilers, or from helper threads. */
const NODE_FLAGS = ['--no-opt', '--liftoff-only', '--wasm-lazy-validation', '--single-threaded-gc'];
/** The SDKs are CommonJS, and expect these. */
const PRELUDE = `import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url); const __dirname = '.';`;

/** Bundles quick-bot.ts, since finding and loading modules is much of a start's cost. Gives Node's arguments. */
export async function buildQuickBot() {
  mkdirSync(join(ROOT, '.build'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, '.build', 'quick-bot-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  // Three folders below the root, as in dist/, which is how the store finds its migrations.
  const outdir = join(folder, 'bot');
  await build({
    entryPoints: [join(import.meta.dirname, 'quick-bot.ts')],
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    minifyWhitespace: true,
    external: [
      'libsql',
      'jsonc-parser',
      'piscina',
      '@resvg/resvg-js',
      'zlib-sync',
      'pg-native',
      '@google/genai',
      'openai',
    ],
    banner: { js: PRELUDE },
    logLevel: 'error',
  });
  return [...NODE_FLAGS, join(outdir, 'quick-bot.js')];
}
