import { bold, type Card, lines, note } from '../../chat/card.js';
import type { Counterfactual } from '../../table/counterfactual.js';
import type { Names } from '../names.js';
import { money } from '../words.js';
import { moveWords } from './advice.js';

function differenceWords(cents: number): string {
  if (cents === 0) return 'It expects you to gain the same either way.';
  return `It expects that you would gain ${money(Math.abs(cents))} ${cents > 0 ? 'more' : 'less'} that way by the end.`;
}

export function counterfactualCard({ turn, made, instead, difference }: Counterfactual, names: Names): Card {
  const yours = `🔁 On turn ${turn + 1} you chose to ${moveWords(made, names)}.`;
  if (instead === null) return { blocks: [lines(yours, 'Your assistant would have done the same.')] };
  return {
    blocks: [
      lines(yours, ['Your assistant’s choice: ', bold(moveWords(instead, names)), '.'], differenceWords(difference)),
      note('This is an estimate, from only what you knew then.'),
    ],
  };
}
