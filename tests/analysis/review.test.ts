import { describe, expect, it } from 'vitest';
import { parsOf, TYPICAL_PAR } from '../../src/analysis/par.js';
import { reviewOf } from '../../src/analysis/review.js';
import { seeded } from '../../src/base/random.js';
import { dealValues } from '../../src/game/deal.js';
import { optimumOf } from '../../src/game/optimum.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { SEATS } from '../../src/game/seat.js';
import { answered, DEAL, lot, scripted, thoughtOf } from './scripted-game.js';
import { casualGame } from './simulated-class.js';

const [small, big] = [{ offer: lot('1 green for 1 red') }, { offer: lot('7 green for 10 red') }];
const pass = { offer: null, partner: null };

it('names a habit from two costly moves, and draws the lesson from the costlier', () => {
  const timid = (value) => ({
    ...small,
    partner: 1,
    decisions: { 0: { appraisal: thoughtOf([big, 300], [small, value]) } },
  });
  const review = reviewOf(scripted([timid(200), pass, pass, timid(100)]), 0);
  expect(review.habits).toEqual(['timid', 'generous', 'oneForOne'].map((trait) => ({ trait, turns: [0, 3] })));
  expect(review.takeaways).toMatchObject([{ trait: 'timid', example: { turn: 3 } }]);
  expect(review.play).toEqual({ judged: 2, sound: 0, loss: 300, pending: 0 });
});

it('finds no habit and no fault in gaps within noise', () => {
  const turn = { ...small, partner: 1, decisions: { 0: { appraisal: thoughtOf([big, 300], [small, 200, 60]) } } };
  expect(reviewOf(scripted([turn, pass, pass, turn]), 0)).toMatchObject({
    habits: [],
    takeaways: [],
    play: { sound: 2 },
  });
});

it('faults a declined profit, but counts a timeout against neither play nor regret', () => {
  const appraisal = thoughtOf([{ accept: true }, 70], [{ accept: false }, 0]);
  const declined = (actor) =>
    reviewOf(
      scripted([
        { offer: lot('3 green for 4 red'), partner: null, decisions: { 1: { ...answered(false, actor), appraisal } } },
      ]),
      1,
    );
  expect(declined('player')).toMatchObject({
    takeaways: [{ trait: 'declinedProfit' }],
    regrets: [{ type: 'unforced' }],
  });
  expect(declined('timeout')).toMatchObject({ takeaways: [{ trait: 'timedOut' }], regrets: [], play: { judged: 0 } });
});

it('shows in hindsight the best offer that would have profited a taker too', () => {
  const [{ opening, theirGain }] = reviewOf(scripted([{ ...small, partner: 1 }]), 0).hindsight;
  // Four green for ten red would leave seat 1 exactly even.
  expect(opening).toEqual({ offer: lot('5 green for 10 red'), gain: 650, taker: 1 });
  expect(theirGain).toBe(30);
});

it('leaves a move ungraded while its appraisal is missing', () => {
  const { play, habits, luck } = reviewOf(
    casualGame(1, ['a', 'b', 'c'], { mode: 'none' }, { appraised: false }).table,
    0,
  );
  expect(play.pending).toBeGreaterThan(3);
  expect([play.judged, habits, luck.plannerGain]).toEqual([0, [], null]);
});

it('is the same whoever or whatever made the others’ moves, and whatever their hidden answers were', () => {
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const { table } = casualGame(seed, ['a', 'b', 'c'], { vetoMs: 5000 }, { timeouts: 0.1 });
    for (const seat of SEATS) {
      const decisions = table.game.decisions.map((each) => {
        if (each.seat === seat) return each;
        const { partner } = table.game.turns[each.turn];
        const hidden = 'accept' in each.made.move && partner !== null && partner !== each.seat;
        const move = hidden ? { accept: !each.made.move.accept } : each.made.move;
        const made = { move, actor: each.made.actor === 'delegate' ? 'timeout' : 'delegate', at: 1 };
        return {
          ...each,
          made,
          advice: null,
          coaching: [],
          appraisal: null,
          adviceAsked: !each.adviceAsked,
          vetoed: !each.vetoed,
        };
      });
      expect(reviewOf({ ...table, game: { ...table.game, decisions } }, seat)).toEqual(reviewOf(table, seat));
    }
  }
});

describe('par', () => {
  it('splits the optimum, with least for the seat whose values are in the middle', () => {
    const pars = parsOf(DEAL, 940);
    expect(pars[0] + pars[1] + pars[2]).toBeCloseTo(940);
    expect(Math.min(...pars)).toBe(pars[2]);
    expect(parsOf([DEAL[0], DEAL[0], DEAL[0]], 0)).toEqual([0, 0, 0]);
  });

  it.each([2, 3, 4] as const)('is typically what the review says it is, with %d colours', (colors) => {
    const random = seeded(99);
    const optima = Array.from(
      { length: 3000 },
      () => optimumOf(dealValues(random, colors, STANDARD_RULES), STANDARD_RULES).gain,
    );
    expect(Math.abs(optima.reduce((a, b) => a + b) / 9000 / TYPICAL_PAR[colors] - 1)).toBeLessThan(0.03);
  });
});
