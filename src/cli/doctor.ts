import type { Command } from 'commander';
import type { Check } from '../chat/check.js';
import { loadSettings, type Settings } from './settings.js';

interface DoctorOptions {
  readonly discordChannel?: string;
  readonly slackChannel?: string;
}

const MARKS: Readonly<Record<Check['status'], string>> = { ok: 'ok  ', warning: 'warn', failed: 'FAIL' };

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function checkDatabase({ DATABASE_URL: url }: Settings): Promise<Check[]> {
  const name = 'Database';
  try {
    const store = await (await import('../store/open-store.js')).openStore(url);
    const live = await store.streams.list({ kind: 'table', ended: false }).finally(() => store.close());
    return [
      {
        name,
        status: 'ok',
        detail: `${url.startsWith('file:') ? 'SQLite' : 'PostgreSQL'} is up to date. Games under way: ${live.length}.`,
      },
    ];
  } catch (error) {
    return [
      {
        name,
        status: 'failed',
        detail: messageOf(error),
        mend: 'Check DATABASE_URL, and that this user may write there.',
      },
    ];
  }
}

function notConnected(name: 'Discord' | 'Slack', otherIsSet: boolean): Check[] {
  if (otherIsSet) return [{ name, status: 'ok', detail: 'It is off.' }];
  return [
    {
      name,
      status: 'warning',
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
    : notConnected('Discord', botToken !== undefined && options.discordChannel === undefined);
  const slack =
    botToken && appToken
      ? (await import('../platforms/slack/check.js')).checkSlack(
          { botToken, appToken, apiUrl: settings.SLACK_API_URL },
          { testChannel: options.slackChannel },
        )
      : notConnected('Slack', token !== undefined && options.slackChannel === undefined);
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
  const checks = await Promise.all([checkDatabase(settings), checkPlatforms(settings, options), checkModel(settings)]);
  return [{ name: 'Settings', status: 'ok', detail: 'They are valid.' }, ...checks.flat()];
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
