import { expect, it } from 'vitest';
import { armsPool, plantedArms } from '../analysis/study/planted-arms.js';

const pool = armsPool(500);
const designs = [80, 16].flatMap((trios) =>
  [true, false].flatMap((planted) => [true, false].map((dropouts) => ({ trios, planted, dropouts, studies: 1000 }))),
);

it.each(designs)(
  'covers a difference between arms 92 to 98% of the time with $trios trios (effect: $planted, dropouts: $dropouts)',
  (design) => {
    const results = plantedArms(pool, design, designs.indexOf(design));
    process.stderr.write(`${JSON.stringify({ ...design, results })}\n`);
    for (const { name, coverage, bias } of results) {
      expect.soft(coverage, name).toBeGreaterThanOrEqual(0.92);
      expect.soft(coverage, name).toBeLessThanOrEqual(0.98);
      expect.soft(Math.abs(bias), name).toBeLessThan(0.15);
    }
  },
  1_800_000,
);
