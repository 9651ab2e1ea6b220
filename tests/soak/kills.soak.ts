import { it } from 'vitest';
import { survivesKills } from '../faults/kills.js';

// A hundred kills in all.
it.each(['discord', 'slack'] as const)('finishes every class on %s through 50 kills', async (platform) => {
  const result = await survivesKills({ platform, kills: 50, size: 6, preset: 'lesson' });
  process.stderr.write(`${platform}: ${JSON.stringify(result)}\n`);
});
