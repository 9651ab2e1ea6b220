import { COMMANDS } from '../../commands/index.js';
import type { Log } from '../base/log.js';
import { Bot } from '../bot/bot.js';
import type { World } from '../bot/context/services.js';
import { isMonitored } from '../chat/blocked.js';
import type { ChatPort } from '../chat/port.js';
import type { Status } from '../ops/health.js';
import { VERSION } from '../ops/version.js';
import { holdBotLock } from '../store/bot-lock.js';
import type { BotLock } from '../store/lock.js';
import { runService, type Service } from './service.js';
import type { Settings } from './settings.js';
import { closeWorld, openWorld, portsFor } from './wiring.js';

interface Served {
  ports(log: Log): Promise<ChatPort[]>;
  onReady?(): void;
}

/** Null if a signal came while this bot stood by. */
async function becomeActive(url: string, { log, signal, report, abandon }: Service): Promise<BotLock | null> {
  try {
    return await holdBotLock(url, {
      signal,
      onStandby() {
        report(() => 'standby');
        log.info({}, 'Another bot is active. Standing by');
      },
      // A clean stop would go on sending and storing for seconds, while the standby takes over.
      onLost: () =>
        abandon('The connection that holds the database lock dropped, so this bot has stopped. Start it again'),
    });
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}

async function withWorkers(url: string, world: World, { log, metrics }: Service): Promise<World> {
  if (url.startsWith('file:')) return world;
  const { SharedWorkers } = await import('../workers/remote/shared-workers.js');
  try {
    const workers = await SharedWorkers.open(url, world.workers, log);
    metrics?.watchRemoteWorkers(workers);
    return { ...world, workers };
  } catch (error) {
    log.warn({ error: String(error) }, 'The job queue could not be opened, so this bot will use no workers');
    return world;
  }
}

function measured(world: World, { metrics }: Service): World {
  if (metrics === null) return world;
  return { ...world, store: metrics.timeCommits(world.store), workers: metrics.timeTasks(world.workers) };
}

function statusOf(ports: readonly ChatPort[]): Status {
  if (!ports.every((port) => port.isOnline())) return 'offline';
  return ports.some((port) => isMonitored(port) && port.blocked() !== null) ? 'blocked' : 'ready';
}

async function play(world: World, service: Service, served: Served): Promise<void> {
  const { log, metrics, signal, stopped, report } = service;
  const ports = await served.ports(log);
  if (signal.aborted) return;
  const bot = new Bot(measured(world, service), ports, COMMANDS);
  metrics?.watchBot(ports, () => bot.services.sweep.size);
  try {
    await Promise.race([bot.start(), stopped]);
    if (signal.aborted) return;
    report(() => statusOf(ports));
    const platforms = ports.map(({ platform }) => platform);
    log.info({ version: VERSION, platforms, model: world.model?.name }, 'Chiptable is ready');
    served.onReady?.();
    await stopped;
  } finally {
    await bot.stop();
  }
}

/** Runs the bot until a signal stops it, or until it loses the right to the database. */
export function serve(settings: Settings, served: Served = { ports: (log) => portsFor(settings, log) }): Promise<void> {
  return runService(settings, async (service) => {
    const lock = await becomeActive(settings.DATABASE_URL, service);
    if (lock === null) return;
    service.report(() => 'starting');
    try {
      const world = await withWorkers(settings.DATABASE_URL, await openWorld(settings, service.log), service);
      await play(world, service, served).finally(() => closeWorld(world));
    } finally {
      await lock.release();
    }
  });
}
