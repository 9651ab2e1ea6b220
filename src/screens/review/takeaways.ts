import type { Takeaway, Trait } from '../../analysis/habits.js';
import type { Review } from '../../analysis/review.js';
import { type Block, bold, lines } from '../../chat/card.js';
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import type { Move } from '../../game/offer.js';
import { percent, plainOffer, roughly, signedMoney } from '../words.js';
import { turnList } from './hindsight.js';

const HABITS: Readonly<Record<Trait, string>> = {
  timedOut: 'Running out of time',
  tookLoss: 'Trading at a loss',
  declinedProfit: 'Declining profits',
  soldEarly: 'Selling too cheaply',
  passed: 'Passing up your turn',
  timid: 'Timid sizes',
  longShot: 'Long-shot offers',
  generous: 'Asking too little',
  oneForOne: 'One-for-one offers',
};

function moveWords(move: Move): string {
  if ('accept' in move) return move.accept ? 'accepting' : 'declining';
  return move.offer === null ? 'passing' : plainOffer(move.offer);
}

function lesson({ trait, example: { turn, move, gain, judgement } }: Takeaway): string {
  const { made, best, loss } = judgement;
  const when = `On turn ${turn + 1},`;
  const instead = `${when} ${moveWords(best.move)} was worth ${roughly(loss)} more than ${moveWords(move)}.`;
  switch (trait) {
    case 'timedOut':
      return `Move before the clock ends, even if unsure. ${instead}`;
    case 'tookLoss':
      return `Price both sides at your own values first. ${when} the trade came to ${signedMoney(gain)} for you.`;
    case 'declinedProfit':
      return `Take a clear profit, whatever the other side makes. ${when} you turned down ${signedMoney(gain)}.`;
    case 'soldEarly':
      return `Keep chips that can fetch more later. ${when} waiting was worth ${roughly(loss)} more than accepting.`;
    case 'passed':
      return `Always make an offer: a refusal costs nothing. ${instead}`;
    case 'timid':
      return `Trade bigger, as you get only three offers. ${instead}`;
    case 'longShot':
      return (
        `Leave the other side a profit. ${when} your offer had a ${percent(made.chance ?? 0)} chance of a taker, ` +
        `against ${percent(best.chance ?? 0)} for ${moveWords(best.move)}.`
      );
    case 'generous':
      return `Ask for more, even if a taker is less sure. ${instead}`;
    case 'oneForOne':
      return `Set the counts by value, as they need not match. ${instead}`;
    case null:
      return `${'offer' in move ? 'Compare a few offers before you send one.' : 'Think of what the chips can fetch later.'} ${instead}`;
  }
}

/** For a game with nothing to fault. */
function encouragement({ play, values, seat, moves }: Review): string {
  const worth = (color: Color): number => amountOf(values[seat], color);
  const ranked = colorsOf(values[seat]).toSorted((a, b) => worth(a) - worth(b));
  const [cheap = 'green', dear = 'green'] = [ranked[0], ranked.at(-1)];
  const here = worth(cheap) === worth(dear) ? '' : ` Here that meant giving ${cheap} and getting ${dear}.`;
  const rule = `Swap what you value least for what you value most, in big lots.${here}`;
  if (play.judged > 0 && play.pending === 0) return `Keep it up. ${rule}`;
  const handedOver = play.pending === 0 && moves.some(({ actor }) => actor === 'delegate');
  return handedOver ? `Make a move or two yourself, and see how they compare. ${rule}` : rule;
}

export function takeawayBlocks(review: Review): Block[] {
  const habits = review.habits.map(({ trait, turns }) => `${HABITS[trait]}: ${turnList(turns)}.`);
  const lessons = review.takeaways.length === 0 ? [encouragement(review)] : review.takeaways.map(lesson);
  return [
    { kind: 'divider' },
    ...(habits.length === 0 ? [] : [lines([bold('Habits')], ...habits)]),
    lines([bold('For next time')], ...lessons.map((words) => `💡 ${words}`)),
  ];
}
