import type { Log } from '../../base/log.js';

/** Slack publishes no exact figure for these, so they are settings. */
export interface SlackLimits {
  /** `chat.postMessage` across the workspace. Slack says "several hundred". */
  readonly postsPerMinute: number;
  /** `chat.postMessage` in one channel, with its threads. Slack says "generally" one a second. */
  readonly channelPostsPerMinute: number;
}

export const DEFAULT_LIMITS: SlackLimits = { postsPerMinute: 300, channelPostsPerMinute: 60 };

export interface SlackAccess {
  readonly botToken: string;
  readonly appToken: string;
  /** The Web API's address, for proxies and tests. */
  readonly apiUrl?: string | undefined;
  /** For each call. Ten seconds unless given. */
  readonly timeoutMs?: number | undefined;
}

export interface SlackOptions extends SlackAccess {
  readonly log: Log;
  readonly limits?: { readonly [Name in keyof SlackLimits]?: number | undefined };
  /** Whether a DM may go through a response_url when the workspace's posts run short. On unless given. */
  readonly overflow?: 'on' | 'off' | undefined;
  /** Divides every pacing window and back-off, for tests against a fake that runs as fast. */
  readonly speed?: number;
}

export function timeoutOf(access: SlackAccess): number {
  return access.timeoutMs ?? 10_000;
}
