import { WebClient } from '@slack/web-api';
import type { Check } from '../../base/check.js';
import { Blocked } from '../../chat/blocked.js';
import { notice } from '../../chat/card.js';
import { toMessage } from './blocks.js';
import { CHECK_ADDRESS, isPassing, isTokenFault, TOKEN_MENDS, toChatError } from './errors.js';
import { signIn } from './identity.js';
import { SCOPES } from './manifest.js';
import type { SlackAccess } from './options.js';
import { LITERAL } from './outbox.js';
import { postedSchema } from './payloads.js';
import { clientOptions, webClient } from './web.js';

const TRY_AGAIN = 'Check the network and SLACK_API_URL, then try again in a minute.';
const REINSTALL = 'Paste the manifest from "chiptable setup slack" under App Manifest, then reinstall the app.';
const FIND_CHANNEL = 'Give the channel’s id, from the foot of its details, and invite the bot to it.';
const OVER_LIMIT = 'Wait for Slack to lift the limit, or move the workspace to a paid plan.';
/** Without one of the others a game can still be played. */
const VITAL_SCOPES = ['commands', 'chat:write'];

function failed(name: string, cause: unknown, mend: string): Check {
  const error = toChatError(cause);
  return { name, status: 'failed', detail: error.message, mend: isPassing(error) ? TRY_AGAIN : mend };
}

function tokenFailed(name: string, cause: unknown, setting: keyof typeof TOKEN_MENDS): Check {
  return failed(name, cause, isTokenFault(toChatError(cause)) ? TOKEN_MENDS[setting] : CHECK_ADDRESS);
}

function checkScopes(granted: readonly string[] | undefined): Check {
  const name = 'Slack scopes';
  if (granted === undefined) {
    const mend = 'If a proxy stands between, let it pass the X-OAuth-Scopes header.';
    return { name, status: 'warning', detail: 'Slack did not list the token’s scopes.', mend };
  }
  const missing = Object.entries(SCOPES).filter(([scope]) => !granted.includes(scope));
  if (missing.length === 0) return { name, status: 'ok', detail: Object.keys(SCOPES).join(', ') };
  const status = missing.some(([scope]) => VITAL_SCOPES.includes(scope)) ? 'failed' : 'warning';
  const detail = `Missing ${missing.map(([scope, use]) => `${scope} (for ${use})`).join(', ')}.`;
  return { name, status, detail, mend: REINSTALL };
}

async function checkBotToken(web: WebClient): Promise<Check[]> {
  const name = 'Slack bot token';
  try {
    const { team_id, user_id, team = team_id, user = user_id, scopes } = await signIn(web);
    const signedIn: Check = { name, status: 'ok', detail: `Signed in to ${team} as @${user}.` };
    return [signedIn, checkScopes(scopes)];
  } catch (error) {
    return [tokenFailed(name, error, 'SLACK_BOT_TOKEN')];
  }
}

/** Asks for a socket's address but does not connect, which would take a share of a running bot's clicks. */
async function checkAppToken(access: SlackAccess): Promise<Check> {
  const name = 'Slack app token';
  try {
    await new WebClient(access.appToken, clientOptions(access)).apps.connections.open();
    return { name, status: 'ok', detail: 'It can open a Socket Mode connection.' };
  } catch (error) {
    return tokenFailed(name, error, 'SLACK_APP_TOKEN');
  }
}

async function checkPosting(web: WebClient, channel: string): Promise<Check> {
  const name = 'Slack test card';
  const message = toMessage({ title: 'Chiptable', ...notice('This is a test card. It will be removed at once.') });
  let posted: { channel: string; ts: string };
  try {
    posted = postedSchema.parse(await web.chat.postMessage({ channel, ...message, ...LITERAL }));
  } catch (error) {
    return failed(name, error, toChatError(error) instanceof Blocked ? OVER_LIMIT : FIND_CHANNEL);
  }
  try {
    await web.chat.delete({ channel: posted.channel, ts: posted.ts });
    return { name, status: 'ok', detail: `Posted and removed a card in ${channel}.` };
  } catch (error) {
    const detail = `Posted a card in ${channel}, but could not remove it. ${toChatError(error).message}`;
    return { name, status: 'warning', detail, mend: 'Delete it by hand. Games never need to remove a message.' };
  }
}

/** Never rejects. It posts only if given a channel. */
export async function checkSlack(
  access: SlackAccess,
  { testChannel }: { readonly testChannel?: string | undefined } = {},
): Promise<Check[]> {
  const web = webClient(access);
  const [bot, app] = await Promise.all([checkBotToken(web), checkAppToken(access)]);
  const canPost = testChannel !== undefined && bot[0]?.status === 'ok';
  return [...bot, app, ...(canPost ? [await checkPosting(web, testChannel)] : [])];
}
