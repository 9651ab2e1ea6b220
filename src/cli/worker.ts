import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { wholeNumberFrom } from './agent-options.js';
import { loadSettings } from './settings.js';

/** The most that `threadWorkers` runs for searches. A bigger machine runs several workers. */
const MOST_THREADS = 8;

async function run({ threads = Math.min(MOST_THREADS, availableParallelism()) }: { threads?: number }): Promise<void> {
  const settings = loadSettings();
  if (settings.DATABASE_URL.startsWith('file:')) {
    throw new UserError(
      'A worker reaches the bot through PostgreSQL. Set DATABASE_URL to the bot’s postgresql:// address.\n' +
        'On SQLite the bot needs no worker: it thinks on its own machine’s cores.',
    );
  }
  const [{ runService }, { runWorker }, { threadWorkers }, { VERSION }] = await Promise.all([
    import('./service.js'),
    import('../workers/remote/run-worker.js'),
    import('../workers/pool.js'),
    import('../ops/version.js'),
  ]);
  await runService(settings, async ({ log, metrics, report, stopped }) => {
    // It leaves one core for a bot's own thread, which a worker does not have.
    const workers = threadWorkers(threads + 1);
    try {
      const running = await runWorker(settings.DATABASE_URL, metrics?.timeTasks(workers) ?? workers, threads, log);
      report(() => (running.isOnline() ? 'ready' : 'offline'));
      log.info({ version: VERSION, threads }, 'The worker is ready');
      await stopped;
      await running.end();
    } finally {
      await workers.close();
    }
  });
}

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('lend this machine’s cores to a bot on PostgreSQL')
    .option(
      '--threads <n>',
      `searches at once (default: one a core, up to ${MOST_THREADS})`,
      wholeNumberFrom(1, MOST_THREADS),
    )
    .action(run);
}
