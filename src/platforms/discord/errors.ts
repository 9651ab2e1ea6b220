import { RESTJSONErrorCodes as Code, DiscordAPIError, HTTPError, RateLimitError } from 'discord.js';
import { Blocked } from '../../chat/blocked.js';
import { ChatError, type ChatErrorKind } from '../../chat/port.js';

/** Discord answered, and said no. */
export class Refusal extends ChatError {
  constructor(
    kind: ChatErrorKind,
    message: string,
    readonly status: number,
    readonly code: number,
    retryAfterMs: number | null,
  ) {
    super(kind, message, retryAfterMs);
  }
}

/** The codes whose HTTP status alone would mislead. */
const KINDS: ReadonlyMap<number, ChatErrorKind> = new Map([
  [Code.InvalidWebhookToken, 'gone'],
  [Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages, 'gone'],
  [Code.OpeningDirectMessagesTooFast, 'retry'],
  [Code.CannotSendMessagesToThisUser, 'forbidden'],
  [Code.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds, 'forbidden'],
  [Code.InvalidRecipients, 'forbidden'],
  [Code.CannotExecuteActionOnDMChannel, 'forbidden'],
  [Code.CannotExecuteActionOnThisChannelType, 'forbidden'],
  [Code.InvalidActionOnArchivedThread, 'forbidden'],
  [Code.ThreadLocked, 'forbidden'],
  [Code.MaximumActiveThreads, 'forbidden'],
]);

/** A bad token is `retry`, so that messages wait for a new one and are not given up. */
const KINDS_BY_STATUS: Readonly<Record<number, ChatErrorKind>> = { 401: 'retry', 403: 'forbidden', 404: 'gone' };
/** Discord counts refusals against our address, and names no wait for these. */
const REFUSED_WAIT_MS = 30_000;

export function isRefusal(error: unknown, ...codes: readonly number[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

export function isBadToken(error: unknown): boolean {
  return error instanceof Refusal && error.status === 401;
}

/** For a failed request. The original is dropped, since it holds the card and its address may hold a token. */
export function requestError(error: unknown): ChatError {
  if (error instanceof RateLimitError) {
    return new ChatError('retry', 'Discord asked us to slow down.', Math.max(error.retryAfter, error.timeToReset, 0));
  }
  if (error instanceof DiscordAPIError) {
    const code = Number(error.code);
    const kind = KINDS.get(code) ?? KINDS_BY_STATUS[error.status] ?? 'unknown';
    const message = `Discord refused (${code || error.status}): ${error.message}`;
    return new Refusal(kind, message, error.status, code, kind === 'retry' ? REFUSED_WAIT_MS : null);
  }
  if (error instanceof HTTPError) return new ChatError('retry', `Discord failed with status ${error.status}.`);
  if (error instanceof Error && ['AbortError', 'TimeoutError'].includes(error.name)) {
    return new ChatError('retry', 'Discord did not answer in time.');
  }
  return new ChatError('retry', `Could not reach Discord: ${reasonOf(error)}`);
}

/** Marks the refusals that concern all of the bot's messages, and not only this one. */
export function asBlocked(error: unknown): ChatError {
  const failure = asChatError(error);
  if (isBadToken(error)) return new Blocked('token', failure.message);
  return isRefusal(error, Code.SendMessagesHasBeenTemporarilyDisabled)
    ? new Blocked('limit', failure.message)
    : failure;
}

export function asChatError(error: unknown): ChatError {
  return error instanceof ChatError ? error : new ChatError('unknown', reasonOf(error));
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

export function stoppedError(): ChatError {
  return new ChatError('retry', 'The connection to Discord is closed.');
}
