/** What a scenario may hold. It is apart from `scenario.ts` because the browser's page imports that, and zod is large. */
import { z } from 'zod';
import { COLORS } from './chips.js';

const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(most)
    .regex(/^[^\p{Cc}\u202a-\u202e\u2066-\u2069]*$/u, 'must be one line of text');

/** Short enough for two to fit on a button. A typed offer is read by it, so it cannot pass for a count or a colour. */
const nameSchema = line(20)
  .regex(/^\p{L}/u, 'must begin with a letter')
  .refine(
    (name) => !COLORS.some((color) => [color, `${color}s`, color[0]].includes(name.toLowerCase())),
    'cannot be the name of a colour',
  );

const goodSchema = z.strictObject({
  /** As in "1 lab day" and "3 lab days". */
  one: nameSchema,
  many: nameSchema,
  /** For the brief of a player who values it most, and of one who values it least. */
  high: line(200).optional(),
  low: line(200).optional(),
});
export type Good = z.infer<typeof goodSchema>;

function areDistinct(goods: readonly Good[]): boolean {
  const names = goods.flatMap(({ one, many }) => [...new Set([one.toLowerCase(), many.toLowerCase()])]);
  return new Set(names).size === names.length;
}

export const scenarioSchema = z.strictObject({
  title: line(60),
  story: line(400),
  /** In the order of the colours, so the first is worth the same to everyone. */
  goods: z.array(goodSchema).min(2).max(COLORS.length).refine(areDistinct, 'two goods have the same name'),
});
export type Scenario = z.infer<typeof scenarioSchema>;
