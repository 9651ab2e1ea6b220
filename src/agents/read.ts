import { z } from 'zod';
import { colorSchema, seatSchema } from '../game/schemas.js';

/** What one seat can infer from public moves about an opponent's value for a colour. In cents. */
export const readSchema = z.object({
  seat: seatSchema,
  color: colorSchema,
  /** The range holds the value at least 80% of the time. Both ends are included. */
  low: z.int(),
  high: z.int(),
  mean: z.int(),
});
export type Read = z.infer<typeof readSchema>;
