import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../src/analysis/bundle/summary.js';
import { ratioOf } from '../../src/analysis/estimate.js';
import { rowsOf } from '../../src/analysis/rows.js';
import { gamePool, plantedStudies } from './planted-studies.js';
import { type ClassPlan, simulatedClass } from './simulated-class.js';

function summarised(plan: ClassPlan) {
  const { dataset } = simulatedClass({ appraised: false, ...plan });
  const rows = rowsOf(dataset.tables);
  const summary = summaryOf(dataset, rows);
  const mean = (mode: string) => summary.modes[mode].scaledSurplus.estimate;
  return { summary, rows, mean, caveats: summary.caveats.map(({ kind }) => kind) };
}

describe('over repeated studies', { tags: 'slow' }, () => {
  const pool = gamePool(150);

  it.each([
    { arm: true, planted: true },
    { arm: false, planted: false },
  ])('the estimates centre on the truth and cover it 92 to 98% of the time (%o)', (design) => {
    for (const { name, coverage, bias } of plantedStudies(pool, { ...design, trios: 16, studies: 500 }, 1)) {
      expect.soft(coverage, name).toBeGreaterThanOrEqual(0.92);
      expect.soft(coverage, name).toBeLessThanOrEqual(0.98);
      expect.soft(Math.abs(bias), name).toBeLessThan(0.2);
    }
  });
});

it('measures against the published base where there is no game without AI, and says so', () => {
  const { summary, rows, mean, caveats } = summarised({ players: 36, preset: 'study' });
  expect(summary.baseline).toBe('published');
  expect(caveats).toEqual(['simulated', 'publishedBase']);
  const { group, groupAdjusted, uptake, scaledSurplus } = summary.modes.delegate;
  expect(group.estimate).toBeCloseTo(mean('delegate') - 0.537, 9);
  expect(group.error).toBeCloseTo(Math.hypot(scaledSurplus.error, 0.024), 9);
  expect(groupAdjusted.estimate).toBeCloseTo(group.estimate / uptake.estimate, 9);
  // The published mean's error is divided by the uptake too.
  const seats = rows.seats.filter(({ game }) => game.mode === 'delegate' && game.scaledSurplus !== null);
  const own = ratioOf(
    seats,
    ({ scaledGain }) => 3 * scaledGain - 0.537,
    ({ helpedOnOffer }) => Number(helpedOnOffer),
  );
  expect(uptake.estimate).toBeLessThan(0.95);
  expect(groupAdjusted.error).toBeCloseTo(Math.hypot(own.error, 0.024 / uptake.estimate), 9);
});

it('measures a workshop against its own first game, and warns that this is before and after', () => {
  const { summary, mean, caveats } = summarised({ players: 12, preset: 'workshop' });
  expect(summary).toMatchObject({ baseline: 'no_ai_arm', publishedBase: null });
  expect(summary.modes.all.group.estimate).toBeCloseTo(mean('all') - mean('none'), 9);
  expect(caveats).toEqual(['simulated', 'fixedOrder', 'fewGroups']);
});

it('leaves bots and early ends out of the effects, keeps stand-ins in, and counts every game', () => {
  const { summary, caveats } = summarised({ players: 13, earlyEnds: 2, standIns: 1 });
  expect(summary).toMatchObject({ games: 15, analysedGames: 11 });
  expect(
    Object.values(summary.modes)
      .map(({ games }) => games)
      .reduce((a, b) => a + b),
  ).toBe(15);
  expect(caveats).toEqual(expect.arrayContaining(['cutShort', 'standIns', 'unaskedAdvice']));
});

it('warns of regrouping, and of an order that one table cannot balance', () => {
  expect(summarised({ players: 18, protocol: { regroup: true } }).caveats).toContain('regrouped');
  expect(summarised({ players: 3 }).caveats).toContain('unevenOrder');
});

it('gives no adjusted effect when nobody used the AI, and then spillover is the whole effect', () => {
  const { individual, individualAdjusted, spillover } = summarised({ players: 9, useOfAi: 0 }).summary.modes.delegate;
  expect(individualAdjusted.estimate).toBeNull();
  expect(spillover.estimate).toBeCloseTo(individual.estimate, 9);
});
