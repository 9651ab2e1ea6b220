import { expect, it } from 'vitest';
import { gamePool, plantedStudies } from '../analysis/planted-studies.js';

const pool = gamePool(1000);
const designs = [81, 16, 6].flatMap((trios) =>
  [true, false].flatMap((arm) => [true, false].map((planted) => ({ trios, arm, planted, studies: 1000 }))),
);

it.each(designs)(
  'covers the truth 92 to 98% of the time with $trios trios (no-AI arm: $arm, effect: $planted)',
  (design) => {
    const results = plantedStudies(pool, design, designs.indexOf(design));
    const figures = results.map(
      ({ name, coverage, bias }) => `${name} ${(coverage * 100).toFixed(1)}% (bias ${bias.toFixed(2)})`,
    );
    process.stderr.write(`${JSON.stringify(design)}: ${figures.join(', ')}\n`);
    for (const { name, coverage, bias } of results) {
      expect.soft(coverage, name).toBeGreaterThanOrEqual(0.92);
      expect.soft(coverage, name).toBeLessThanOrEqual(0.98);
      expect.soft(Math.abs(bias), name).toBeLessThan(0.15);
    }
  },
  1_800_000,
);
