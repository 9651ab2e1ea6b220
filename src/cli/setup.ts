import { Argument, type Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { loadSettings } from './settings.js';

export function addSetup(program: Command): void {
  program
    .command('setup')
    .description('print the invite link or the app manifest, and the steps')
    .addArgument(new Argument('<platform>').choices(['discord', 'slack']))
    .option('--app-id <id>', 'the Discord application id, for a link before there is a token')
    .action(async (platform: 'discord' | 'slack', { appId }: { appId?: string }): Promise<void> => {
      if (platform === 'discord') {
        if (appId !== undefined && !/^\d{15,22}$/.test(appId))
          throw new UserError('--app-id must be the application id, which is a long number.');
        const { discordSetup } = await import('../platforms/discord/setup.js');
        process.stdout.write(`${discordSetup(loadSettings().DISCORD_TOKEN, appId)}\n`);
        return;
      }
      const [{ slackSetup }, { COMMANDS }] = await Promise.all([
        import('../platforms/slack/manifest.js'),
        import('../../commands/index.js'),
      ]);
      const { manifest, steps } = slackSetup(COMMANDS);
      // The manifest alone goes to standard output, so that it can be saved or piped.
      process.stdout.write(`${manifest}\n`);
      process.stderr.write(`\n${steps}\n`);
    });
}
