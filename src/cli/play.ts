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
  const begin = async (opening: string): Promise<void> => {
    const { playInTerminal } = await import('./terminal-game.js');
    await playInTerminal(loadSettings(), [], true, opening);
  };
  program
    .command('practice')
    .description('solve puzzles in the terminal')
    .argument('[theme]', 'mistakes, colors, size, price, answer or reading')
    .action((theme = '') => begin(`practice ${theme}`.trim()));
  program
    .command('daily')
    .description('play the deal of the day in the terminal')
    .action(() => begin('daily'));
}
