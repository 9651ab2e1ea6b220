import type { Takeaway, Trait } from '../../analysis/habits.js';
import type { Review } from '../../analysis/review.js';
import { type Block, bold, lines } from '../../chat/card.js';
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import type { Move } from '../../game/offer.js';
import { goodName, type Storied } from '../../game/scenario.js';
import { isForRetry } from '../practice/retry.js';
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

function moveWords(move: Move, names: Storied): string {
  if ('accept' in move) return move.accept ? 'accepting' : 'declining';
  return move.offer === null ? 'passing' : plainOffer(move.offer, names);
}

export const REMEDIES: Readonly<Record<Trait, string>> = {
  timedOut: 'Move before the clock ends, even if unsure.',
  tookLoss: 'Price both sides at your own values first.',
  declinedProfit: 'Take a clear profit, whatever the other side makes.',
  soldEarly: 'Keep what can fetch more later.',
  passed: 'Always make an offer: a refusal costs nothing.',
  timid: 'Trade bigger, as you get only three offers.',
  longShot: 'Leave the other side a profit.',
  generous: 'Ask for more, even if a taker is less sure.',
  oneForOne: 'Set the counts by value, as they need not match.',
};

function remedy({ trait, example }: Takeaway): string {
  if (trait !== null) return REMEDIES[trait];
  return 'offer' in example.move
    ? 'Compare a few offers before you send one.'
    : 'Think of what a later trade could fetch.';
}

/** Follows "On turn 4,". */
function evidence({ trait, example: { move, gain, judgement } }: Takeaway, names: Storied): string {
  const { made, best, loss } = judgement;
  if (trait === 'tookLoss') return `the trade came to ${signedMoney(gain)} for you.`;
  if (trait === 'declinedProfit') return `you turned down ${signedMoney(gain)}.`;
  if (trait === 'soldEarly') return `waiting was worth ${roughly(loss)} more than accepting.`;
  if (trait !== 'longShot')
    return `${moveWords(best.move, names)} was worth ${roughly(loss)} more than ${moveWords(move, names)}.`;
  const [own, better] = [percent(made.chance ?? 0), percent(best.chance ?? 0)];
  return `your offer had a ${own} chance of a taker, against ${better} for ${moveWords(best.move, names)}.`;
}

export function lesson(takeaway: Takeaway, names: Storied): string {
  return `${remedy(takeaway)} On turn ${takeaway.example.turn + 1}, ${evidence(takeaway, names)}`;
}

function lessonIn(review: Review, takeaway: Takeaway, names: Storied): string {
  const { turn } = takeaway.example;
  return isForRetry(review, turn) ? `${remedy(takeaway)} Try it with Retry turn ${turn + 1}.` : lesson(takeaway, names);
}

/** For a game with nothing to fault. */
function encouragement({ play, values, seat, moves }: Review, names: Storied): string {
  const worth = (color: Color): number => amountOf(values[seat], color);
  const ranked = colorsOf(values[seat]).toSorted((a, b) => worth(a) - worth(b));
  const [cheap = 'green', dear = 'green'] = [ranked[0], ranked.at(-1)];
  const here =
    worth(cheap) === worth(dear)
      ? ''
      : ` Here that meant giving ${goodName(cheap, names)} and getting ${goodName(dear, names)}.`;
  const rule = `Swap what you value least for what you value most, in big lots.${here}`;
  if (play.judged > 0 && play.pending === 0) return `Keep it up. ${rule}`;
  const handedOver = play.pending === 0 && moves.some(({ actor }) => actor === 'delegate');
  return handedOver ? `Make a move or two yourself, and see how they compare. ${rule}` : rule;
}

export function firstLesson(review: Review, names: Storied): string {
  const [takeaway] = review.takeaways;
  return takeaway === undefined ? encouragement(review, names) : remedy(takeaway);
}

export function takeawayBlocks(review: Review, names: Storied): Block[] {
  const habits = review.habits.map(({ trait, turns }) => `${HABITS[trait]}: ${turnList(turns)}.`);
  const lessons =
    review.takeaways.length === 0
      ? [encouragement(review, names)]
      : review.takeaways.map((each) => lessonIn(review, each, names));
  return [
    { kind: 'divider' },
    ...(habits.length === 0 ? [] : [lines([bold('Habits')], ...habits)]),
    lines([bold('For next time')], ...lessons.map((words) => `💡 ${words}`)),
  ];
}
