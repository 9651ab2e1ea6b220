import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { loadSettings } from './settings.js';

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('save the database to a new file; safe while the bot runs')
    .argument('<file>', 'the file to create')
    .action(async (file: string): Promise<void> => {
      if (/^(file:|postgres(ql)?:\/\/)/.test(file))
        throw new UserError(
          'Give backup a plain path, such as backups/monday.db. To fill a database, use "chiptable db copy".',
        );
      if (/[\\/]$/.test(file)) throw new UserError(`Give backup a file’s name, such as ${file}monday.db.`);
      const { DATABASE_URL } = loadSettings();
      const { backUp } = await import('../store/backup.js');
      await backUp(DATABASE_URL, resolve(file));
      process.stdout.write(`Saved ${file}. It holds names and live games, so keep it private.\n`);
      process.stdout.write(`To restore it: chiptable db copy --from ${JSON.stringify(`file:${file}`)} --to URL\n`);
    });
}
