import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

const ROOT = import.meta.dirname;

/**
 * Tests import `src/`, and get its build in `dist/`, which Node loads once for each worker. Left to itself, Vitest would
 * transform and load hundreds of modules again for every file, and put a getter before every import in the planner's loops.
 */
const builtCode: Plugin = {
  name: 'built-code',
  enforce: 'pre',
  resolveId(source, importer) {
    if (importer === undefined || !source.startsWith('.')) return null;
    const path = relative(ROOT, resolve(dirname(importer), source));
    return /^(src|commands)[\\/]/.test(path) ? join(ROOT, 'dist', path) : null;
  },
};

export default defineConfig({
  plugins: [builtCode],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/build.ts',
    setupFiles: 'tests/setup.ts',
    server: { deps: { external: [/\/dist\/(src|commands)\//] } },
    isolate: false,
    tags: [{ name: 'slow', description: 'Takes seconds. `npm test` leaves it to `.ci/run` and the soak.' }],
    // A change to the sources needs a new build, and so a new run.
    watch: false,
    // These only catch a hang. No test asserts on speed.
    testTimeout: 180_000,
    hookTimeout: 120_000,
    // One more than two cores, since some tests wait in real time for a socket or a process.
    maxWorkers: 3,
  },
});
