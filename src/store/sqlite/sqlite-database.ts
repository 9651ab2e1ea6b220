import { statSync } from 'node:fs';
import { type Database, NO_TIME_LIMIT, PATIENCE_MS, type Tables, type Work } from '../database.js';
import { PrismaClient } from '../generated/sqlite/client.js';
import { readMigrations } from '../migrations.js';
import { withTextEscapes } from '../text-escapes.js';
import { WorkInHand } from '../work-in-hand.js';
import { type AdapterOptions, sqliteAdapter } from './adapter.js';
import { Connection, createFile, whileLocked } from './connection.js';
import { sqliteError } from './errors.js';
import { migrateSqlite } from './migration-target.js';
import { WriteQueue } from './write-queue.js';

const READER = 'PRAGMA query_only = ON';
const WRITER =
  'PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608';
const SCRUB_RETRY_MS = 1000;

export interface SqliteOptions {
  readonly patienceMs?: number;
  /** Past this many pages, writes fail as they do on a full disk. */
  readonly maxPages?: number;
}

function prismaOn(options: AdapterOptions): PrismaClient {
  return withTextEscapes(
    new PrismaClient({ adapter: sqliteAdapter(options), errorFormat: 'minimal', transactionOptions: NO_TIME_LIMIT }),
  );
}

/** One connection writes, behind one queue. Another reads, so that neither a lock nor the disk holds up a read. */
export async function openSqlite(
  file: string,
  { patienceMs = PATIENCE_MS, maxPages }: SqliteOptions = {},
): Promise<Database> {
  createFile(file);
  await migrateSqlite(file, readMigrations('sqlite'), patienceMs);

  const writer = new Connection(
    file,
    maxPages === undefined ? WRITER : `${WRITER}; PRAGMA max_page_count = ${maxPages}`,
  );
  const prisma = prismaOn({ outside: new Connection(file, READER), inside: writer, mode: 'IMMEDIATE', patienceMs });
  const writes = new WriteQueue<Tables>((work) => prisma.$transaction(work));
  const inHand = new WorkInHand(file);
  let lastRead: Promise<unknown> = Promise.resolve();
  let hasWritten = false;
  let scrubRetry: NodeJS.Timeout | undefined;

  const guarded = <T>(work: () => Promise<T>): Promise<T> =>
    inHand.run(work).catch((error: unknown) => Promise.reject(sqliteError(error, file)));

  /** In turn, or a burst of reads would all be compiled in one turn of the event loop. */
  function readInTurn<T>(work: Work<T>): Promise<T> {
    const result = lastRead.then(() => work(prisma));
    lastRead = result.catch(() => {});
    return result;
  }

  function write<T>(work: Work<T>): Promise<T> {
    hasWritten = true;
    return guarded(() => writes.add(work));
  }

  async function snapshot<T>(work: Work<T>): Promise<T> {
    const connection = new Connection(file, READER);
    const client = prismaOn({ outside: connection, inside: connection, mode: 'DEFERRED', patienceMs });
    try {
      return await client.$transaction(work);
    } finally {
      await client.$disconnect();
    }
  }

  /** The log keeps old copies of pages. A reader in another process can stop it from being emptied, for a while. */
  async function emptyLog(): Promise<boolean> {
    // The commits are safe in the log whether or not this works, and its size tells which.
    await writes.between(() => writer.script('PRAGMA wal_checkpoint(TRUNCATE)')).catch(() => {});
    return (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0) === 0;
  }

  async function scrub(): Promise<void> {
    const emptied = await guarded(emptyLog);
    clearTimeout(scrubRetry);
    if (!emptied) scrubRetry = setTimeout(() => scrub().catch(() => {}), SCRUB_RETRY_MS).unref();
  }

  return {
    label: file,
    read: (work) => guarded(() => whileLocked(patienceMs, () => readInTurn(work))),
    write,
    transact: write,
    snapshot: (work) => guarded(() => snapshot(work)),
    scrub,
    close: () =>
      inHand.close(async () => {
        clearTimeout(scrubRetry);
        if (hasWritten) await emptyLog();
        await prisma.$disconnect();
      }),
  };
}
