import { expect, it } from 'vitest';
import { think } from '../../src/agents/think.js';
import { type Question, STYLES, type Style } from '../../src/agents/thought.js';
import { playBatch, searchPlayer } from '../../src/arena/batch.js';
import { type Offer, sameMove } from '../../src/game/offer.js';
import type { SeatView } from '../../src/game/view.js';
import { ask, passes, trade, wildViews } from './views.js';

const VALUES = { green: 50, red: 100 };
const mean = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

function evaluate(view: SeatView, offer: Offer, more: Partial<Question> = {}) {
  const { choice, others } = think(ask('planner', view, { consider: [{ offer }], ...more }));
  const found = [choice, ...others].find(({ move }) => sameMove(move, { offer }));
  if (found === undefined) throw new Error('The offer was not evaluated.');
  return { ...found, chance: found.chance ?? Number.NaN };
}

it.each(STYLES)('never recommends a loss in the %s style', (style) => {
  const views = Array.from({ length: 15 }, (_, seed) => wildViews(100 + seed)).flat();
  const gains = views.map((view, seed) => think(ask('planner', view, { style, seed, effort: 0.02 })).choice.gain);
  expect(Math.min(...gains)).toBe(0);
  expect(Math.max(...gains)).toBeGreaterThan(0);
});

it('learns from offers that nobody took', () => {
  const after = (offer: Offer): SeatView => ({
    seat: 0,
    values: VALUES,
    turns: [...passes(1), { offer, partner: null }, ...passes(1)],
  });
  const buy = trade(5, 'green', 6, 'red');
  expect(evaluate(after(trade(10, 'red', 6, 'green')), buy).chance).toBeGreaterThan(
    evaluate(after(trade(6, 'green', 10, 'red')), buy).chance + 0.25,
  );
});

it('doubts an offer that was refused, without ruling it out', () => {
  const offer = trade(5, 'green', 5, 'red');
  const { chance } = evaluate({ seat: 0, values: VALUES, turns: [{ offer, partner: null }, ...passes(2)] }, offer);
  expect(chance).toBeGreaterThan(0.05);
  expect(chance).toBeLessThan(evaluate({ seat: 0, values: VALUES, turns: [] }, offer).chance - 0.15);
});

it('expects slips from people and none from players who have kept to the textbook', () => {
  const hopeless = trade(1, 'green', 6, 'red');
  const chanceAfter = (first: Offer, second: Offer) =>
    evaluate(
      {
        seat: 0,
        values: VALUES,
        turns: [...passes(1), { offer: first, partner: null }, { offer: second, partner: null }],
      },
      hopeless,
    ).chance;
  const textbook = (seat: 1 | 2, turns: SeatView['turns']) => {
    const { move } = think(ask('bayesian', { seat, values: { green: 50, red: seat === 1 ? 100 : 90 }, turns })).choice;
    return 'offer' in move && move.offer ? move.offer : hopeless;
  };
  const first = textbook(1, passes(1));
  const second = textbook(2, [...passes(1), { offer: first, partner: null }]);
  expect(chanceAfter(first, second)).toBeLessThan(0.02);
  expect(chanceAfter(trade(2, 'green', 2, 'red'), trade(3, 'green', 3, 'red'))).toBeGreaterThan(0.08);
});

it('expects announced planners to hold out early, as Bayesian bots do not', () => {
  const chanceWith = (policy: Question['policy']) =>
    evaluate({ seat: 0, values: VALUES, turns: [] }, trade(10, 'green', 10, 'red'), {
      bots: [
        { seat: 1, policy },
        { seat: 2, policy },
      ],
    }).chance;
  expect(chanceWith('bayesian')).toBeCloseTo(0.64, 1);
  expect(chanceWith('planner')).toBeLessThan(0.45);
});

it('declines a thin profit to keep its chips for later, and takes it on the last turn', () => {
  const answerOn = (turn: number) =>
    think(
      ask('planner', {
        seat: 1,
        values: { green: 50, red: 10 },
        turns: passes(turn),
        offer: trade(3, 'green', 10, 'red'),
      }),
    ).choice;
  expect(answerOn(0).move).toEqual({ accept: false });
  expect(answerOn(8)).toMatchObject({ move: { accept: true }, gain: 50 });
});

it('values the last offer exactly', () => {
  const { gain, chance, value, error } = evaluate(
    { seat: 2, values: VALUES, turns: passes(8) },
    trade(5, 'green', 5, 'red'),
  );
  expect([gain, error]).toEqual([250, 0]);
  expect(value).toBeCloseTo(gain * chance, 0);
});

it('spends a budget in step with its effort', () => {
  const budgets = [0.01, 0.1, 1].map(
    (effort) => think(ask('planner', { seat: 0, values: VALUES, turns: [] }, { effort })).budget,
  );
  expect(budgets.map((budget) => Math.round(Math.log10(budget)))).toEqual([2, 3, 4]);
});

it('gives errors that match the spread between seeds, and no bonus to the move that won', { tags: 'slow' }, () => {
  const view = { seat: 0, values: { ...VALUES, blue: 20 }, turns: [] } as const;
  const consider = [trade(9, 'blue', 10, 'red'), trade(10, 'blue', 10, 'red'), trade(4, 'green', 4, 'red')].map(
    (offer) => ({ offer }),
  );
  const worthOf = new Map<string, number>();
  const settled = (move: (typeof consider)[number]) => {
    const key = JSON.stringify(move);
    worthOf.set(
      key,
      worthOf.get(key) ?? evaluate(view, move.offer, { style: 'competitive', effort: 3, seed: 0 }).value,
    );
    return worthOf.get(key) ?? Number.NaN;
  };
  const scores = Array.from({ length: 100 }, (_, seed) => {
    const { choice, others } = think(
      ask('planner', view, { consider, style: 'competitive', seed: seed + 1, effort: 0.05 }),
    );
    const drafts = others.filter(({ move }) => consider.some((draft) => sameMove(draft, move)));
    return drafts.map(
      ({ move, value, error }) =>
        (choice.value - value - (settled(choice.move as never) - settled(move as never))) / error,
    );
  }).flat();
  expect(Math.abs(mean(scores))).toBeLessThan(0.25);
  expect(Math.sqrt(mean(scores.map((score) => score ** 2)))).toBeGreaterThan(0.75);
  expect(Math.sqrt(mean(scores.map((score) => score ** 2)))).toBeLessThan(1.25);
});

it('beats the Bayesian agent on the same deals, and leaves the others more as its style softens', {
  tags: 'slow',
}, async () => {
  const playerOf = (policy: Question['policy'], style: Style = 'balanced') =>
    searchPlayer({ kind: 'search', name: policy, policy, style }, 0.03);
  const gainsOf = async (player: ReturnType<typeof playerOf>) => {
    const batch = { colors: 3, seed: 1, rotate: true, effort: 1, from: 0, to: 60 } as const;
    const [own, ...others] = (await playBatch([player, playerOf('bayesian'), playerOf('bayesian')], batch)).agents.map(
      ({ gain }) => gain.sum,
    );
    return { own: own ?? 0, others: mean(others) };
  };
  const baseline = await gainsOf(playerOf('bayesian'));
  const [competitive, balanced, cooperative] = await Promise.all(
    STYLES.map((style) => gainsOf(playerOf('planner', style))),
  );
  expect(balanced.own).toBeGreaterThan(1.2 * baseline.own);
  expect(competitive.others).toBeLessThan(balanced.others);
  expect(balanced.others).toBeLessThan(cooperative.others);
});
