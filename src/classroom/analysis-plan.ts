/** What a study promises before it starts: the outcome that counts, and who is left out. */
import { z } from 'zod';

export const primaryOutcomeSchema = z.strictObject({
  /** A trio's scaled surplus, or its use of the help. */
  measure: z.enum(['surplus', 'uptake']),
  games: z.enum(['all', 'last']).default('all'),
});
export type PrimaryOutcome = z.infer<typeof primaryOutcomeSchema>;

const limit = z.int().min(1).max(1000).optional();

/** A person is excluded at this many or more, counted over the whole class. */
export const exclusionsSchema = z.strictObject({
  failedChecks: limit,
  quizMistakes: limit,
  timeouts: limit,
  absentMoves: limit,
});
export type ExclusionRule = keyof z.infer<typeof exclusionsSchema>;
export const EXCLUSION_RULES = exclusionsSchema.keyof().options;
