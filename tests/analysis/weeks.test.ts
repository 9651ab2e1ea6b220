import { expect, it } from 'vitest';
import { changeBetween, weekOf } from '../../src/analysis/weeks.js';

const seat = (person: string, unaidedLoss: number, unaidedMoves = 4, gain = 100, par = 400) => ({
  person,
  gain,
  par,
  unaidedLoss,
  unaidedMoves,
});

it('pools a week’s gains over its pars, and its losses over its unaided moves', () => {
  const week = weekOf([seat('a', 80, 2, 300, 400), seat('a', 0, 0, 0, 100), seat('b', 40, 6, 100, 500)]);
  expect(week).toEqual({ people: 2, seats: 3, score: 0.4, lossPerMove: 15 });
  expect(weekOf([seat('a', 0, 0, 0, 0)])).toMatchObject({ score: null, lossPerMove: null });
});

it('compares each person with themselves, and leaves out whoever made no unaided move in either week', () => {
  const earlier = [seat('better', 80), seat('worse', 8), seat('same', 40), seat('gone', 900), seat('delegated', 50)];
  const later = [seat('better', 90, 9), seat('worse', 12), seat('same', 40), seat('new', 0), seat('delegated', 0, 0)];
  expect(changeBetween(earlier, later)).toEqual({ people: 3, improved: 1 });
});
