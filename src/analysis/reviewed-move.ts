/** One move, judged on what its seat knew then. */
import { type Judgement, judge } from '../agents/judge.js';
import type { Cents } from '../game/chips.js';
import { type Move, type Offer, sameMove } from '../game/offer.js';
import { proposerOf } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import type { Actor } from '../table/events.js';
import { appraisalOf } from '../table/thinking.js';
import type { DecisionRow } from './decisions.js';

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
  readonly judgement: Judgement | null;
}

/** Null for a move that the Delegate or a stand-in made, and for one that is still being weighed. */
export function judgementOf({ actor, final, decision }: DecisionRow): Judgement | null {
  const appraisal = actor === 'player' || actor === 'timeout' ? appraisalOf(decision) : null;
  const suggested = [decision, ...decision.coaching].map(({ advice }) => advice?.thought.choice.move);
  const followed = suggested.some((move) => move !== undefined && sameMove(move, final));
  return appraisal && judge(appraisal, final, followed);
}

export function reviewedMove(row: DecisionRow): ReviewedMove {
  const { turn, actor, final, offer, kind } = row;
  return {
    turn,
    actor,
    offer,
    proposer: proposerOf(turn),
    move: final,
    advised: row.reaction === 'followed',
    gain: (kind === 'offer' ? row.proposerGain : row.responderGain) ?? 0,
    partner: row.game.table.game.turns[turn]?.partner ?? null,
    judgement: judgementOf(row),
  };
}
