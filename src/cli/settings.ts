import { existsSync, readFileSync } from 'node:fs';
import dotenv from 'dotenv';
import { z } from 'zod';
import { decodeText } from '../base/text.js';
import { UserError } from '../chat/user-error.js';

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });

function wholeNumber(least: number): z.ZodType<number> {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error });
}

const port = wholeNumber(0).refine((port) => port <= 65_535, 'must be a port number, 65535 at most');
const bindAddress = z
  .union([z.ipv4(), z.ipv6(), z.literal('localhost')], 'must be an IP address, such as 127.0.0.1 or 0.0.0.0')
  .default('127.0.0.1');

const settingsSchema = z.object({
  DISCORD_TOKEN: z.string().optional(),
  DISCORD_API_URL: webAddress.optional(),
  DISCORD_REQUESTS_PER_SECOND: wholeNumber(1).optional(),
  DISCORD_THREADS_PER_FIVE_MINUTES: wholeNumber(1).optional(),
  DISCORD_FOLLOW_UPS_PER_MINUTE: wholeNumber(1).optional(),
  DISCORD_DMS_PER_MINUTE: wholeNumber(1).optional(),

  SLACK_BOT_TOKEN: z.string().startsWith('xoxb-', 'must be the bot token, which starts with xoxb-').optional(),
  SLACK_APP_TOKEN: z.string().startsWith('xapp-', 'must be the app-level token, which starts with xapp-').optional(),
  SLACK_API_URL: webAddress.optional(),
  SLACK_POSTS_PER_MINUTE: wholeNumber(1).optional(),
  SLACK_CHANNEL_POSTS_PER_MINUTE: wholeNumber(1).optional(),
  SLACK_OVERFLOW: z.enum(['on', 'off'], 'must be on or off').optional(),

  GEMINI_API_KEY: z.string().optional(),
  GEMINI_MODEL: z.string().default('gemini-flash-lite-latest'),
  GEMINI_BASE_URL: webAddress.optional(),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: webAddress.optional(),
  OPENAI_MODEL: z.string().optional(),
  MODEL_CALLS_PER_MINUTE: wholeNumber(1).default(15),
  MODEL_CALLS_PER_DAY: wholeNumber(0).default(500),

  DATABASE_URL: z
    .string()
    .regex(/^(file:.+|postgres(ql)?:\/\/.+)$/, 'must be file:PATH or postgresql://USER:PASSWORD@HOST/NAME')
    .default('file:./data/chiptable.db'),

  CLASS_HOSTS: z
    .string()
    .regex(/^[\w:,\s]+$/, 'must be user or role ids, with commas between them')
    .transform((list) => list.split(/[,\s]+/).filter(Boolean))
    .default([]),

  /** Zero takes any free port, and logs it. */
  HEALTH_PORT: port.optional(),
  HEALTH_HOST: bindAddress,

  WEB_PORT: port.optional(),
  WEB_HOST: bindAddress,
  WEB_URL: webAddress
    .refine((url) => /^https?:\/\/[^/?#@]+\/?$/i.test(url), 'must have no path, like https://chips.example.org')
    .optional(),
  WEB_HOST_KEY: z
    .string()
    .regex(/^[\w-]{20,200}$/, 'must be 20 or more random letters and digits')
    .optional(),
  WEB_WALK_INS: z.enum(['on', 'off'], 'must be on or off').optional(),

  /** For tests against a fake whose quotas run fast. */
  CHAT_SPEED: wholeNumber(1).default(1),

  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
});

export type Settings = z.infer<typeof settingsSchema>;

export const SETTING_NAMES: readonly string[] = Object.keys(settingsSchema.shape);

type Environment = Readonly<Record<string, string | undefined>>;

/** An empty value counts as unset. A message names the setting and never repeats its value. */
export function parseSettings(environment: Environment): Settings {
  const given = Object.entries(environment).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    throw new UserError(parsed.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}.`).join('\n'));
  }
  const settings = parsed.data;
  if ((settings.SLACK_BOT_TOKEN === undefined) !== (settings.SLACK_APP_TOKEN === undefined)) {
    const missing = settings.SLACK_BOT_TOKEN === undefined ? 'SLACK_BOT_TOKEN' : 'SLACK_APP_TOKEN';
    throw new UserError(
      `Slack needs two tokens, and ${missing} is not set. Run "chiptable setup slack" for the steps.`,
    );
  }
  return settings;
}

export function envFileText(): string {
  const decoded = decodeText(existsSync('.env') ? readFileSync('.env') : new Uint8Array());
  if (decoded === null) throw new UserError('.env is not a text file. Save it as plain text.');
  return decoded.text;
}

export function readEnvFile(): Environment {
  return dotenv.parse(envFileText());
}

/** From the environment, then `.env`. */
export function loadSettings(): Settings {
  return parseSettings({ ...readEnvFile(), ...process.env });
}
