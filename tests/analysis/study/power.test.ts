import { describe, expect, it } from 'vitest';
import { designOf } from '../../../src/analysis/power/design.js';
import { powerCurve, triosFor } from '../../../src/analysis/power/simulate.js';
import { pilotSpread } from '../../../src/analysis/power/spread.js';
import { normal, seeded } from '../../../src/base/random.js';
import { PRESETS } from '../../../src/classroom/presets.js';

const ARMS = [{ name: 'a' }, { name: 'b' }];
const read = (changes: object) => designOf({ ...PRESETS.study, ...changes });
const primary = (measure: string, games = 'all') => ({ primaryOutcome: { measure, games } });

it.each([
  [{ modes: ['coach', 'delegate', 'chosen'] }, { compares: 'modes', tests: 1 }],
  [{}, { compares: 'modes', tests: 3, games: [1, 1] }],
  [{ modes: ['none', 'none', 'coach', 'delegate'] }, { compares: 'modeWithNone', tests: 2, games: [2, 1] }],
  [{ arms: ARMS }, { compares: 'arms', tests: 2, games: [3, 3], block: 2 }],
  [
    {
      arms: [
        { name: 'a', modes: ['none', 'none', 'none'] },
        { name: 'b', colors: 2 },
      ],
    },
    { tests: 1, colors: 2 },
  ],
  [
    { arms: [...ARMS, { name: 'c' }], ...primary('surplus', 'last') },
    { tests: 2, games: [1, 1], block: 3 },
  ],
  [
    { arms: ARMS, modes: ['coach', 'coach', 'none'], ...primary('uptake') },
    { tests: 1, games: [2, 2] },
  ],
])('sizes the test that the bundle would make for %j', (changes, design) => {
  expect(read(changes)).toMatchObject({ design });
});

it('refuses a protocol with nothing to compare', () => {
  expect(read({ modes: ['coach', 'coach'] })).toEqual({ problem: expect.stringContaining('compares nothing') });
  expect(read({ arms: ARMS, modes: ['none'], ...primary('uptake') })).toHaveProperty('problem');
});

describe('the simulation', () => {
  // Each `trios` is from R's power.t.test, rounded up.
  it.each([
    { changes: { arms: ARMS, ...primary('surplus', 'last') }, effect: 0.16, correlation: 0.3, trios: 26 },
    { changes: { arms: ARMS, ...primary('surplus') }, effect: -0.16, correlation: 0.25, trios: 14 },
    { changes: {}, effect: 0.16, correlation: 0.5, trios: 20 },
  ])('agrees with the t test’s exact power to a trio: %j', ({ changes, effect, correlation, trios }) => {
    const curve = powerCurve({ ...read(changes), effect, spread: { deviation: 0.2, correlation } }, seeded(1));
    expect(Math.abs(triosFor(curve, 0.8) - trios)).toBeLessThanOrEqual(1);
  });
});

it('recovers a pilot’s spread, and does not count its effects as noise', () => {
  const random = seeded(1);
  const games = Array.from({ length: 2000 }, (_, trio) => {
    const skill = 0.1 * normal(random);
    return [0, 1, 2].map((mode) => ({ trio: `${trio}`, cell: `${mode}`, value: mode + skill + 0.2 * normal(random) }));
  }).flat();
  const { deviation, correlation } = pilotSpread(games);
  expect(deviation).toBeCloseTo(Math.hypot(0.1, 0.2), 2);
  expect(correlation).toBeCloseTo(0.2, 1);
  expect(pilotSpread(games.slice(0, 27))).toBeNull();
  expect(pilotSpread(games.filter(({ cell }) => cell === '0')).correlation).toBeNull();
});
