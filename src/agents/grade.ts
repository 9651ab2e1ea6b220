import type { Move } from '../game/offer.js';
import { type Judgement, judge } from './judge.js';
import { readsOf } from './planner/reads.js';
import type { Read } from './read.js';
import { think } from './think.js';
import type { Question, Thought } from './thought.js';

/** `move` must be legal in the view. */
export type GradeQuestion = Omit<Question, 'policy'> & { readonly move: Move };

export interface GradedMove extends Judgement {
  /** That someone accepts the offer made. Null for a pass or an answer. */
  readonly chance: number | null;
  /** As of just before the move. */
  readonly reads: readonly Read[];
  /** The search behind the grade. `judge` can grade any other move that was asked for in `consider`. */
  readonly thought: Thought;
}

/** Grades one move on what its seat knew. The same question always gets the same grade. */
export function gradeMove({ move, consider = [], ...question }: GradeQuestion): GradedMove {
  const thought = think({ ...question, policy: 'planner', consider: [move, ...consider] });
  const judgement = judge(thought, move);
  if (judgement === null) throw new RangeError('That move is not open to this seat.');
  return { ...judgement, chance: judgement.made.chance, reads: readsOf(question.view, question.bots), thought };
}
