import type { Prisma } from './generated/sqlite/client.js';

/** Both clients come from one schema, so SQLite's types stand for PostgreSQL's too. */
export type Tables = Prisma.TransactionClient;

/** It may be run again after a failure or an unanswered commit, so a second run must change nothing more. */
export type Work<T> = (tables: Tables) => Promise<T>;

/** What the store needs from SQLite or PostgreSQL. Every failure is a `StoreError`. */
export interface Database {
  readonly label: string;
  /** Sees every write that has resolved, and none that is uncommitted. */
  read<T>(work: Work<T>): Promise<T>;
  /** For one statement. Resolves once it is committed. */
  write<T>(work: Work<T>): Promise<T>;
  /** For several statements, all or nothing. Resolves once they are committed. */
  transact<T>(work: Work<T>): Promise<T>;
  /** Like `transact`, and then clears deleted names and notes out of the files, where the database lets us. */
  purge(work: Work<unknown>): Promise<void>;
  /** Reads one moment's data for as long as it takes, without holding up a writer. */
  snapshot<T>(work: Work<T>): Promise<T>;
  /** Waits for the work in hand. */
  close(): Promise<void>;
}

/** Prisma's own limits would cut off a copy. Each database bounds its own waits instead. */
export const NO_TIME_LIMIT = { maxWait: 2 ** 31 - 1, timeout: 2 ** 31 - 1 } as const;

/** How long work waits for a lock, or for a server to come back, before it fails. */
export const PATIENCE_MS = 5000;
