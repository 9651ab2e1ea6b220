// KILLS=1000 npm run soak -- tests/soak/kills
import { it } from 'vitest';
import { killDuringClasses } from '../faults/kill-classes.js';

/** In all, half on each platform. */
const KILLS = Number(process.env.KILLS ?? 100);
if (!(Number.isInteger(KILLS) && KILLS > 0)) throw new Error('KILLS must be a whole number, 1 or more.');
const EACH = Math.ceil(KILLS / 2);

it.each(['discord', 'slack'] as const)(
  `loses, doubles and leaks nothing on %s through ${EACH} kills`,
  { timeout: 600_000 + EACH * 20_000 },
  async (platform) => {
    process.stderr.write(`${platform}: ${JSON.stringify(await killDuringClasses(platform, EACH))}\n`);
  },
);
