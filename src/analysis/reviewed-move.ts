/** One move, judged on what its seat knew then. */
import type { Evaluation, Thought } from '../agents/thought.js';
import type { Cents } from '../game/chips.js';
import { type Move, type Offer, sameMove } from '../game/offer.js';
import { proposerOf } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import type { Actor } from '../table/events.js';
import { appraisalOf } from '../table/thinking.js';
import { bestOf, type DecisionRow, evaluationOf } from './decisions.js';

/** `good` is behind the best by no more than the search's noise. */
export type Grade = 'best' | 'good' | 'slip' | 'mistake' | 'blunder';

export interface Judgement {
  readonly grade: Grade;
  readonly made: Evaluation;
  readonly best: Evaluation;
  /** The expected gain given up over the rest of the game. Zero for a best or a good move. */
  readonly cost: Cents;
}

export interface ReviewedMove {
  readonly turn: number;
  readonly proposer: Seat;
  readonly actor: Actor;
  readonly move: Move;
  /** The turn's offer, and what it was worth to the reader. */
  readonly offer: Offer | null;
  readonly gain: Cents;
  readonly partner: Seat | null;
  /** The reader made the move that their own assistant named. */
  readonly advised: boolean;
  /** Null for a move that the Delegate or a stand-in made, and for one that is still being weighed. */
  readonly judgement: Judgement | null;
}

const NOISE_IN_ERRORS = 2;
/** The smallest step between two values. A gap under it is not worth a word, however sure the search is. */
const LEAST_COST: Cents = 10;
const LEAST_MISTAKE: Cents = 50;
const LEAST_BLUNDER: Cents = 150;

export function judge(appraisal: Thought | null, move: Move): Judgement | null {
  const made = evaluationOf(appraisal, move);
  if (appraisal === null || made === null) return null;
  const best = bestOf(appraisal);
  const gap = best.value - made.value;
  if (gap <= 0) return { grade: 'best', made, best: made, cost: 0 };
  // Each error is against the search's choice, so their sum bounds the error of the gap between any two moves.
  if (gap < LEAST_COST || gap <= NOISE_IN_ERRORS * (made.error + best.error)) {
    return { grade: sameMove(appraisal.choice.move, move) ? 'best' : 'good', made, best, cost: 0 };
  }
  return { grade: gap < LEAST_MISTAKE ? 'slip' : gap < LEAST_BLUNDER ? 'mistake' : 'blunder', made, best, cost: gap };
}

export function reviewedMove(row: DecisionRow): ReviewedMove {
  const { turn, actor, final, offer, kind, decision } = row;
  return {
    turn,
    actor,
    offer,
    proposer: proposerOf(turn),
    move: final,
    advised: row.reaction === 'followed',
    gain: (kind === 'offer' ? row.proposerGain : row.responderGain) ?? 0,
    partner: row.game.table.game.turns[turn]?.partner ?? null,
    judgement: actor === 'player' || actor === 'timeout' ? judge(appraisalOf(decision), final) : null,
  };
}
