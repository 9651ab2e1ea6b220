import { statSync } from 'node:fs';
import { retry } from '../../base/retry.js';
import type { Connection } from './connection.js';

const WAITS = { firstMs: 1000, longestMs: 1000 };

// `secure_delete` zeroes a deleted row, but not the copies that it left on other pages as the table grew: about one
// note in 200 outlived its erasure. Writing the two small tables afresh frees, and so zeroes, all their pages.
const REWRITE = ['Person', 'Note']
  .map(
    (table) =>
      `CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table}; INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept;`,
  )
  .join('\n');

/** Takes deleted names and notes out of the file and its log. If another process is in the way, it keeps trying. */
export class Scrubber {
  private needsRewrite = false;
  private retrying = new AbortController();

  constructor(
    private readonly writer: Connection,
    private readonly betweenWrites: (work: () => Promise<void>) => Promise<void>,
  ) {}

  /** Resolves after the first try. Whatever was committed is safe either way, so a failure here is not the caller's. */
  async scrub(): Promise<void> {
    this.needsRewrite = true;
    this.retrying.abort();
    this.retrying = new AbortController();
    const { signal } = this.retrying;
    await new Promise<unknown>((tried) => {
      retry(() => this.betweenWrites(() => this.clean()), { waits: WAITS, signal, onRetry: tried }).then(tried, tried);
    });
  }

  /** A last attempt, which also leaves the whole database in its one file. */
  close(): Promise<void> {
    this.retrying.abort();
    return this.betweenWrites(() => this.clean()).catch(() => {});
  }

  private async clean(): Promise<void> {
    if (this.needsRewrite) {
      this.writer.begin('IMMEDIATE');
      await this.writer.script(`${REWRITE} COMMIT`).finally(() => this.writer.rollback());
      this.needsRewrite = false;
    }
    // The log keeps old copies of pages. It cannot be emptied under a reader, and only its size tells.
    await this.writer.script('PRAGMA wal_checkpoint(TRUNCATE)');
    if (statSync(`${this.writer.file}-wal`, { throwIfNoEntry: false })?.size) throw new Error('The log is in use.');
  }
}
