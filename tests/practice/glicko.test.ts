import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NEW_RATING, rated } from '../../src/practice/glicko.js';

const rating = (value: number, deviation: number) => ({ ...NEW_RATING, value, deviation });

it('gives the figures of Glickman’s worked example', () => {
  const results = [
    { opponent: rating(1400, 30), won: true },
    { opponent: rating(1550, 100), won: false },
    { opponent: rating(1700, 300), won: false },
  ];
  expect(rated(rating(1500, 200), results)).toEqual({
    value: expect.closeTo(1464.06, 1),
    deviation: expect.closeTo(151.52, 1),
    volatility: expect.closeTo(0.059996, 5),
  });
});

it('rises with a win and falls with a loss, however uneven the match', () => {
  const any = fc
    .tuple(fc.integer({ min: 0, max: 3500 }), fc.integer({ min: 30, max: 350 }))
    .map((pair) => rating(...pair));
  const property = fc.property(any, any, fc.boolean(), (own, opponent, won) => {
    const { value, volatility } = rated(own, [{ opponent, won }]);
    expect(Math.sign(value - own.value)).toBe(won ? 1 : -1);
    expect(volatility).toBeCloseTo(own.volatility, 3);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
