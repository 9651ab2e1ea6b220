import { setTimeout as sleep } from 'node:timers/promises';
import type { Check } from '../../base/check.js';
import type { Log } from '../../base/log.js';
import { VERSION } from '../../ops/version.js';
import { isTrouble } from '../../store/store-error.js';
import { JOBS_SCHEMA, Queue } from './queue.js';
import { SILENCE_MS, WorkerRegistry } from './registry.js';

const QUIET: Log = { debug() {}, info() {}, warn() {}, error() {} };

/** Only listens, so it is safe beside a running bot. Workers are optional, so nothing here is a failure. */
export async function checkWorkers(url: string): Promise<Check> {
  const name = 'Workers';
  try {
    await (await Queue.open(url, QUIET)).close();
  } catch (error) {
    const detail = `The job queue cannot be opened, so the bot will think for itself. ${(error as Error).message}`;
    const step = isTrouble(error, 'pooler')
      ? 'connect without the pooler'
      : `let this user create the schema ${JOBS_SCHEMA}`;
    return { name, status: 'warning', detail, mend: `To use workers, ${step}.` };
  }
  const registry = new WorkerRegistry(url, QUIET, () => undefined);
  await sleep(SILENCE_MS);
  const { compatible, incompatible, threads } = registry;
  await registry.close();
  const detail =
    compatible.length === 0
      ? 'None is at work, so the bot thinks for itself.'
      : `At work: ${compatible.length}. Threads: ${threads}.`;
  if (incompatible.length === 0) return { name, status: 'ok', detail };
  const others = incompatible.map(({ id, version }) => `${id} is on version ${version}.`).join(' ');
  return { name, status: 'warning', detail: `${detail} ${others}`, mend: `Run version ${VERSION} on every machine.` };
}
