import { z } from 'zod';

/** A button names its turn in up to three digits. */
const MOST_TURNS = 999;

export const rulesSchema = z
  .object({
    turns: z.int().min(1).max(MOST_TURNS),
    /** Of each colour, for each player. */
    startingChips: z.int().min(1).max(333),
    /** In cents, the same for everyone. */
    greenValue: z.int().min(1),
    /** In cents, ascending. Every colour but green is drawn from these, independently and uniformly. */
    privateValues: z.array(z.int().min(1)).min(1).readonly(),
  })
  .readonly();
/** The numbers that a game is played by. A table stores its own, so a later change leaves its games as they were. */
export type Rules = z.infer<typeof rulesSchema>;

/** Those of both papers. The files that `score`, `agent` and `simulate` read and write always follow them. */
export const STANDARD_RULES: Rules = {
  turns: 9,
  startingChips: 10,
  greenValue: 50,
  privateValues: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
};

export function isStandard({ turns, startingChips, greenValue, privateValues }: Rules): boolean {
  return (
    turns === STANDARD_RULES.turns &&
    startingChips === STANDARD_RULES.startingChips &&
    greenValue === STANDARD_RULES.greenValue &&
    privateValues.join() === STANDARD_RULES.privateValues.join()
  );
}
