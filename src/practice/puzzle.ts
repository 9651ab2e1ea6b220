/** A position to solve. It holds one seat's view and no deal, so it cannot show what that seat could not know. */
import { z } from 'zod';
import { type Question, STYLES } from '../agents/thought.js';
import type { Move } from '../game/offer.js';
import { moveSchema, offerSchema, seatSchema, turnSchema, valuesSchema } from '../game/schemas.js';

/** What to ask for, how much, at what price, whether to accept, and reading an opponent. */
export const GENERATED_THEMES = ['colors', 'size', 'price', 'answer', 'reading'] as const;
export const THEMES = ['mistakes', ...GENERATED_THEMES] as const;
export type GeneratedTheme = (typeof GENERATED_THEMES)[number];
export type Theme = (typeof THEMES)[number];

export interface Puzzle {
  readonly theme: Theme;
  /** For the judge. It has a fixed seed, so one move always gets one grade. */
  readonly question: Omit<Question, 'policy'>;
  /** The moves on its buttons. With none, the player builds an offer. */
  readonly choices: readonly Move[];
  readonly best: Move;
  /** The move that is clearly worse: the obvious one, or the one that the player made in their game. */
  readonly tempting: Move;
}

/** Only generated puzzles are stored. A player's mistakes are read from their games. */
export const puzzleSchema: z.ZodType<Puzzle> = z.object({
  theme: z.enum(GENERATED_THEMES),
  question: z.object({
    view: z.object({
      seat: seatSchema,
      values: valuesSchema,
      turns: z.array(turnSchema),
      offer: offerSchema.optional(),
    }),
    style: z.enum(STYLES),
    seed: z.number(),
  }),
  choices: z.array(moveSchema),
  best: moveSchema,
  tempting: moveSchema,
});

export const BOTH_ANSWERS: readonly Move[] = [{ accept: true }, { accept: false }];
