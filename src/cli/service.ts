/** What `start` and `worker` share: a log, signals, health and metrics, and a way out that shows no secret. */

import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import type { Log } from '../base/log.js';
import { UserError } from '../chat/user-error.js';
import type { HealthServer, Status } from '../ops/health.js';
import type { Metrics } from '../ops/metrics.js';
import { openLog, redactorFor } from './log.js';
import type { Settings } from './settings.js';

/** Docker kills a container ten seconds after it asks it to stop. */
const STOP_WITHIN_MS = 9000;

const PORT_TROUBLE: Readonly<Record<string, string>> = {
  EADDRINUSE: 'another program is using that port. Stop it, or choose another HEALTH_PORT',
  EACCES: 'this user may not use that port. Choose a HEALTH_PORT above 1023',
  EADDRNOTAVAIL: 'this machine has no such address. Check HEALTH_HOST',
};

export interface Service {
  readonly log: Log;
  /** Null unless HEALTH_PORT is set. */
  readonly metrics: Metrics | null;
  /** Aborted, and `stopped` resolved, by SIGTERM or SIGINT. */
  readonly signal: AbortSignal;
  readonly stopped: Promise<unknown>;
  report(status: () => Status): void;
  /** Ends the process at once. That is as safe as a kill: whatever was confirmed is already stored. */
  abandon(message: string, fields?: object): never;
}

async function openHealth(settings: Settings, status: () => Status): Promise<[Metrics, HealthServer] | []> {
  const { HEALTH_HOST: host, HEALTH_PORT: port } = settings;
  if (port === undefined) return [];
  const [{ Metrics }, { serveHealth }] = await Promise.all([import('../ops/metrics.js'), import('../ops/health.js')]);
  const metrics = new Metrics(status);
  try {
    return [metrics, await serveHealth({ host, port }, status, metrics.registry)];
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot serve health checks on ${host}, port ${port}: ${PORT_TROUBLE[code] ?? message}.`);
  }
}

/** Ends the process when the work has stopped, whatever timers an SDK has left. */
export async function runService(settings: Settings, work: (service: Service) => Promise<void>): Promise<void> {
  // Keeps the heap of every thread small and compact. docs/load.md has what it saves.
  setFlagsFromString('--optimize-for-size');
  // A log that cannot be written, as on a full disk, must not end the games.
  process.stderr.on('error', () => {});
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = once(signal, 'abort');
  let reported = (): Status => 'starting';
  const [metrics = null, health] = await openHealth(settings, () => (signal.aborted ? 'stopping' : reported()));
  const lines = openLog(settings.LOG_LEVEL, settings);
  const log = metrics?.countProblems(lines) ?? lines;
  if (health) log.info({ host: settings.HEALTH_HOST, port: health.port }, 'Serving health and metrics');

  const abandon = (message: string, fields: object = {}): never => {
    log.error(fields, message);
    process.exit(1);
  };
  // Node would print the error's own fields, where an SDK keeps the request with its token and card.
  process.on('uncaughtException', (error) =>
    abandon('Chiptable has crashed', { error: error?.stack ?? String(error) }),
  );
  // npm passes on a Ctrl-C that the terminal has already sent, so a second signal is no sign of impatience.
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      if (signal.aborted) return;
      log.info({ signal: name }, 'Stopping');
      setTimeout(() => abandon('The stop took too long, and was cut short'), STOP_WITHIN_MS).unref();
      stopping.abort();
    });
  }

  const report = (status: () => Status): void => {
    reported = status;
  };
  try {
    await work({ log, metrics, signal, stopped, report, abandon });
  } catch (error) {
    throw new UserError(redactorFor(settings)(error instanceof Error ? error.message : String(error)));
  } finally {
    health?.close();
  }
  log.info({}, 'Chiptable has stopped');
  process.stderr.write('', () => process.exit(0));
}
