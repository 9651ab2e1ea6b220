import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { loadSettings } from './settings.js';

function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}

export function addDb(program: Command): void {
  program
    .command('db')
    .description('move or restore the database')
    .command('copy')
    .description('copy the database, or a backup, into an empty database; stop the bot first')
    .requiredOption('--to <url>', 'the empty database: postgresql://... or file:PATH')
    .option('--from <url>', 'what to copy, such as file:backup.db (default: DATABASE_URL)')
    .action(async ({ from, to }: { from?: string; to: string }): Promise<void> => {
      for (const [option, url] of Object.entries({ '--from': from, '--to': to })) {
        if (url !== undefined && !/^\w{2,}:/.test(url))
          throw new UserError(`${option} must be file:PATH or a postgresql:// address. Try file:${url}`);
      }
      const { copyDatabase, moveDatabase } = await import('../store/backup.js');
      const copying = from === undefined ? moveDatabase(loadSettings().DATABASE_URL, to) : copyDatabase(from, to);
      const { stream, event, person } = await copying;
      const games = counted(stream, 'game or class', 'games and classes');
      process.stdout.write(
        `Copied and checked ${games}, ${counted(event, 'event', 'events')} and ${counted(person, 'person', 'people')}.\n`,
      );
      process.stdout.write('Point DATABASE_URL at the copy, then start the bot.\n');
    });
}
