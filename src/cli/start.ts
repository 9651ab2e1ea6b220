import { type Command, Option } from 'commander';
import { UserError } from '../chat/user-error.js';
import { loadSettings } from './settings.js';

const HOW_TO_CONNECT = `No platform is connected. To connect one, follow the steps from either of these, and put the tokens in .env:

  chiptable setup discord
  chiptable setup slack

To play or teach in a browser, with no tokens: chiptable demo

In a checkout, write "npm run --silent chiptable --" in place of "chiptable".`;

export function addStart(program: Command): void {
  program
    .command('start')
    .description('serve every platform that has tokens')
    .addOption(new Option('--or-play', 'with no tokens, play in the terminal').hideHelp())
    .action(async ({ orPlay }: { orPlay?: boolean }): Promise<void> => {
      const settings = loadSettings();
      if ((settings.DISCORD_TOKEN ?? settings.SLACK_BOT_TOKEN ?? settings.WEB_PORT) !== undefined)
        return (await import('./serve.js')).serve(settings);
      if (!orPlay) throw new UserError(HOW_TO_CONNECT);
      process.stderr.write(`${HOW_TO_CONNECT}\n\nMeanwhile, here is a game against two bots.\n`);
      await (await import('./terminal-game.js')).playInTerminal(settings, [], process.stdin.isTTY === true);
    });
}
