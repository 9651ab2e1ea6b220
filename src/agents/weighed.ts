import { type Bid, bidGain, canFill, DIME, PASS, type Position, packOffer, unpackOffer } from './position.js';
import type { Evaluation, Question } from './thought.js';

/** A policy's part of a thought. */
export interface Weighed {
  readonly budget: number;
  readonly choice: Evaluation;
  readonly others: Evaluation[];
}

/** What accepting the pending offer gains, in dimes. */
export function answerGain({ pending, values }: Position): number {
  return 0 - bidGain(pending, values);
}

/** Both answers, valued with no look-ahead. A seat that cannot pay can only decline. */
export function plainAnswer(position: Position, accept: boolean): Weighed {
  const decline = { move: { accept: false }, gain: 0, chance: null, value: 0, error: 0 };
  if (!canFill(position.hands, position.seat, position.pending)) return { budget: 0, choice: decline, others: [] };
  const gain = answerGain(position) * DIME;
  const take = { move: { accept: true }, gain, chance: null, value: gain, error: 0 };
  return { budget: 0, choice: accept ? take : decline, others: [accept ? decline : take] };
}

export function consideredBids({ consider = [] }: Question): Bid[] {
  return [...new Set(consider.flatMap((move) => ('offer' in move ? [packOffer(move.offer)] : [])))];
}

/** Rounded, because a thought is stored with every decision. */
export function offerTerms(position: Position, bid: Bid, chance: number): Pick<Evaluation, 'move' | 'gain' | 'chance'> {
  return {
    move: { offer: unpackOffer(bid) },
    gain: bidGain(bid, position.values) * DIME,
    chance: bid === PASS ? null : Math.round(chance * 1000) / 1000,
  };
}

/** To a tenth of a cent. Adding zero turns -0, which JSON cannot hold, into 0. */
export function toCents(dimes: number): number {
  return Math.round(dimes * DIME * 10) / 10 + 0;
}

/** Offers valued with no look-ahead, at their gain times their chance. */
export function plainOffer(
  position: Position,
  choice: Bid,
  others: readonly Bid[],
  chanceOf: (bid: Bid) => number,
): Weighed {
  const evaluate = (bid: Bid): Evaluation => {
    const chance = bid === PASS ? 0 : chanceOf(bid);
    return { ...offerTerms(position, bid, chance), value: toCents(chance * bidGain(bid, position.values)), error: 0 };
  };
  return { budget: 0, choice: evaluate(choice), others: others.filter((bid) => bid !== choice).map(evaluate) };
}
