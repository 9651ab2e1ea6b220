import { describe, expect, it } from 'vitest';
import { gradeMove } from '../../src/agents/grade.js';
import { judge } from '../../src/agents/judge.js';
import { readsOf } from '../../src/agents/planner/reads.js';
import { think } from '../../src/agents/think.js';
import { STYLES } from '../../src/agents/thought.js';
import { searchPlayer } from '../../src/arena/batch.js';
import { playMatch } from '../../src/arena/match.js';
import { ask, passes, trade, wildViews } from './views.js';

const [small, big] = [{ offer: trade(1, 'green', 1, 'red') }, { offer: trade(7, 'green', 10, 'red') }];

/** The planner chose `big`, worth 200 to the seat and 300 to the others. The style counts half of theirs. */
function against({ value, othersValue = 300, error = 0, gain = 40 }) {
  const evaluation = (move, value, othersValue, error) => {
    return { move, gain, chance: 0.6, value, error, othersValue, score: value + othersValue / 2, scoreError: error };
  };
  return { choice: evaluation(big, 200, 300, 0), others: [evaluation(small, value, othersValue, error)] };
}

describe('a move’s grade', () => {
  it.each([
    [195, 0, 'good', 0],
    [20, 90, 'good', 0],
    [170, 5, 'slip', 30],
    [100, 5, 'mistake', 100],
    [20, 80, 'blunder', 180],
  ])('for a value of %d ± %d against 200 is %s', (value, error, grade, loss) => {
    expect(judge(against({ value, error }), small)).toMatchObject({ grade, loss });
  });

  it('is best for the planner’s choice, and names the greedier move as a trade-off', () => {
    const comparison = against({ value: 260, othersValue: 100 });
    const tradeOff = { greedy: small, generous: big, own: 60, others: 200 };
    expect(judge(comparison, big)).toMatchObject({ grade: 'best', loss: 0, tradeOff });
    expect(judge(comparison, small)).toMatchObject({ grade: 'good', loss: 0, tradeOff });
  });

  it('forgives gain that went to the others as far as the style counts it, unless the trade lost money', () => {
    expect(judge(against({ value: 100, othersValue: 500 }), small)).toMatchObject({
      loss: 0,
      tradeOff: { greedy: big },
    });
    expect(judge(against({ value: 100, othersValue: 440 }), small)).toMatchObject({ grade: 'slip', loss: 30 });
    expect(judge(against({ value: 100, othersValue: 500, gain: -10 }), small)).toMatchObject({ loss: 100 });
  });

  it('never faults advice that was followed', () => {
    expect(judge(against({ value: 20 }), small, true)).toMatchObject({ grade: 'good', loss: 0 });
  });
});

it.each(STYLES)('takes the Advisor’s move as the best in every position, when %s', (style) => {
  for (const view of [1, 2, 3].flatMap(wildViews)) {
    const question = ask('planner', view, { style, effort: 0.03 });
    const move = view.offer === undefined ? { offer: null } : { accept: false };
    expect(gradeMove({ ...question, move }).best.move).toEqual(think(question).choice.move);
  }
});

describe('reads', () => {
  it('start wide, and rise for a colour that an opponent keeps asking for', () => {
    const view = { seat: 0, values: { green: 50, red: 30 }, turns: [] } as const;
    expect(readsOf(view)).toEqual([1, 2].map((seat) => ({ seat, color: 'red', low: 10, high: 100, mean: 55 })));
    const asks = { offer: trade(6, 'green', 4, 'red'), partner: null };
    const [keen] = readsOf({ ...view, turns: [...passes(1), asks, ...passes(2), asks, ...passes(1)] });
    expect(keen.low).toBeGreaterThanOrEqual(60);
  });

  it('hold a simulated person’s values late in a game, and stay narrow', async () => {
    const person = searchPlayer({ kind: 'search', name: 'person', policy: 'human-like', style: 'balanced' }, 1);
    const found = [];
    for (let game = 0; game < 40; game++) {
      const { deal, turns } = await playMatch([person, person, person], 3, 1, game);
      for (const { seat, color, low, high } of readsOf({ seat: 2, values: deal[2], turns: turns.slice(0, 8) }))
        found.push({ holds: deal[seat][color] >= low && deal[seat][color] <= high, width: high - low });
    }
    expect(found.filter(({ holds }) => holds).length / found.length).toBeGreaterThan(0.9);
    expect(found.reduce((sum, { width }) => sum + width, 0) / found.length).toBeLessThan(40);
  });
});
