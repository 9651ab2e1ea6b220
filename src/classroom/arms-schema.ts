import { z } from 'zod';
import type { Mode } from '../table/options.js';
import { SETTING_SCHEMAS, type Settings } from '../table/settings.js';

const MOST_ARMS = 8;

const name = z.string().regex(/^[a-z][a-z0-9_]{0,29}$/, 'must be up to 30 lower-case letters, digits and underscores');

/** The first arm is the control. */
export function armsSchema(modes: z.ZodType<Mode[]>): z.ZodType<Arm[]> {
  const changes = z.object({ modes, ...SETTING_SCHEMAS }).partial().shape;
  return z
    .array(z.strictObject({ name, ...changes }))
    .max(MOST_ARMS)
    .refine((arms) => arms.length !== 1, 'must have at least 2 items, or none')
    .refine((arms) => new Set(arms.map((arm) => arm.name)).size === arms.length, 'two arms have the same name');
}

export type Arm = { name: string; modes?: Mode[] } & Partial<Settings>;
