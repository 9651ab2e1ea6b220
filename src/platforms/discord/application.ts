import { type InternalRequest, RequestMethod, Routes } from 'discord.js';
import { z } from 'zod';
import { type Call, read, snowflake } from './api.js';

const applicationSchema = z.object({
  id: snowflake,
  name: z.string(),
  /** Anyone may invite it. A new application starts so. */
  bot_public: z.boolean().optional(),
  /** If set, Discord sends interactions there and none to the gateway. */
  interactions_endpoint_url: z.string().nullish(),
});

const loginsSchema = z.object({
  session_start_limit: z.object({ total: z.number(), remaining: z.number(), reset_after: z.number() }),
});

export type Application = z.infer<typeof applicationSchema>;
export type Logins = z.infer<typeof loginsSchema>['session_start_limit'];

export const BAD_TOKEN = 'Discord does not accept DISCORD_TOKEN.';
export const NEW_TOKEN = 'Press Reset Token on the Bot page of the Developer Portal, and put the new token in .env.';

/** People often paste the word that goes before a token in a request. */
export function bareToken(token: string): string {
  return token.trim().replace(/^Bot\s+/i, '');
}

export async function get<T>(call: Call, fullRoute: InternalRequest['fullRoute'], schema: z.ZodType<T>): Promise<T> {
  return read(schema, await call({ method: RequestMethod.Get, fullRoute }));
}

export function fetchApplication(call: Call): Promise<Application> {
  return get(call, Routes.currentApplication(), applicationSchema);
}

export async function fetchLogins(call: Call): Promise<Logins> {
  return (await get(call, Routes.gatewayBot(), loginsSchema)).session_start_limit;
}

/**
 * Discord resets the token of a bot that uses up its day's logins. A crashing process remembers nothing,
 * so we go by Discord's own count: once half are gone, the rest are spread over what is left of the day.
 */
export function loginDelayMs({ total, remaining, reset_after }: Logins): number {
  return remaining > total / 2 ? 0 : Math.ceil(reset_after / Math.max(remaining, 1));
}
