import { PermissionFlagsBits } from 'discord.js';
import { bareToken } from './application.js';
import { isSnowflake } from './markdown.js';

/** All that the bot asks for, by the names that Discord's settings show. */
export const PERMISSIONS: Readonly<Record<string, bigint>> = {
  'View Channels': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Embed Links': PermissionFlagsBits.EmbedLinks,
  'Attach Files': PermissionFlagsBits.AttachFiles,
  'Read Message History': PermissionFlagsBits.ReadMessageHistory,
  'Create Public Threads': PermissionFlagsBits.CreatePublicThreads,
  'Send Messages in Threads': PermissionFlagsBits.SendMessagesInThreads,
};

/** The Portal refuses to make a bot private while it has an install link. */
export const MAKE_PRIVATE =
  'In the Developer Portal, set Install Link to None on the Installation page, then switch off Public Bot on the Bot page.';

export function inviteLink(applicationId: string): string {
  const permissions = Object.values(PERMISSIONS).reduce((all, bit) => all | bit, 0n);
  const query = `client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
  return `https://discord.com/oauth2/authorize?${query}`;
}

/** A token's first part is the bot's id in base64, and a bot has its application's id. */
function applicationIdOf(token: string): string | null {
  const parts = bareToken(token).split('.');
  const id = Buffer.from(parts[0] ?? '', 'base64url').toString();
  return parts.length === 3 && isSnowflake(id) ? id : null;
}

/** The steps that `chiptable setup discord` prints. They never repeat the token. */
export function discordSetup(token: string | undefined, applicationId?: string): string {
  const fromToken = token === undefined ? null : applicationIdOf(token);
  const given = applicationId !== undefined && isSnowflake(applicationId) ? applicationId : null;
  const id = given ?? fromToken;
  const warnings = [
    token !== undefined &&
      fromToken === null &&
      'DISCORD_TOKEN is not a bot token, which has three parts with dots between.',
    applicationId !== undefined && given === null && 'That is not an application id, which has 17 to 20 digits.',
  ].filter(Boolean);
  const getToken = [
    'Open https://discord.com/developers/applications and press New Application.',
    'On its Bot page, press Reset Token and copy the token. Leave every privileged intent off.',
    'Put it in a file named .env here, as DISCORD_TOKEN=your-token.',
  ];
  const invite =
    id === null
      ? `Run this again for your invite link, or put your Application ID into this one:\n   ${inviteLink('APPLICATION_ID')}`
      : `Open this link and choose your server. You need Manage Server there, and for a private bot you must own it.\n   ${inviteLink(id)}`;
  const steps = [
    ...(fromToken === null ? getToken : []),
    `Unless you want strangers to add your bot to their servers, keep it private. ${MAKE_PRIVATE}`,
    invite,
    'Run "chiptable doctor" to check it, then "chiptable start".',
    'Type /chips play in a text channel.',
  ];
  return [
    ...warnings,
    'To connect Discord:',
    steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
    `The link asks for: ${Object.keys(PERMISSIONS).join(', ')}.`,
  ].join('\n\n');
}
