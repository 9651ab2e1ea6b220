import { PermissionFlagsBits, RequestMethod, Routes } from 'discord.js';
import { z } from 'zod';
import type { Check } from '../../base/check.js';
import { type Card, text } from '../../chat/card.js';
import { type Call, createApi, snowflake } from './api.js';
import {
  type Application,
  BAD_TOKEN,
  bareToken,
  fetchApplication,
  fetchLogins,
  get,
  loginDelayMs,
  NEW_TOKEN,
} from './application.js';
import { asChatError, isBadToken } from './errors.js';
import { isSnowflake } from './markdown.js';
import { newMessage } from './message.js';
import type { DiscordAccess } from './options.js';
import { addressOf, refOfResponse } from './ref.js';
import { inviteLink, MAKE_PRIVATE, PERMISSIONS } from './setup.js';

type Finding = Omit<Check, 'name'>;

/** Discord lists this many servers at a time. The doctor looks at the first page. */
const SERVERS_A_PAGE = 200;
const serversSchema = z.array(z.object({ id: snowflake, name: z.string(), permissions: z.string().regex(/^\d+$/) }));
const commandsSchema = z.array(z.object({ name: z.string() }));
const TRY_AGAIN = 'Check the network and https://discordstatus.com, then try again.';

/** It has a file, so that it needs what a game needs. */
const TEST_CARD: Card = {
  title: 'Chiptable test',
  blocks: [text('This card removes itself.')],
  files: [{ name: 'test.txt', bytes: new TextEncoder().encode('Chiptable can attach files.\n') }],
};

function checkEndpoint({ interactions_endpoint_url }: Application): Finding {
  if (!interactions_endpoint_url) return { status: 'ok', detail: 'Commands and clicks come over the gateway.' };
  return {
    status: 'failed',
    detail: 'The application has an Interactions Endpoint URL, so no command or click would reach the bot.',
    mend: 'Clear that box on the General Information page of the Developer Portal.',
  };
}

function checkPublic({ bot_public }: Application): Check[] {
  const detail = 'Public Bot is on, so anyone who knows its id can add it to their server and use your machine.';
  return bot_public ? [{ name: 'Discord invites', status: 'warning', detail, mend: MAKE_PRIVATE }] : [];
}

async function checkServers(call: Call, { id }: Application): Promise<Finding> {
  const servers = await get(call, Routes.userGuilds(), serversSchema);
  if (servers.length === 0)
    return { status: 'failed', detail: 'The bot is in no server.', mend: `Open ${inviteLink(id)}` };
  const gaps = servers.flatMap(({ name, permissions }) => {
    const has = (bit: bigint): boolean => (BigInt(permissions) & (bit | PermissionFlagsBits.Administrator)) !== 0n;
    const missing = Object.entries(PERMISSIONS).flatMap(([permission, bit]) => (has(bit) ? [] : [permission]));
    return missing.length === 0 ? [] : [`In ${JSON.stringify(name)} the bot lacks ${missing.join(', ')}.`];
  });
  if (gaps.length > 0) {
    // A channel's own settings may still grant them, so this is no proof of failure.
    return {
      status: 'warning',
      detail: gaps.join(' '),
      mend: `Give them to the bot's role, or invite it again: ${inviteLink(id)}`,
    };
  }
  const count =
    servers.length === 1
      ? 'its one server'
      : `${servers.length >= SERVERS_A_PAGE ? 'its first' : 'all'} ${servers.length} servers`;
  return { status: 'ok', detail: `The bot's role has every permission it needs in ${count}.` };
}

async function checkCommands(call: Call, { id }: Application): Promise<Finding> {
  const commands = await get(call, Routes.applicationCommands(id), commandsSchema);
  if (commands.length > 0)
    return { status: 'ok', detail: `Registered: ${commands.map(({ name }) => `/${name}`).join(', ')}.` };
  return { status: 'warning', detail: 'None is registered yet.', mend: 'Run "chiptable start", which registers them.' };
}

async function checkLogins(call: Call): Promise<Finding> {
  const logins = await fetchLogins(call);
  const detail = `${logins.remaining} of today's ${logins.total} are left.`;
  if (loginDelayMs(logins) === 0) return { status: 'ok', detail };
  return { status: 'warning', detail, mend: 'Something restarts the bot again and again. Its log says why.' };
}

async function checkTestCard(call: Call, channel: string): Promise<Finding> {
  const findId = 'Turn on Developer Mode in Discord, right-click a text channel and choose Copy Channel ID.';
  if (!isSnowflake(channel)) return { status: 'failed', detail: 'A channel id has 17 to 20 digits.', mend: findId };
  const fullRoute = Routes.channelMessages(channel);
  let message: string;
  try {
    const response = await call({ method: RequestMethod.Post, fullRoute, ...newMessage(TEST_CARD, 'lasting') });
    message = addressOf(refOfResponse(response, 'lasting')).message;
  } catch (cause) {
    const { kind, message: detail } = asChatError(cause);
    const allow = `In that channel's settings, allow the bot: ${Object.keys(PERMISSIONS).join(', ')}.`;
    return {
      status: 'failed',
      detail,
      mend: { gone: findId, forbidden: allow, retry: TRY_AGAIN, unknown: findId }[kind],
    };
  }
  return call({ method: RequestMethod.Delete, fullRoute: Routes.channelMessage(channel, message) }).then(
    (): Finding => ({ status: 'ok', detail: 'Posted a card with a file, and removed it.' }),
    (): Finding => ({
      status: 'warning',
      detail: 'Posted a card, but could not remove it.',
      mend: 'Delete it by hand.',
    }),
  );
}

function failureOf(error: unknown): Finding {
  if (isBadToken(error)) return { status: 'failed', detail: BAD_TOKEN, mend: NEW_TOKEN };
  return { status: 'failed', detail: asChatError(error).message, mend: TRY_AGAIN };
}

/** Never throws, and never logs in, so it is safe beside a running bot. */
export async function checkDiscord(
  access: DiscordAccess,
  { testChannel }: { readonly testChannel?: string } = {},
): Promise<Check[]> {
  const { call, close } = createApi(access.apiUrl, bareToken(access.token));
  const run = async (name: string, finding: Promise<Finding>): Promise<Check> => ({
    name,
    ...(await finding.catch(failureOf)),
  });
  try {
    const application = await fetchApplication(call);
    return await Promise.all([
      { name: 'Discord token', status: 'ok', detail: `It belongs to ${JSON.stringify(application.name)}.` } as const,
      { name: 'Discord interactions', ...checkEndpoint(application) },
      ...checkPublic(application),
      run('Discord servers', checkServers(call, application)),
      run('Discord commands', checkCommands(call, application)),
      run('Discord logins', checkLogins(call)),
      ...(testChannel === undefined ? [] : [run('Discord test card', checkTestCard(call, testChannel))]),
    ]);
  } catch (error) {
    return [{ name: 'Discord token', ...failureOf(error) }];
  } finally {
    close();
  }
}
