import { describe, expect, it } from 'vitest';
import { think } from '../../src/agents/think.js';
import { SEARCH_POLICIES, STYLES, thoughtSchema } from '../../src/agents/thought.js';
import { canPay, proposerGain, responderGain } from '../../src/game/offer.js';
import { offerFault } from '../../src/game/rules.js';
import { holdingsIn, type SeatView } from '../../src/game/view.js';
import { ask, passes, trade, wildViews } from './views.js';

const VIEWS = Array.from({ length: 24 }, (_, seed) => wildViews(seed)).flat();
const OPENING: SeatView = { seat: 0, values: { green: 50, red: 90, blue: 20 }, turns: [] };

describe.each(SEARCH_POLICIES)('%s', (policy) => {
  const questions = VIEWS.map((view, at) => ask(policy, view, { seed: at, effort: 0.01, style: STYLES[at % 3] }));

  it('makes a legal move with a true gain in any position, in a form that survives storage', () => {
    for (const question of questions) {
      const { view } = question;
      const thought = think(question);
      expect(thoughtSchema.parse(JSON.parse(JSON.stringify(thought)))).toEqual(thought);
      expect(thought.policy).toBe(policy);
      const hand = holdingsIn(view)[view.seat];
      for (const { move, gain, chance } of [thought.choice, ...thought.others]) {
        if ('accept' in move) {
          expect(gain).toBe(move.accept && view.offer ? responderGain(view.offer, view.values) : 0);
        } else if (move.offer !== null) {
          expect([offerFault(hand, move.offer), gain]).toEqual([null, proposerGain(move.offer, view.values)]);
          expect(chance !== null && chance >= 0 && chance <= 1).toBe(true);
        }
      }
      if (view.offer === undefined) continue;
      const answers = [thought.choice, ...thought.others].map(({ move }) => JSON.stringify(move)).sort();
      expect(answers).toEqual(['{"accept":false}', ...(canPay(hand, view.offer.get) ? ['{"accept":true}'] : [])]);
    }
  });

  it('thinks the same whatever it was asked before', () => {
    const some = questions.filter((_, at) => at % 2 === 0);
    const forwards = some.map(think);
    expect(some.toReversed().map(think).toReversed()).toEqual(forwards);
  });

  it('makes an offer that loses nothing when passing is forbidden', () => {
    for (const question of questions.filter(({ view }) => view.offer === undefined)) {
      const { move, gain } = think({ ...question, mustOffer: true }).choice;
      expect(move).toEqual({ offer: expect.objectContaining({ give: expect.anything() }) });
      expect(gain).toBeGreaterThanOrEqual(0);
    }
  });

  it('values each move it is asked to consider once, and keeps its choice', () => {
    const drafts = [trade(10, 'red', 1, 'blue'), trade(1, 'blue', 999, 'red'), null].map((offer) => ({ offer }));
    const thought = think(ask(policy, OPENING, { consider: [...drafts, ...drafts] }));
    expect(thought.choice).toEqual(think(ask(policy, OPENING)).choice);
    const found = drafts.map((draft) =>
      thought.others.filter(({ move }) => JSON.stringify(move) === JSON.stringify(draft)),
    );
    expect(found).toMatchObject([[{ gain: -880 }], [{ chance: 0 }], [{ gain: 0, chance: null }]]);
    expect(found[0]?.[0]?.value).toBeLessThan(0);
  });
});

describe('the Bayesian agent', () => {
  const red = (value: number) => ({ green: 50, red: value });

  it('opens with the best gain times chance', () => {
    // 10 green for 10 red gains $5.00, and pays each opponent whose red is under 50: 1 - 0.6² of the time.
    // 9 for 10 gains $5.50 with the same chance, and 8 for 10 drops it to 1 - 0.7².
    expect(think(ask('bayesian', { seat: 0, values: red(100), turns: [] })).choice).toEqual({
      move: { offer: trade(9, 'green', 10, 'red') },
      gain: 550,
      chance: 0.64,
      value: 352,
      error: 0,
    });
  });

  it('accepts exactly when it gains', () => {
    const answers = [40, 50, 60].map(
      (value) =>
        think(ask('bayesian', { seat: 1, values: red(value), turns: [], offer: trade(3, 'red', 3, 'green') })).choice
          .move,
    );
    expect(answers).toEqual([{ accept: false }, { accept: false }, { accept: true }]);
  });

  const chanceAfter = (first: SeatView['turns'], offer: ReturnType<typeof trade>) => {
    const view = { seat: 0, values: red(100), turns: [...first, ...passes(3 - first.length)] } as const;
    const { choice, others } = think(ask('bayesian', view, { consider: [{ offer }] }));
    return (others[0] ?? choice).chance;
  };

  it('drops the values under which a refused offer would have paid', () => {
    const refused = [{ offer: trade(1, 'green', 1, 'red'), partner: null }];
    expect(chanceAfter(refused, trade(1, 'green', 1, 'red'))).toBe(0);
    // Of 50 to 100, only 50 gains from 6 green for 5 red: 1 - (5/6)².
    expect(chanceAfter(refused, trade(6, 'green', 5, 'red'))).toBe(0.306);
  });

  it('keeps only the values under which both traders gained, and learns nothing of the third seat', () => {
    const traded = [...passes(1), { offer: trade(1, 'red', 1, 'green'), partner: 2 as const }];
    // Seat 1 has red at 10 to 40, so half of its values take 1 green for 2 red. Seat 2 has it above 50.
    expect(chanceAfter(traded, trade(1, 'green', 2, 'red'))).toBe(0.5);
    // Seat 1 has red at 10 to 40 again, and seat 2 at anything: 1 - 0.5 × 0.8.
    expect(chanceAfter([{ offer: trade(1, 'green', 1, 'red'), partner: 1 }], trade(1, 'green', 2, 'red'))).toBe(0.6);
  });

  it('ignores evidence that no values explain', () => {
    expect(chanceAfter([{ offer: trade(10, 'green', 1, 'red'), partner: null }], trade(1, 'green', 1, 'red'))).toBe(
      0.64,
    );
  });

  it('passes when nobody could gain from an offer that pays', () => {
    const turns = [
      { offer: trade(1, 'green', 1, 'red'), partner: null },
      { offer: trade(1, 'red', 1, 'green'), partner: null },
      { offer: trade(1, 'red', 1, 'green'), partner: null },
    ];
    expect(think(ask('bayesian', { seat: 0, values: red(50), turns })).choice.move).toEqual({ offer: null });
  });
});

it.each([
  [trade(1, 'green', 4, 'red'), 0.046],
  [trade(1, 'green', 2, 'red'), 0.11],
  [trade(1, 'green', 1, 'red'), 0.46],
  [trade(2, 'green', 1, 'red'), 0.86],
  [trade(3, 'green', 1, 'red'), 0.883],
  [trade(4, 'green', 1, 'red'), 0.947],
])('a simulated person accepts %j at people’s rate', (offer, rate) => {
  const view = { seat: 1, values: { green: 50, red: 50 }, turns: [], offer } as const;
  const answers = Array.from({ length: 10_000 }, (_, seed) => think(ask('human-like', view, { seed })).choice.move);
  expect(Math.abs(answers.filter((move) => 'accept' in move && move.accept).length / 10_000 - rate)).toBeLessThan(
    0.012,
  );
});
