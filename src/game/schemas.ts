import { z } from 'zod';
import { COLORS, colorsFor, colorsOf, type Values } from './chips.js';
import type { Deal } from './deal.js';
import type { Move, Offer } from './offer.js';
import { STANDARD_RULES } from './rule-set.js';
import type { Turn } from './rules.js';
import type { BySeat } from './seat.js';

export const seatSchema = z.literal([0, 1, 2]);
export const colorSchema = z.enum(COLORS);
export function bySeatSchema<T>(item: z.ZodType<T>): z.ZodType<BySeat<T>> {
  return z.tuple([item, item, item]) as z.ZodType<BySeat<T>>;
}

const lotSchema = z.object({ color: colorSchema, count: z.int().min(1) });
export const offerSchema: z.ZodType<Offer> = z.object({ give: lotSchema, get: lotSchema });

export const moveSchema: z.ZodType<Move> = z.union([
  z.object({ offer: offerSchema.nullable() }),
  z.object({ accept: z.boolean() }),
]);

export const turnSchema: z.ZodType<Turn> = z.object({
  offer: offerSchema.nullable(),
  partner: z.literal([0, 1, 2, null], 'must be 0, 1, 2 or null'),
});

const privateValueSchema = z
  .number()
  .refine((value) => STANDARD_RULES.privateValues.includes(value), 'a value must be 10, 20, ... or 100 cents');

export const valuesSchema: z.ZodType<Values> = z
  .strictObject({
    green: z.literal(STANDARD_RULES.greenValue, `green is always worth ${STANDARD_RULES.greenValue} cents`),
    red: privateValueSchema,
    blue: privateValueSchema.optional(),
    purple: privateValueSchema.optional(),
  })
  .refine((values) => colorsFor(colorsOf(values).length).every((color) => color in values), 'purple needs blue');

export const dealSchema: z.ZodType<Deal> = bySeatSchema(valuesSchema).refine(
  (deal) => deal.every((values) => colorsOf(values).length === colorsOf(deal[0]).length),
  'all three seats need values for the same colours',
);
