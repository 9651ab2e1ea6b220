import type { Command } from 'commander';
import { loadSettings } from './settings.js';

export function addPlay(program: Command): void {
  program
    .command('play')
    .description('play two bots in the terminal')
    .argument('[options...]', 'as for /chips play, such as mode=advisor colors=4 level=easy')
    .option('--interactive', 'read moves from standard input even if it is not a terminal')
    .action(async (words: string[], { interactive }: { interactive?: boolean }): Promise<void> => {
      const { playInTerminal } = await import('./terminal-game.js');
      await playInTerminal(loadSettings(), words, interactive ?? process.stdin.isTTY === true);
    });
}
