import { z } from 'zod';
import type { Move } from '../game/offer.js';
import type { Seat } from '../game/seat.js';
import type { SeatView } from '../game/view.js';
import { evaluationSchema } from './evaluation.js';
import { explanationSchema } from './explanation.js';

export { type Evaluation, evaluationOf } from './evaluation.js';
export { type CluedRead, cluedReadSchema } from './explanation.js';

/** Policies that need nothing but a processor. */
export const SEARCH_POLICIES = ['bayesian', 'planner', 'human-like'] as const;
export const POLICIES = [...SEARCH_POLICIES, 'llm', 'llm-refined', 'hybrid'] as const;
export const STYLES = ['competitive', 'balanced', 'cooperative'] as const;

export type SearchPolicy = (typeof SEARCH_POLICIES)[number];
export type Policy = (typeof POLICIES)[number];
export type Style = (typeof STYLES)[number];

export const thoughtSchema = z.object({
  policy: z.enum(POLICIES),
  style: z.enum(STYLES),
  /** Iterations spent. Zero for a policy that does not search. */
  budget: z.number(),
  choice: evaluationSchema,
  /** Other moves that were weighed, including every one the question asked to `consider`. */
  others: z.array(evaluationSchema),
  /** Only from the planner, and only where the question asked it to `explain`. */
  explanation: explanationSchema.optional(),
});
export type Thought = z.infer<typeof thoughtSchema>;

/** Plain data, so that it can cross to a worker. The same question always gets the same thought. */
export interface Question {
  readonly policy: SearchPolicy;
  readonly style: Style;
  readonly view: SeatView;
  readonly seed: number;
  /** The share of the full search budget to spend. The default is 1. */
  readonly effort?: number;
  /** Legal moves to evaluate as carefully as the choice: a player's draft, or the move they made. */
  readonly consider?: readonly Move[];
  /** Asks the planner for its reads and its reason. That never changes its move. */
  readonly explain?: boolean;
  /** Passing by choice is forbidden at this table. */
  readonly mustOffer?: boolean;
  /**
   * Seats that everyone knows a bot has played from the start, which sharpens the planner's early chances.
   * Never list a delegate or a stand-in: the first is secret, and the second has a person's history.
   */
  readonly bots?: readonly { readonly seat: Seat; readonly policy: SearchPolicy }[];
}
