import type { Question } from '../../src/agents/thought.js';
import { pick, seeded } from '../../src/base/random.js';
import type { Color } from '../../src/game/chips.js';
import { amountOf, colorsFor } from '../../src/game/chips.js';
import { dealValues } from '../../src/game/deal.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { ableToPay, holdingsAfter, proposerOf, type Turn } from '../../src/game/rules.js';
import { othersOf } from '../../src/game/seat.js';
import type { SeatView } from '../../src/game/view.js';

export const trade = (given: number, give: Color, asked: number, get: Color) => ({
  give: { color: give, count: given },
  get: { color: get, count: asked },
});

export const passes = (count: number): Turn[] => Array.from({ length: count }, () => ({ offer: null, partner: null }));

export function ask(policy: Question['policy'], view: SeatView, more: Partial<Question> = {}): Question {
  return { policy, style: 'balanced', seed: 1, effort: 0.1, view, ...more };
}

/** Every decision of a game played at random, with the losses, passes, empty hands and absurd offers that the rules allow. */
export function wildViews(seed: number): SeatView[] {
  const random = seeded(seed);
  const colors = colorsFor(2 + (seed % 3));
  const deal = dealValues(random, colors.length, STANDARD_RULES);
  const turns: Turn[] = [];
  const views: SeatView[] = [];
  while (turns.length < 9) {
    const proposer = proposerOf(turns.length);
    const holdings = holdingsAfter(colors, turns, STANDARD_RULES);
    views.push({ seat: proposer, values: deal[proposer], turns: [...turns] });
    const give = pick(random, colors);
    const get = pick(
      random,
      colors.filter((color) => color !== give),
    );
    const held = amountOf(holdings[proposer], give);
    const offer =
      held === 0
        ? null
        : trade(pick(random, [1, Math.ceil(held / 2), held]), give, pick(random, [1, 3, 10, 10, 20, 999]), get);
    if (offer === null) {
      turns.push({ offer, partner: null });
      continue;
    }
    for (const seat of othersOf(proposer)) views.push({ seat, values: deal[seat], turns: [...turns], offer });
    turns.push({ offer, partner: pick(random, [null, ...ableToPay(holdings, proposer, offer)]) });
  }
  return views;
}
