import { expect, it } from 'vitest';
import { seeded } from '../../src/base/random.js';
import { dealValues } from '../../src/game/deal.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { historyFault, offerFault } from '../../src/game/rules.js';
import { passes, trade } from '../agents/views.js';

it('deals every private value about equally often, and green always at 50', () => {
  const random = seeded(1);
  const seats = Array.from({ length: 1000 }, () => dealValues(random, 2, STANDARD_RULES)).flat();
  expect(new Set(seats.map(({ green }) => green))).toEqual(new Set([50]));
  // Each is expected 300 times, with a standard deviation of 16.
  for (let value = 10; value <= 100; value += 10)
    expect(Math.abs(seats.filter(({ red }) => red === value).length - 300), `${value}`).toBeLessThan(60);
});

it.each([
  [1, 1, undefined],
  [10, 999, undefined],
  [0, 1, 'badCount'],
  [1, 0, 'badCount'],
  [1.5, 1, 'badCount'],
  [1, 1000, 'badCount'],
  [11, 1, 'notHeld'],
])('judges an offer of %d green for %d red from a hand of ten: %s', (given, asked, fault) => {
  expect(offerFault({ green: 10, red: 10 }, trade(given, 'green', asked, 'red'))?.kind).toBe(fault);
});

it('allows nine turns and no tenth', () => {
  expect(historyFault(['green', 'red'], passes(9), STANDARD_RULES)).toBeNull();
  expect(historyFault(['green', 'red'], passes(10), STANDARD_RULES)).toMatchObject({
    turn: 9,
    fault: { kind: 'gameOver' },
  });
});
