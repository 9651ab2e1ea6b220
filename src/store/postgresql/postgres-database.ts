import { PrismaPg } from '@prisma/adapter-pg';
import { retry } from '../../base/retry.js';
import { type Database, NO_TIME_LIMIT, PATIENCE_MS } from '../database.js';
import { PrismaClient as PostgresClient } from '../generated/postgresql/client.js';
import type { PrismaClient } from '../generated/sqlite/client.js';
import { migrate, readMigrations } from '../migrations.js';
import { PendingWork } from '../pending-work.js';
import { StoreError } from '../store-error.js';
import { withTextEscapes } from '../text-escapes.js';
import { ADVISORY_LOCKS, clientConfig, connectClient, openPool } from './connection.js';
import { postgresError } from './errors.js';

const POOL_SIZE = 8;
const SILENCE_MS = 30_000;

/** Returns the schema that holds the tables. */
async function migratePostgres(url: string, label: string): Promise<string> {
  const client = await connectClient(url, 0);
  const rows = async (sql: string): Promise<Record<string, unknown>[]> => (await client.query(sql)).rows;
  const run = async (script: string): Promise<void> => void (await client.query(script));
  const tables = async (): Promise<string[]> =>
    (await rows('SELECT tablename FROM pg_tables WHERE schemaname = current_schema()')).map((row) =>
      String(row.tablename),
    );
  const exclusively = async (work: () => Promise<void>): Promise<void> => {
    await client.query('SELECT pg_advisory_lock($1, $2)', ADVISORY_LOCKS.migration);
    await run('BEGIN');
    await work();
    await run('COMMIT');
  };
  try {
    await migrate({ label, tables, rows, run, exclusively }, readMigrations('postgresql'));
    return String((await rows('SELECT current_schema() AS name'))[0]?.name);
  } finally {
    // This frees the lock, and rolls back a migration that failed.
    await client.end();
  }
}

/** A pool of connections. The server groups commits by itself, so writes need no queue. */
export async function openPostgres(url: string, label: string, patienceMs = PATIENCE_MS): Promise<Database> {
  const schema = await migratePostgres(url, label).catch((error: unknown) =>
    Promise.reject(postgresError(error, label)),
  );
  // The second limit frees the rows of a transaction whose connection died without the server noticing.
  const limits = { lock_timeout: patienceMs, idle_in_transaction_session_timeout: SILENCE_MS };
  const pool = openPool({ ...clientConfig(url, SILENCE_MS), ...limits, max: POOL_SIZE });
  const adapter = new PrismaPg(pool, { schema, disposeExternalPool: true });
  const client = new PostgresClient({ adapter, errorFormat: 'minimal', transactionOptions: NO_TIME_LIMIT });
  const prisma = withTextEscapes(client as unknown as PrismaClient);
  const pending = new PendingWork(label);

  /** Rides out a dropped connection or a restart. All work can be repeated, whether or not its commit landed. */
  function run<T>(attempt: () => Promise<T>): Promise<T> {
    const when = (error: Error): boolean =>
      !(error instanceof StoreError) && postgresError(error, label).trouble === 'unreachable';
    return pending
      .run(() => retry(attempt, { when, waits: { firstMs: 10, longestMs: 500 }, forMs: patienceMs }))
      .catch((error: unknown) => Promise.reject(postgresError(error, label)));
  }

  // SQLite's types know only Serializable, which would make the bot's own writes matter to a backup.
  const repeatableRead = { isolationLevel: 'RepeatableRead' as 'Serializable' };
  return {
    label,
    read: (work) => run(() => work(prisma)),
    write: (work) => run(() => work(prisma)),
    transact: (work) => run(() => prisma.$transaction(work)),
    // Never repeated: its caller has already used some rows, and a second try would read a later state.
    snapshot: (work) =>
      pending
        .run(() => prisma.$transaction(work, repeatableRead))
        .catch((error: unknown) => Promise.reject(postgresError(error, label))),
    // The server's vacuum reclaims deleted rows in its own time.
    purge: (work) => run(async () => void (await prisma.$transaction(work))),
    close: () => pending.close(() => prisma.$disconnect()),
  };
}
