/**
 * The one judge behind the Coach, the review, the debrief and `chiptable review`. The best move is the planner's
 * choice in the table's style, which is what the Advisor suggests. A move is faulted only when it is clearly behind
 * both in the player's own gain and in the style's score. One that is behind in just one of them is a trade-off.
 */
import type { Cents } from '../game/chips.js';
import { type Move, sameMove } from '../game/offer.js';
import { type Comparison, type Evaluation, evaluationOf } from './evaluation.js';
import type { TradeOff } from './explanation.js';

/** `good` is a trade-off, or behind the best by no more than the search's noise. */
export const GRADES = ['best', 'good', 'slip', 'mistake', 'blunder'] as const;
export type Grade = (typeof GRADES)[number];

export interface Judgement {
  readonly grade: Grade;
  readonly made: Evaluation;
  readonly best: Evaluation;
  /** The expected gain given up over the rest of the game. Zero for a best or a good move. */
  readonly loss: Cents;
  /** Only for a move that lost nothing. */
  readonly tradeOff: TradeOff | null;
}

const NOISE_IN_ERRORS = 2;
/** The smallest step between two values. A gap under it is not worth a word, however sure the search is. */
export const LEAST_GAP: Cents = 10;
const LEAST_MISTAKE: Cents = 50;
const LEAST_BLUNDER: Cents = 150;

/** Zero unless the gap stands clear of the search's noise. */
function clearGap(gap: Cents, error: Cents): Cents {
  return gap >= LEAST_GAP && gap > NOISE_IN_ERRORS * error ? Math.round(gap) : 0;
}

/** Each error is against the search's choice, so their sum bounds the error of the gap between any two moves. */
function ownLead(ahead: Evaluation, behind: Evaluation): Cents {
  return clearGap(ahead.value - behind.value, ahead.error + behind.error);
}

function lossOf(best: Evaluation, made: Evaluation): Cents {
  const own = ownLead(best, made);
  // No style trades at a loss, so what the others gain does not excuse one.
  if (made.gain < 0 || best.score === undefined || made.score === undefined) return own;
  return Math.min(own, clearGap(best.score - made.score, made.scoreError ?? 0));
}

function tradeOffBetween(greedy: Evaluation, generous: Evaluation): TradeOff | null {
  const own = ownLead(greedy, generous);
  const others = Math.round((generous.othersValue ?? 0) - (greedy.othersValue ?? 0));
  return own > 0 && others >= LEAST_GAP ? { greedy: greedy.move, generous: generous.move, own, others } : null;
}

function tradeOffIn({ choice, others }: Comparison, made: Evaluation): TradeOff | null {
  const richest = others.reduce((leader, each) => (each.value > leader.value ? each : leader), choice);
  return tradeOffBetween(made, choice) ?? tradeOffBetween(richest, made);
}

/** Null if the move was not evaluated. Advice that was followed is never faulted, whichever policy gave it. */
export function judge(comparison: Comparison, move: Move, followedAdvice = false): Judgement | null {
  const made = evaluationOf(comparison, move);
  if (made === null) return null;
  const best = comparison.choice;
  const loss = followedAdvice ? 0 : lossOf(best, made);
  if (loss === 0) {
    return {
      grade: sameMove(best.move, move) ? 'best' : 'good',
      made,
      best,
      loss,
      tradeOff: tradeOffIn(comparison, made),
    };
  }
  const grade = loss < LEAST_MISTAKE ? 'slip' : loss < LEAST_BLUNDER ? 'mistake' : 'blunder';
  return { grade, made, best, loss, tradeOff: null };
}
