import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { retry } from '../../base/retry.js';
import type { BotLock, BotLockOptions } from '../lock.js';
import { StoreError } from '../store-error.js';
import { ADVISORY_LOCKS, connectClient } from './connection.js';
import { postgresError } from './errors.js';

const POLL_MS = 500;
const HEARTBEAT_MS = 2000;
const SILENCE_MS = 10_000;

// The server frees the lock of a vanished machine after 30 s, by when a holder that is only cut off has stopped itself.
const KEEPALIVE_SETTINGS =
  'SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 30000';

/** Asks again and again, since a query that waited would look like a dead link. */
async function acquire(url: string, onRefused: () => void, signal: AbortSignal | undefined): Promise<pg.Client> {
  const client = await connectClient(url, SILENCE_MS);
  try {
    await client.query(KEEPALIVE_SETTINGS);
    for (;;) {
      const { rows } = await client.query<{ won: boolean }>(
        'SELECT pg_try_advisory_lock($1, $2) AS won',
        ADVISORY_LOCKS.bot,
      );
      signal?.throwIfAborted();
      if (rows[0]?.won) return client;
      onRefused();
      await sleep(POLL_MS, undefined, { signal });
    }
  } catch (error) {
    await client.end();
    throw error;
  }
}

function watch(client: pg.Client, label: string, onLost: BotLockOptions['onLost']): BotLock {
  let holding = true;
  let answered = true;
  const heartbeat = setInterval(() => {
    // A second query would count as traffic, and hide the silence.
    if (!answered) return;
    answered = false;
    client.query('SELECT 1').then(() => {
      answered = true;
    }, lose);
  }, HEARTBEAT_MS);

  async function release(): Promise<void> {
    holding = false;
    clearInterval(heartbeat);
    await client.end();
  }

  function lose(): void {
    if (!holding) return;
    void release();
    onLost?.(new StoreError('unreachable', `Lost the connection that made this the active bot on ${label}.`));
  }

  client.on('error', lose).on('end', lose);
  return { release };
}

export async function holdAdvisoryLock(
  url: string,
  label: string,
  { onStandby, onLost, signal }: BotLockOptions,
): Promise<BotLock> {
  let standingBy = false;
  const standBy = (): void => {
    if (!standingBy) onStandby?.();
    standingBy = true;
  };
  // A standby outlasts a restart of the server. A bot that never reached it has a setting to mend.
  const when = (error: Error): boolean => standingBy && postgresError(error, label).trouble === 'unreachable';
  try {
    const waits = { firstMs: POLL_MS, longestMs: POLL_MS };
    return watch(await retry(() => acquire(url, standBy, signal), { when, waits, signal }), label, onLost);
  } catch (error) {
    signal?.throwIfAborted();
    throw postgresError(error, label);
  }
}
