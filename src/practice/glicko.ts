/** Glicko-2, after Glickman's "Example of the Glicko-2 system". A first attempt is one game between a player and a puzzle. */
import { z } from 'zod';

export const ratingSchema = z.object({ value: z.number(), deviation: z.number(), volatility: z.number() });
export type Rating = z.infer<typeof ratingSchema>;

export const NEW_RATING: Rating = { value: 1500, deviation: 350, volatility: 0.06 };

/** Rating points in one unit of the system's own scale. */
const SCALE = 173.7178;
/** The system's τ, which limits how fast volatility changes. */
const TAU = 0.5;
const HALVINGS = 50;

export interface Result {
  readonly opponent: Rating;
  readonly won: boolean;
}

/** The root of Glickman's f, by bisection. It lies within a few τ of the old logarithm. */
function newVolatility(old: number, surprise: number, spread: number): number {
  const start = Math.log(old ** 2);
  const f = (x: number): number =>
    (Math.exp(x) * (surprise ** 2 - spread - Math.exp(x))) / (2 * (spread + Math.exp(x)) ** 2) - (x - start) / TAU ** 2;
  let [low, high] = [start - 10 * TAU, start + 10 * TAU];
  for (let step = 0; step < HALVINGS; step += 1) {
    const middle = (low + high) / 2;
    [low, high] = f(middle) > 0 ? [middle, high] : [low, middle];
  }
  return Math.exp(low / 2);
}

/** The rating after one period with at least one result. */
export function rated(rating: Rating, results: readonly Result[]): Rating {
  let [information, lead] = [0, 0];
  for (const { opponent, won } of results) {
    const weight = 1 / Math.sqrt(1 + (3 * (opponent.deviation / SCALE) ** 2) / Math.PI ** 2);
    const expected = 1 / (1 + Math.exp((-weight * (rating.value - opponent.value)) / SCALE));
    information += weight ** 2 * expected * (1 - expected);
    lead += weight * (Number(won) - expected);
  }
  const variance = (rating.deviation / SCALE) ** 2;
  const volatility = newVolatility(rating.volatility, lead / information, variance + 1 / information);
  const after = 1 / (1 / (variance + volatility ** 2) + information);
  return { value: rating.value + SCALE * after * lead, deviation: SCALE * Math.sqrt(after), volatility };
}
