import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../../base/log.js';
import { VERSION } from '../../ops/version.js';
import type { Workers } from '../pool.js';
import type { TaskInput } from '../tasks.js';
import { type Answer, JOBS, pack, requestSchema, type SharedTask, unpack } from './messages.js';
import { Queue } from './queue.js';
import { HEARTBEAT_CHANNEL, HEARTBEAT_MS, type Heartbeat } from './registry.js';

export interface RunningWorker {
  /** Whether the last heartbeat reached the database. */
  isOnline(): boolean;
  /** Tells the bot that it is stopping, and finishes the jobs that it has taken. */
  end(): Promise<void>;
}

async function work(queue: Queue, workers: Workers, log: Log, payload: unknown): Promise<void> {
  const { data: request } = requestSchema.safeParse(payload);
  if (request === undefined) return log.warn({}, 'Dropped an unreadable job');
  const { ticket, name, urgency, input } = request;
  const began = performance.now();
  let output: string | null = null;
  try {
    // The bot runs this same version, and it checks the result.
    output = pack(await workers.run(name, unpack(input) as TaskInput<SharedTask>, urgency));
    log.debug({ task: name, urgency, ms: Math.round(performance.now() - began) }, 'Finished a task');
  } catch (error) {
    // The message could quote the input.
    log.warn({ task: name, error: error instanceof Error ? error.name : typeof error }, 'A task failed');
  }
  await queue.add(JOBS.answer, { ticket, output } satisfies Answer);
}

/** Takes jobs from whichever bot is active on the database, `threads` at a time. The caller closes `workers`. */
export async function runWorker(url: string, workers: Workers, threads: number, log: Log): Promise<RunningWorker> {
  const queue = await Queue.open(url, log);
  const task = (payload: unknown): Promise<void> => work(queue, workers, log, payload);
  // Searches have slots of their own, so that no number of reports can hold one up.
  queue.serve({ [JOBS.urgent]: task }, threads);
  queue.serve({ [JOBS.patient]: task }, Math.ceil(threads / 2));

  const id = `${hostname().slice(0, 64)}-${randomBytes(3).toString('hex')}`;
  const sendHeartbeat = (offered: number): Promise<boolean> =>
    queue.notify(HEARTBEAT_CHANNEL, JSON.stringify({ id, version: VERSION, threads: offered } satisfies Heartbeat));
  const ending = new AbortController();
  let online = true;
  const beating = (async (): Promise<void> => {
    while (!ending.signal.aborted) {
      const heard = await sendHeartbeat(threads);
      if (heard && !online) log.info({}, 'The database is back');
      if (!heard && online) log.warn({}, 'Cannot reach the database, and will keep trying');
      online = heard;
      await sleep(HEARTBEAT_MS, undefined, { signal: ending.signal }).catch(() => undefined);
    }
  })();

  return {
    isOnline: () => online,
    async end() {
      ending.abort();
      await beating;
      await sendHeartbeat(0);
      await queue.close();
    },
  };
}
