import type { Log } from '../../base/log.js';

export interface DiscordAccess {
  readonly token: string;
  /** For a proxy or a test. It stands for `https://discord.com/api`. */
  readonly apiUrl?: string;
}

export interface DiscordOptions extends DiscordAccess {
  readonly log: Log;
  readonly requestsPerSecond?: number;
  readonly threadsPerFiveMinutes?: number;
  /** First DMs to people. Later ones to the same person do not count. */
  readonly dmsPerMinute?: number;
  /** Private replies in one channel, apart from the first reply to each interaction. */
  readonly followUpsPerMinute?: number;
  /** Divides every pacing window, to match a fake whose quotas run fast. */
  readonly speed?: number;
}

export const DEFAULT_PACE = {
  /** Discord allows 50. The rest is left for the calls that discord.js makes by itself. */
  requestsPerSecond: 48,
  /** Discord publishes none of these three. */
  followUpsPerMinute: 30,
  threadsPerFiveMinutes: 50,
  dmsPerMinute: 60,
} as const;

/** In characters. */
export const LIMITS = {
  content: 2000,
  title: 256,
  embedDescription: 4096,
  buttonLabel: 80,
  choiceLabel: 100,
  selectPlaceholder: 150,
  inputPlaceholder: 100,
  inputText: 4000,
  formLabel: 45,
  altText: 1024,
  threadName: 100,
  nonce: 25,
} as const;
