import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Libsql from 'libsql';
import LibsqlPromises from 'libsql/promise';
import { LRUCache } from 'lru-cache';
import { makeFolder } from '../../base/make-folder.js';
import { retry } from '../../base/retry.js';
import { isTrouble } from '../store-error.js';
import { sqliteError } from './errors.js';

export interface Rows {
  readonly columns: readonly { readonly name: string; readonly type: string | null }[];
  readonly rows: unknown[][];
}

interface Prepared {
  readonly statement: Libsql.Statement<unknown[]>;
  readonly columns: Rows['columns'];
}

/** Creates the folder and an empty file that only this user can read, since it will hold private values. */
export function createFile(file: string): void {
  try {
    makeFolder(dirname(file));
    // Closing a descriptor drops every lock that this process has on the file, so never open one that exists.
    const found = statSync(file, { throwIfNoEntry: false });
    if (found === undefined) closeSync(openSync(file, 'a', 0o600));
    else if (found.isDirectory()) throw Object.assign(new Error('A folder.'), { code: 'EISDIR' });
    accessSync(file, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw sqliteError(error, file);
  }
}

/** SQLite's own busy timeout would sleep on the event loop, so it stays at zero and the waiting is done here. */
export function whileLocked<T>(patienceMs: number, attempt: () => Promise<T>): Promise<T> {
  const when = (error: Error): boolean => isTrouble(error, 'locked');
  return retry(attempt, { when, waits: { firstMs: 2, longestMs: 50 }, forMs: patienceMs });
}

/** One connection for one user at a time. It opens on first use, and again after it is closed. */
export class Connection {
  private handle: Libsql.Database | null = null;
  // Statements hold native memory that the collector cannot see, so preparing one for each query would swell the process.
  private readonly prepared = new LRUCache<string, Prepared>({ max: 200 });
  private mustReopen = false;

  constructor(
    readonly file: string,
    private readonly pragmas = '',
  ) {}

  /** Runs off the event loop, so a commit's wait for the disk holds up no click. */
  async script(sql: string): Promise<void> {
    try {
      // libsql offers the threaded call on its other class only. Both classes wrap the same native handle.
      await LibsqlPromises.prototype.exec.call(this.open(), sql);
    } catch (error) {
      throw sqliteError(error, this.file);
    }
  }

  query(sql: string, args: readonly unknown[] = []): Rows {
    return this.use(sql, ({ statement, columns }) => ({ columns, rows: statement.all(args) as unknown[][] }));
  }

  /** Returns how many rows changed. */
  execute(sql: string, args: readonly unknown[]): number {
    return this.use(sql, ({ statement }) => statement.run(args).changes);
  }

  begin(mode: 'IMMEDIATE' | 'DEFERRED'): void {
    try {
      this.open().exec(`BEGIN ${mode}`);
    } catch (error) {
      throw sqliteError(error, this.file);
    }
  }

  /** Rolls back anything uncommitted. libsql keeps the file open until the statements are collected, but holds no lock. */
  close(): void {
    const { handle } = this;
    this.handle = null;
    this.mustReopen = false;
    this.prepared.clear();
    try {
      if (handle?.inTransaction) handle.exec('ROLLBACK');
    } finally {
      handle?.close();
    }
  }

  rollback(): void {
    if (this.handle?.inTransaction) this.handle.exec('ROLLBACK');
  }

  private open(): Libsql.Database {
    // A statement that met a lock stays half run, and its connection then accepts writes that it never commits.
    if (this.mustReopen && !this.handle?.inTransaction) this.close();
    if (this.handle !== null) return this.handle;
    const handle = new Libsql(this.file);
    try {
      handle.exec(this.pragmas);
    } catch (error) {
      handle.close();
      throw error;
    }
    this.handle = handle;
    return handle;
  }

  private use<T>(sql: string, run: (prepared: Prepared) => T): T {
    try {
      const handle = this.open();
      return run(this.prepared.get(sql) ?? this.prepare(handle, sql));
    } catch (error) {
      const failure = sqliteError(error, this.file);
      this.mustReopen ||= failure.trouble !== 'duplicate' && failure.trouble !== 'orphan';
      throw failure;
    }
  }

  private prepare(handle: Libsql.Database, sql: string): Prepared {
    const statement = handle.prepare<unknown[]>(sql);
    const columns = statement.columns();
    const prepared = { statement: columns.length > 0 ? statement.raw(true) : statement, columns };
    this.prepared.set(sql, prepared);
    return prepared;
  }
}
