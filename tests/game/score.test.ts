import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { amountOf, colorsOf, worthOf } from '../../src/game/chips.js';
import { type Deal, dealValues } from '../../src/game/deal.js';
import { optimumOf } from '../../src/game/optimum.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { scoreGame } from '../../src/game/score.js';
import { othersOf, SEATS } from '../../src/game/seat.js';

function twoColors(...reds: [number, number, number]) {
  return reds.map((red) => ({ green: 50, red })) as unknown as Deal;
}

/** The dual bound: with any weights of 1 or more on the seats, no allocation that leaves nobody worse off can beat it. */
function bound(deal: Deal, weights: number[]) {
  const colors = colorsOf(deal[0]);
  const best = colors.reduce(
    (sum, color) => sum + 30 * Math.max(...SEATS.map((seat) => weights[seat] * amountOf(deal[seat], color))),
    0,
  );
  return (
    best -
    SEATS.reduce<number>(
      (sum, seat) => sum + weights[seat] * 10 * colors.reduce((all, color) => all + amountOf(deal[seat], color), 0),
      0,
    )
  );
}

/**
 * The least dual bound, which equals the optimum, found with no solver. The bound is convex and linear in pieces, so it is
 * least at a corner: where each seat's weight is 1, or makes it value some colour exactly as much as another seat does.
 */
function leastBound(deal: Deal) {
  const ties = (seat: number, other: number, weight: number) =>
    colorsOf(deal[0]).map((color) => (weight * deal[other][color]) / deal[seat][color]);
  const corners = SEATS.flatMap((first) =>
    [othersOf(first), othersOf(first).toReversed()].flatMap(([second, third]) =>
      [1, ...ties(second, first, 1)].flatMap((middle) =>
        [1, ...ties(third, first, 1), ...ties(third, second, middle)].map((last) =>
          [1, 1, 1].with(second, middle).with(third, last),
        ),
      ),
    ),
  );
  return Math.min(...corners.filter((weights) => Math.min(...weights) >= 1).map((weights) => bound(deal, weights)));
}

describe('the optimum', () => {
  it('is feasible and meets the least dual bound, so that nothing feasible can beat it', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(2, 3, 4), (seed, count) => {
      const deal = dealValues(seeded(seed), count, STANDARD_RULES);
      const { gain, holdings } = optimumOf(deal, STANDARD_RULES);
      const gains = SEATS.map(
        (seat) => worthOf(holdings[seat], deal[seat]) - 10 * Object.values(deal[seat]).reduce((a, b) => a + b),
      );
      for (const color of colorsOf(deal[0]))
        expect(holdings.reduce((sum, hand) => sum + amountOf(hand, color), 0)).toBeCloseTo(30, 5);
      expect(Math.min(...gains)).toBeGreaterThan(-1e-4);
      expect(gains[0] + gains[1] + gains[2]).toBeCloseTo(gain, 3);
      expect(gain).toBeCloseTo(leastBound(deal), 3);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('can hold a fraction of a cent', () => {
    // Seat 0 pays all 10 green for red at its lowest price, 60 cents: 25/3 chips that gain 10 cents each.
    expect(optimumOf(twoColors(70, 60, 60), STANDARD_RULES).gain).toBeCloseTo(250 / 3, 4);
  });
});

describe('scaled surplus', () => {
  const trade = { offer: { give: { color: 'green', count: 3 }, get: { color: 'red', count: 4 } }, partner: 1 } as const;

  it('is total gain over the optimum', () => {
    expect(scoreGame(twoColors(90, 20, 50), [trade], STANDARD_RULES)).toEqual({
      gains: [210, 70, 0],
      optimum: 940,
      scaledSurplus: 280 / 940,
    });
  });

  it('is missing, not zero, when the optimum is zero', () => {
    expect(scoreGame(twoColors(30, 30, 30), [trade], STANDARD_RULES)).toEqual({
      gains: [-30, 30, 0],
      optimum: 0,
      scaledSurplus: null,
    });
  });

  it('is negative after a trade that destroys value', () => {
    expect(scoreGame(twoColors(20, 90, 50), [trade], STANDARD_RULES).scaledSurplus).toBe(-280 / 940);
  });
});
