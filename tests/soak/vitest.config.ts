import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.js';

/** The usual tests at their full size, and the checks that are too long to be among them. */
export default defineConfig({
  ...usual,
  test: {
    ...usual.test,
    include: ['tests/**/*.test.ts', 'tests/soak/*.soak.ts'],
    env: { FULL_SIZE: '1' },
    testTimeout: 3_600_000,
    hookTimeout: 600_000,
    maxWorkers: 1,
  },
});
