import { z } from 'zod';
import { type Move, sameMove } from '../game/offer.js';
import { moveSchema } from '../game/schemas.js';

export const evaluationSchema = z.object({
  move: moveSchema,
  /** The seat's gain in cents if this trade happens. Zero for a pass or a decline. */
  gain: z.number(),
  /** The chance that someone accepts an offer. Null for a pass or an answer. */
  chance: z.number().nullable(),
  /** The seat's expected gain in cents from here on, as far as the policy looks ahead. */
  value: z.number(),
  /** The standard error of `value` less the chosen move's `value`. Zero where nothing was sampled. */
  error: z.number(),
  /** The other two players' expected gain from here on, together. Only the planner gives this and the next two. */
  othersValue: z.number().optional(),
  /** What the style aims for: `value`, plus the share of `othersValue` that the style counts. */
  score: z.number().optional(),
  /** The standard error of `score` less the chosen move's `score`. */
  scoreError: z.number().optional(),
});
export type Evaluation = z.infer<typeof evaluationSchema>;

/** A policy's chosen move, and the others that it evaluated. */
export interface Comparison {
  readonly choice: Evaluation;
  readonly others: readonly Evaluation[];
}

export function evaluationOf({ choice, others }: Comparison, move: Move): Evaluation | null {
  return [choice, ...others].find((each) => sameMove(each.move, move)) ?? null;
}
