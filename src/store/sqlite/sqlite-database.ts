import PQueue from 'p-queue';
import { type Database, NO_TIME_LIMIT, PATIENCE_MS, type Tables, type Work } from '../database.js';
import { PrismaClient } from '../generated/sqlite/client.js';
import { readMigrations } from '../migrations.js';
import { PendingWork } from '../pending-work.js';
import { withTextEscapes } from '../text-escapes.js';
import { type AdapterOptions, sqliteAdapter } from './adapter.js';
import { Connection, createFile, whileLocked } from './connection.js';
import { sqliteError } from './errors.js';
import { migrateSqlite } from './migration-target.js';
import { Scrubber } from './scrubber.js';
import { WriteQueue } from './write-queue.js';

const READER = 'PRAGMA query_only = ON';
const WRITER = `PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608`;

export interface SqliteOptions {
  readonly patienceMs?: number;
  /** Past this many pages, writes fail as they do on a full disk. */
  readonly maxPages?: number;
}

function prismaOn(options: AdapterOptions): PrismaClient {
  const transactionOptions = { ...NO_TIME_LIMIT, isolationLevel: 'Serializable' } as const;
  return withTextEscapes(
    new PrismaClient({ adapter: sqliteAdapter(options), errorFormat: 'minimal', transactionOptions }),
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
  const scrubber = new Scrubber(writer, (work) => writes.between(work));
  const pending = new PendingWork(file);
  // One at a time, or a burst of reads would all be compiled in one turn of the event loop.
  const reads = new PQueue({ concurrency: 1 });
  let hasWritten = false;

  const guarded = <T>(work: () => Promise<T>): Promise<T> =>
    pending.run(work).catch((error: unknown) => Promise.reject(sqliteError(error, file)));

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

  return {
    label: file,
    read: (work) => guarded(() => whileLocked(patienceMs, () => reads.add(() => work(prisma)))),
    write,
    transact: write,
    snapshot: (work) => guarded(() => snapshot(work)),
    purge: (work) => guarded(() => write(work).then(() => scrubber.scrub())),
    close: () =>
      pending.close(async () => {
        if (hasWritten) await scrubber.close();
        await prisma.$disconnect();
      }),
  };
}
