import type { Command } from 'commander';
import type { Check } from '../base/check.js';
import { isTrouble } from '../store/store-error.js';
import { checkEnvFile } from './check-env-file.js';
import { loadSettings, type Settings } from './settings.js';
import { checkBrowser } from './web-port.js';

interface DoctorOptions {
  readonly discordChannel?: string;
  readonly slackChannel?: string;
}

const MARKS: Readonly<Record<Check['status'], string>> = { ok: 'ok  ', warning: 'warn', failed: 'FAIL' };

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function checkDoubtful(settings: Settings): Check[] {
  const odd = settings.CLASS_HOSTS.filter((entry) => !/^(\w+:)?(\d{17,20}|[UW][A-Z0-9]{2,})$/.test(entry));
  const hosts: Check = {
    name: 'CLASS_HOSTS',
    status: 'warning',
    detail: `These look like names, and so let nobody host: ${odd.join(', ')}.`,
    mend: 'Use Copy User ID in Discord, or Copy member ID in Slack.',
  };
  const speed: Check = {
    name: 'CHAT_SPEED',
    status: 'warning',
    detail: 'It is for tests, and would break a real platform’s rate limits.',
    mend: 'Unset it.',
  };
  const live = settings.DISCORD_API_URL === undefined && settings.SLACK_API_URL === undefined;
  return [...(odd.length > 0 ? [hosts] : []), ...(settings.CHAT_SPEED > 1 && live ? [speed] : [])];
}

async function checkDatabase({ DATABASE_URL: url }: Settings): Promise<Check[]> {
  const name = 'Database';
  try {
    const store = await (await import('../store/open-store.js')).openStore(url);
    const live = await store.streams.list({ kind: 'table', ended: false }).finally(() => store.close());
    const { provider, label } = (await import('../store/database-url.js')).parseDatabaseUrl(url);
    const database: Check = { name, status: 'ok', detail: `${label} is up to date. Games under way: ${live.length}.` };
    if (provider === 'sqlite') return [database];
    return [database, await (await import('../workers/remote/check-workers.js')).checkWorkers(url)];
  } catch (error) {
    return [
      {
        name,
        status: 'failed',
        detail: messageOf(error),
        mend: isTrouble(error, 'pooler')
          ? 'Put the server’s own host and port in DATABASE_URL.'
          : 'Check DATABASE_URL, and that this user may write there.',
      },
    ];
  }
}

function notConnected(name: 'Discord' | 'Slack', otherIsSet: boolean, testChannel: string | undefined): Check[] {
  if (otherIsSet && testChannel === undefined) return [{ name, status: 'ok', detail: 'It is off.' }];
  return [
    {
      name,
      status: testChannel === undefined ? 'warning' : 'failed',
      detail: 'No token is set.',
      mend: `To connect it, run: chiptable setup ${name.toLowerCase()}`,
    },
  ];
}

async function checkPlatforms(settings: Settings, options: DoctorOptions): Promise<Check[]> {
  const { DISCORD_TOKEN: token, SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken } = settings;
  const discord = token
    ? (await import('../platforms/discord/doctor.js')).checkDiscord(
        { token, apiUrl: settings.DISCORD_API_URL },
        { testChannel: options.discordChannel },
      )
    : notConnected('Discord', botToken !== undefined, options.discordChannel);
  const slack =
    botToken && appToken
      ? (await import('../platforms/slack/check.js')).checkSlack(
          { botToken, appToken, apiUrl: settings.SLACK_API_URL },
          { testChannel: options.slackChannel },
        )
      : notConnected('Slack', token !== undefined, options.slackChannel);
  return (await Promise.all([discord, slack])).flat();
}

async function checksFor(options: DoctorOptions): Promise<Check[]> {
  let settings: Settings;
  try {
    settings = loadSettings();
  } catch (error) {
    return [
      {
        name: 'Settings',
        status: 'failed',
        detail: messageOf(error),
        mend: 'Correct it in the environment or in .env. See .env.example.',
      },
    ];
  }
  const { checkModel } = await import('../models/check-model.js');
  const checks = await Promise.all([
    checkDatabase(settings),
    checkPlatforms(settings, options),
    checkBrowser(settings),
    checkModel(settings),
  ]);
  const redact = (await import('./log.js')).redactorFor(settings);
  // A server's own words may repeat what it was sent.
  const found = checks
    .flat()
    .map((check) => (check.status === 'ok' ? check : { ...check, detail: redact(check.detail) }));
  return [
    { name: 'Settings', status: 'ok', detail: 'They are valid.' },
    ...checkEnvFile(),
    ...checkDoubtful(settings),
    ...found,
  ];
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check settings, database, tokens, permissions and model')
    .option('--discord-channel <id>', 'also post and remove a test card in this Discord channel')
    .option('--slack-channel <id>', 'also post and remove a test card in this Slack channel')
    .action(async (options: DoctorOptions): Promise<void> => {
      const checks = await checksFor(options);
      for (const { name, status, detail, mend } of checks)
        process.stdout.write(`${MARKS[status]}  ${name}: ${detail}\n${mend ? `      ${mend}\n` : ''}`);
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = 1;
    });
}
