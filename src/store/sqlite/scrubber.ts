import { statSync } from 'node:fs';
import type { Connection } from './connection.js';

const RETRY_MS = 1000;

// `secure_delete` zeroes a deleted row, but not the copies that it left on other pages as the table grew: about one
// note in 200 outlived its erasure. Writing the two small tables afresh frees, and so zeroes, all their pages.
const REWRITE = ['Person', 'Note']
  .map(
    (table) =>
      `CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table}; INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept;`,
  )
  .join('\n');

/** Takes deleted names and notes out of the file and its log. What another process stands in the way of is tried again. */
export class Scrubber {
  private needsRewrite = false;
  private retry: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly writer: Connection,
    private readonly betweenWrites: (work: () => Promise<void>) => Promise<void>,
  ) {}

  async scrub(): Promise<void> {
    this.needsRewrite = true;
    await this.attempt();
  }

  /** A last attempt, which also leaves the whole database in its one file. */
  close(): Promise<void> {
    this.closed = true;
    return this.attempt();
  }

  private attempt(): Promise<void> {
    return this.betweenWrites(async () => {
      // Whatever was committed is safe either way, so a failure here is not the caller's.
      const done = await this.clean().catch(() => false);
      clearTimeout(this.retry);
      if (!done && !this.closed) this.retry = setTimeout(() => this.attempt().catch(() => {}), RETRY_MS).unref();
    });
  }

  private async clean(): Promise<boolean> {
    if (this.needsRewrite) {
      this.writer.begin('IMMEDIATE');
      await this.writer.script(`${REWRITE} COMMIT`).finally(() => this.writer.rollback());
      this.needsRewrite = false;
    }
    // The log keeps old copies of pages. It cannot be emptied under a reader, and only its size tells.
    await this.writer.script('PRAGMA wal_checkpoint(TRUNCATE)');
    return (statSync(`${this.writer.file}-wal`, { throwIfNoEntry: false })?.size ?? 0) === 0;
  }
}
