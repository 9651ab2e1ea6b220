import { describe, expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { drawSharedDeals, isWorthTeaching } from '../../src/classroom/deals.js';
import { MOST_GAMES } from '../../src/classroom/protocol.js';
import { isPossibleDeal } from '../../src/game/deal.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';

const reds = (...values: number[]) => values.map((red) => ({ green: 50, red })) as never;

describe('a shared deal', () => {
  it('has much to gain, and a trade for every two players', () => {
    expect(isWorthTeaching(reds(10, 50, 100), 2)).toBe(true);
    expect(isWorthTeaching(reds(10, 100, 100), 2)).toBe(false);
    expect(isWorthTeaching(reds(10, 20, 30), 2)).toBe(false);
  });

  it.each([2, 3, 4] as const)('with %i colours never comes twice in a class, even with its seats swapped', (colors) => {
    for (let seed = 0; seed < 10; seed += 1) {
      const deals = drawSharedDeals(seeded(seed), MOST_GAMES, colors);
      const hands = deals.map((deal) =>
        deal
          .map((values) => Object.values(values).join())
          .sort()
          .join(' '),
      );
      expect(new Set(hands).size).toBe(MOST_GAMES);
      expect(deals.every((deal) => isPossibleDeal(deal, colors, STANDARD_RULES))).toBe(true);
    }
  });
});
