import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { loadSettings } from './settings.js';

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write the bundle of all ended games, or of some classes')
    .requiredOption('--out <dir>', 'the folder to write to')
    .option(
      '--class <id...>',
      'only this class, with its debrief and codebook. Give it again to pool runs of one protocol',
    )
    .action(async ({ out, class: named = [] }: { out: string; class?: string[] }): Promise<void> => {
      const { DATABASE_URL: url } = loadSettings();
      const [{ openStore }, { writeBundles }, { parseDatabaseUrl }] = await Promise.all([
        import('../store/open-store.js'),
        import('./write-bundle.js'),
        import('../store/database-url.js'),
      ]);
      const address = parseDatabaseUrl(url);
      const missing = address.provider === 'sqlite' && !existsSync(address.file);
      if (missing) process.stderr.write(`There is no database at ${address.label}, so the bundle is empty.\n`);
      const store = missing ? (await import('../store/memory-store.js')).memoryStore() : await openStore(url);
      try {
        const classes = await store.streams.list({ kind: 'class' });
        const unknown = named.find((classId) => !classes.some(({ id }) => id === classId));
        if (unknown !== undefined) {
          const newest = classes
            .slice(0, 10)
            .map(({ id, createdAt }) => `${id} (${new Date(createdAt).toISOString().slice(0, 10)})`);
          throw new UserError(
            `There is no class "${unknown}". ${newest.length === 0 ? 'The database holds none.' : `The newest are: ${newest.join(', ')}.`}`,
          );
        }
        const games = await writeBundles(store, [...new Set(named)], { now: Date.now(), simulated: false }, out);
        process.stdout.write(`Wrote ${games} ${games === 1 ? 'game' : 'games'} to ${out}\n`);
      } finally {
        await store.close();
      }
    });
}
