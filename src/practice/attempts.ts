/** A player's attempts at puzzles, and when a mistake of their own comes back. */
import { z } from 'zod';
import { GRADES } from '../agents/judge.js';
import { DAY } from '../base/time.js';
import { THEMES } from './puzzle.js';

export const attemptSchema = z.object({
  /** The puzzle's key. */
  puzzle: z.string(),
  theme: z.enum(THEMES),
  at: z.number(),
  grade: z.enum(GRADES),
  /** Cents of expected gain given up. */
  loss: z.number(),
  solved: z.boolean(),
  /** They asked for the answer without trying. */
  gaveUp: z.boolean().optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

const RETURN_AFTER = 3 * DAY;
const SOLVES_TO_RETIRE = 2;

/** When a mistake is next due, given the attempts at it, newest first. Null once it has been solved twice running. */
export function dueAt(madeAt: number, attempts: readonly Attempt[]): number | null {
  const solves = attempts.slice(0, SOLVES_TO_RETIRE).filter(({ solved }) => solved).length;
  return solves === SOLVES_TO_RETIRE ? null : (attempts[0]?.at ?? madeAt) + RETURN_AFTER;
}

/** An attempt counts unless the player has only just seen the answer. A generated puzzle counts once. */
export function counts(earlier: readonly Attempt[], now: number): boolean {
  const [last] = earlier;
  return last === undefined || (last.theme === 'mistakes' && now >= last.at + RETURN_AFTER);
}
