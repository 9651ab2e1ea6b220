import { bodyLimit } from 'hono/body-limit';
import type { z } from 'zod';
import { REFUSED } from '../../../screens/guests/refusals.js';
import { refuse } from '../access.js';
import type { Exchange } from '../context.js';
import { LIMITS } from '../limits.js';

/** Called once the asker is known, so that nobody else can make us hold a large body. */
export async function limitBody(c: Exchange, maxSize: number, tooLarge: string): Promise<void> {
  await bodyLimit({ maxSize, onError: () => refuse(413, tooLarge) })(c, async () => {});
}

export async function jsonBody<T>(c: Exchange, schema: z.ZodType<T>): Promise<T> {
  await limitBody(c, LIMITS.messageBytes, REFUSED.unreadable);
  return schema.safeParse(await c.req.json().catch(() => null)).data ?? refuse(400, REFUSED.unreadable);
}
