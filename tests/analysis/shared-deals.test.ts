/** @module-tag slow */
import { describe, expect, it } from 'vitest';
import { bundleOf } from '../../src/analysis/bundle/bundle.js';
import { modeGap } from '../../src/analysis/debrief/outcomes.js';
import { differenceOf } from '../../src/analysis/estimate.js';
import { rowsOf } from '../../src/analysis/rows.js';
import { DEAL_SPREAD, differenceAcrossDeals } from '../../src/analysis/shared-deals.js';
import { needs } from '../needs.js';
import { compareWithR, writeBundle } from './r-agreement.js';
import { simulatedClass } from './simulated-class.js';

const beforeAndAfter = (sharedDeals: boolean) =>
  simulatedClass({ players: 18, preset: 'workshop', appraised: false, sharedDeals });

describe('an interval on shared deals', () => {
  it.each([
    [true, Math.SQRT2 * DEAL_SPREAD],
    [false, 0],
  ])('allows for the luck of two deals that stand on opposite sides (shared: %s)', (shared, added) => {
    const { games } = rowsOf(beforeAndAfter(shared).dataset.tables);
    const plain = differenceOf(
      games,
      (game) => game.scaledSurplus,
      (game) => game.mode === 'all',
    );
    expect(modeGap(games, 'all', 'none').error).toBeCloseTo(Math.hypot(plain.error, added), 9);
  });

  it('does not credit an author with having met the richer deal', () => {
    const rows = rowsOf(beforeAndAfter(true).dataset.tables).seats.map((row, at) => ({
      ...row,
      first: row.game.position === 2 ? at % 6 > 0 : at % 6 === 0,
      value: 100 * row.game.position + (at % 5),
    }));
    const [value, first] = [(row) => row.value, (row) => row.first];
    expect(differenceOf(rows, value, first).interval.low).toBeGreaterThan(0);
    expect(differenceAcrossDeals(rows, value, first).interval.low).toBeLessThan(0);
  });

  it.runIf(needs('r', 'the estimators on shared deals'))('agrees with R’s', () => {
    const { dataset, logs } = beforeAndAfter(true);
    expect(compareWithR(writeBundle(bundleOf(dataset, logs, { classBundle: true }))).disagreements).toEqual([]);
  });
});
