import { once } from 'node:events';
import { COMMANDS } from '../../commands/index.js';
import { Runtime } from '../runtime/runtime.js';
import { holdBotLock } from '../store/bot-lock.js';
import { openLog } from './log.js';
import type { Settings } from './settings.js';
import { UserError } from './user-error.js';
import { closeWorld, openWorld, portsFor } from './wiring.js';

/** Runs the bot until a signal stops it, or until it loses the right to the database. */
export async function serve(settings: Settings): Promise<void> {
  const log = openLog(settings.LOG_LEVEL);
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort(signal));
  const lost = new UserError(
    'The connection that holds the database lock dropped, so this bot has stopped. Start it again.',
  );
  const lock = await holdBotLock(settings.DATABASE_URL, {
    signal: stopping.signal,
    onStandby: () => log.info({}, 'Another bot is active. Standing by'),
    onLost: () => stopping.abort(lost),
  }).catch((error: unknown) => {
    if (!stopping.signal.aborted) throw error;
  });
  if (lock === undefined) return;
  try {
    const world = await openWorld(settings, log);
    const ports = await portsFor(settings, log);
    const runtime = new Runtime(world, ports, COMMANDS);
    try {
      await Promise.race([runtime.start(), stopped]);
      if (!stopping.signal.aborted)
        log.info({ platforms: ports.map(({ platform }) => platform), model: world.model?.name }, 'Chiptable is ready');
      await stopped;
    } finally {
      await runtime.stop();
      await closeWorld(world);
    }
  } finally {
    await lock.release();
  }
  if (stopping.signal.reason === lost) throw lost;
  log.info({}, 'Chiptable has stopped');
}
