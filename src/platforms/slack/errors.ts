import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError, WebAPIRequestError } from '@slack/web-api';
import { Blocked } from '../../chat/blocked.js';
import { ChatError, type ChatErrorKind } from '../../chat/port.js';

const BAD_TOKEN = ['invalid_auth', 'not_authed', 'token_revoked', 'token_expired', 'account_inactive'];
export const MESSAGE_LIMIT = 'message_limit_exceeded';

const CODES: Readonly<Record<Exclude<ChatErrorKind, 'unknown'>, readonly string[]>> = {
  retry: [
    'ratelimited',
    'rate_limited',
    'internal_error',
    'fatal_error',
    'service_unavailable',
    'request_timeout',
    'team_added_to_org',
    'org_login_required',
  ],
  gone: [
    'channel_not_found',
    'message_not_found',
    'thread_not_found',
    'user_not_found',
    'file_not_found',
    'cant_update_message',
    'edit_window_closed',
    'expired_trigger_id',
    'exchanged_trigger_id',
    'trigger_expired',
    'trigger_exchanged',
    'expired_url',
    'used_url',
  ],
  forbidden: [
    'not_allowed_token_type',
    'missing_scope',
    'no_permission',
    'access_denied',
    'ekm_access_denied',
    'team_access_not_granted',
    'not_in_channel',
    'user_not_in_channel',
    'is_archived',
    'channel_is_archived',
    'user_disabled',
    'cannot_dm_bot',
    'cannot_reply_to_message',
    'messages_tab_disabled',
    'restricted_action',
    'restricted_action_read_only_channel',
    'restricted_action_thread_locked',
    'restricted_action_thread_only_channel',
    'restricted_action_non_threadable_channel',
    'posting_to_general_channel_denied',
    'file_uploads_disabled',
    'file_upload_size_restricted',
    'file_type_not_allowed',
  ],
};

const INVITE = 'Type /invite @Chiptable in the channel.';
const HINTS: Readonly<Record<string, string>> = {
  not_in_channel: INVITE,
  channel_not_found: `If the channel is private: ${INVITE}`,
  missing_scope: 'Paste the manifest from "chiptable setup slack" into the app again, then reinstall it.',
  messages_tab_disabled: 'Turn on the Messages tab under App Home in the app’s settings.',
};

export function isPassing(error: ChatError): boolean {
  return error.kind === 'retry' && !(error instanceof Blocked);
}

/** Slack itself said no to the token. A 404, or an answer that we cannot read, is no sign of that. */
export function isTokenFault(error: ChatError): boolean {
  return error.kind === 'forbidden' || (error instanceof Blocked && error.reason === 'token');
}

export function refusal(code: string): ChatError {
  if (BAD_TOKEN.includes(code)) return new Blocked('token', `Slack refused the token (${code}).`);
  if (code === MESSAGE_LIMIT) return new Blocked('limit', `The workspace has reached Slack’s message limit (${code}).`);
  const kind = (['retry', 'gone', 'forbidden'] as const).find((each) => CODES[each].includes(code)) ?? 'unknown';
  return new ChatError(kind, `Slack answered ${code}. ${HINTS[code] ?? ''}`.trim());
}

export function httpFailure(status: number): ChatError {
  const message = `Slack answered HTTP ${status}.`;
  if (status >= 500 || status === 408 || status === 429) return new ChatError('retry', message);
  if (status === 404 || status === 410) return new ChatError('gone', message);
  return new ChatError(status === 401 || status === 403 ? 'forbidden' : 'unknown', message);
}

export function rateLimited(seconds: number, speed: number): ChatError {
  return new ChatError('retry', `Slack asked us to wait ${seconds} s.`, (seconds * 1000) / speed);
}

export function unreachable(cause: unknown): ChatError {
  const late = cause instanceof Error && cause.name === 'TimeoutError';
  return new ChatError('retry', late ? 'Slack did not answer in time.' : 'Slack could not be reached.');
}

export function stopped(): ChatError {
  return new ChatError('retry', 'The Slack connection was stopped.');
}

/** The SDK's errors can hold the request, and so a card. Only a code leaves here. */
export function toChatError(error: unknown, speed = 1): ChatError {
  if (error instanceof ChatError) return error;
  if (error instanceof WebAPIRateLimitedError) return rateLimited(error.retryAfter, speed);
  if (error instanceof WebAPIHTTPError) return httpFailure(error.statusCode);
  if (error instanceof WebAPIRequestError) return unreachable(error.original);
  if (error instanceof WebAPIPlatformError) {
    // The SDK passes on a body that is not JSON, such as a proxy's page, as the error code.
    const code = String(error.data.error);
    return /^\w{1,60}$/.test(code) ? refusal(code) : new ChatError('retry', 'Slack’s answer could not be read.');
  }
  // A rate limit names a wait. The message limit is reported to be a 429 that names none, whose body the SDK drops.
  if (error instanceof Error && error.message.startsWith('Retry header')) return refusal(MESSAGE_LIMIT);
  return new ChatError('unknown', `A call to Slack failed with ${error instanceof Error ? error.name : 'no reason'}.`);
}

export const TOKEN_MENDS = {
  SLACK_BOT_TOKEN: 'Copy the Bot User OAuth Token (xoxb-) from OAuth & Permissions at https://api.slack.com/apps.',
  SLACK_APP_TOKEN:
    'Under Basic Information at https://api.slack.com/apps, make an app-level token (xapp-) with connections:write.',
} as const;

export const CHECK_ADDRESS = 'Check SLACK_API_URL, and any proxy between the bot and Slack.';

/** For a failure of the first call made with a token. */
export function tokenFailure(setting: keyof typeof TOKEN_MENDS, cause: unknown, speed = 1): ChatError {
  const error = toChatError(cause, speed);
  if (error.kind === 'retry' && !isTokenFault(error)) return error;
  if (!isTokenFault(error)) return new ChatError(error.kind, `${error.message} ${CHECK_ADDRESS}`);
  const code = cause instanceof WebAPIPlatformError ? cause.data.error : error.message;
  return new ChatError('forbidden', `Slack refused ${setting} (${code}). ${TOKEN_MENDS[setting]}`);
}
