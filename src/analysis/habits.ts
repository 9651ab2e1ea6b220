/** What a player's costly moves have in common. A move within the search's noise is never held against them. */

import type { Judgement } from '../agents/judge.js';
import type { Cents } from '../game/chips.js';
import type { Move, Offer } from '../game/offer.js';
import { groupBy } from './regression.js';
import type { ReviewedMove } from './reviewed-move.js';

export type Trait =
  'timedOut' | 'tookLoss' | 'declinedProfit' | 'soldEarly' | 'passed' | 'timid' | 'longShot' | 'generous' | 'oneForOne';

export interface Habit {
  readonly trait: Trait;
  readonly turns: readonly number[];
}

export type CostlyMove = ReviewedMove & { readonly judgement: Judgement };

export interface Takeaway {
  /** Null for an offer that was simply not the best. */
  readonly trait: Trait | null;
  /** The costliest move of its kind. */
  readonly example: CostlyMove;
}

const LONG_SHOT = 0.3;
const MOST_TAKEAWAYS = 2;

function offerIn(move: Move): Offer | null {
  return 'offer' in move ? move.offer : null;
}

function sizeOf({ give, get }: Offer): number {
  return give.count + get.count;
}

/** The same swap of colours at a higher price. */
function asksMore(one: Offer, other: Offer): boolean {
  const sameSwap = one.give.color === other.give.color && one.get.color === other.get.color;
  return sameSwap && one.get.count * other.give.count > other.get.count * one.give.count;
}

/** The one that explains most comes first. */
function traitsOf({ actor, move, gain, judgement: { made, best } }: CostlyMove): Trait[] {
  if (actor === 'timeout') return ['timedOut'];
  if ('accept' in move && move.accept) return [gain < 0 ? 'tookLoss' : 'soldEarly'];
  if ('accept' in move) return gain > 0 ? ['declinedProfit'] : [];
  if (move.offer === null) return ['passed'];
  const [own, better] = [move.offer, offerIn(best.move)];
  const chance = made.chance ?? 0;
  const shown: readonly (readonly [Trait, boolean])[] = [
    ['tookLoss', gain < 0],
    ['timid', better !== null && 2 * sizeOf(own) <= sizeOf(better)],
    ['longShot', chance < LONG_SHOT && (best.chance ?? 0) >= 2 * chance && better !== null],
    ['generous', better !== null && asksMore(better, own)],
    ['oneForOne', own.give.count === own.get.count && better !== null && better.give.count !== better.get.count],
  ];
  return shown.filter(([, holds]) => holds).map(([trait]) => trait);
}

/** The costliest first. */
export function costlyMoves(moves: readonly ReviewedMove[]): CostlyMove[] {
  return moves
    .filter((move): move is CostlyMove => move.judgement !== null && move.judgement.loss > 0)
    .sort((a, b) => b.judgement.loss - a.judgement.loss);
}

export function lossOf(moves: readonly ReviewedMove[]): Cents {
  return moves.reduce((sum, move) => sum + (move.judgement?.loss ?? 0), 0);
}

/** Once is not a habit. */
export function habitsOf(moves: readonly ReviewedMove[]): Habit[] {
  const shown = costlyMoves(moves).flatMap((move) => traitsOf(move).map((trait) => ({ trait, turn: move.turn })));
  return [...groupBy(shown, (each) => each.trait)]
    .filter(([, cases]) => cases.length > 1)
    .map(([trait, cases]) => ({ trait, turns: cases.map((each) => each.turn).sort((a, b) => a - b) }));
}

/** The kinds of fault that cost the most. */
export function takeawaysOf(moves: readonly ReviewedMove[]): Takeaway[] {
  return [...groupBy(costlyMoves(moves), (move) => traitsOf(move)[0] ?? null)]
    .sort(([, a], [, b]) => lossOf(b) - lossOf(a))
    .slice(0, MOST_TAKEAWAYS)
    .flatMap(([trait, [example]]) => (example === undefined ? [] : [{ trait, example }]));
}
