import { type Logger, LogLevel, WebClient, type WebClientOptions } from '@slack/web-api';
import type { Log } from '../../base/log.js';
import { ChatError } from '../../chat/port.js';
import { unreachable } from './errors.js';
import { type SlackAccess, timeoutOf } from './options.js';

const SLACK_API = 'https://slack.com/api/';

/** The SDK's debug lines hold whole payloads, and so do the objects beside its warnings. Neither is passed on. */
export function sdkLogger(log?: Log): Logger {
  const ignore = (): void => {};
  const pass = (first: unknown): void => {
    if (typeof first === 'string') log?.debug({ platform: 'slack' }, first.slice(0, 200));
  };
  const getLevel = (): LogLevel => LogLevel.WARN;
  return { debug: ignore, info: ignore, warn: pass, error: pass, setLevel: ignore, setName: ignore, getLevel };
}

/** By default one 429 pauses every call on a client, and it retries for half an hour with no timeout. */
export function clientOptions(access: SlackAccess, log?: Log): WebClientOptions {
  return {
    slackApiUrl: access.apiUrl ?? SLACK_API,
    logger: sdkLogger(log),
    timeout: timeoutOf(access),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    // The pacer bounds this. A queue in the SDK would hold a card that is already drawn, and make a modal late.
    maxRequestConcurrency: Number.POSITIVE_INFINITY,
  };
}

export function webClient(access: SlackAccess, log?: Log): WebClient {
  return new WebClient(access.botToken, clientOptions(access, log));
}

function isSlackAddress(address: string, access: SlackAccess): boolean {
  if (!URL.canParse(address)) return false;
  const url = new URL(address);
  if (url.origin === new URL(access.apiUrl ?? SLACK_API).origin) return true;
  return url.protocol === 'https:' && /(^|\.)slack(-gov)?\.com$/.test(url.hostname);
}

export interface Fetched {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer;
}

/** For addresses that arrive in payloads. Cards and the token go only to Slack, so a caller follows any redirect through here. */
export async function fetchFromSlack(address: string, init: RequestInit, access: SlackAccess): Promise<Fetched> {
  if (!isSlackAddress(address, access)) throw new ChatError('forbidden', 'The address given is not one of Slack’s.');
  try {
    const signal = AbortSignal.timeout(timeoutOf(access));
    const response = await fetch(address, { ...init, redirect: 'manual', signal });
    return { status: response.status, headers: response.headers, body: Buffer.from(await response.arrayBuffer()) };
  } catch (error) {
    throw unreachable(error);
  }
}
