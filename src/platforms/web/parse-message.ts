import { z } from 'zod';
import { LONGEST_COMMAND } from '../../chat/parse-command.js';
import type { ClientMessage } from './wire.js';

const LONGEST_ANSWER = 4000;
const MOST_ANSWERS = 30;

const nonce = z.string().regex(/^[\w-]{1,40}$/);
const name = z.string().regex(/^[a-zA-Z][\w-]{0,39}$/);
const press = { nonce, ref: z.string().max(200).nullable(), id: z.string().min(1).max(100) };

/** A field that was left empty is absent, as on the chat platforms. */
const answers = z
  .record(name, z.string().max(LONGEST_ANSWER))
  .refine((given) => Object.keys(given).length <= MOST_ANSWERS)
  .transform((given) => Object.fromEntries(Object.entries(given).filter(([, value]) => value.trim() !== '')));

const messageSchema: z.ZodType<ClientMessage> = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ping') }),
  z.strictObject({ type: z.literal('click'), ...press, value: z.string().max(100).optional() }),
  z.strictObject({ type: z.literal('submit'), ...press, answers }),
  // One character over, so that the bot's own words say that a command is too long.
  z.strictObject({ type: z.literal('typed'), nonce, text: z.string().max(LONGEST_COMMAND + 1), direct: z.boolean() }),
  z.strictObject({ type: z.literal('command'), nonce, path: z.array(name).min(1).max(3), options: answers }),
]);

/** Null for anything that our page would not send. */
export function parseMessage(text: string): ClientMessage | null {
  try {
    return messageSchema.safeParse(JSON.parse(text)).data ?? null;
  } catch {
    return null;
  }
}
