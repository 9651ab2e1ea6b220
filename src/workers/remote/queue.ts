import {
  Logger,
  makeWorkerUtils,
  runTaskList,
  type TaskList,
  type WorkerPool,
  type WorkerUtils,
} from 'graphile-worker';
import type pg from 'pg';
import type { Log } from '../../base/log.js';
import { retry } from '../../base/retry.js';
import { parseDatabaseUrl } from '../../store/database-url.js';
import { clientConfig, openPool } from '../../store/postgresql/connection.js';
import { postgresError } from '../../store/postgresql/errors.js';

export const JOBS_SCHEMA = 'chiptable_jobs';
const POOL_SIZE = 6;
/** A notification starts a job at once. The poll only backs that up. */
const POLL_MS = 1000;
export const RECONNECT_WAITS = { firstMs: 1000, longestMs: 1000 };
const TIDY_EVERY_MS = 10_000;
/** By this age a job's bot has died, or has done the work itself. */
const STALE_SECONDS = 60;

/** graphile-worker attaches whole jobs to its lines, and its errors can quote them, so it logs nothing. */
const SILENT = new Logger(() => () => undefined);

/** graphile-worker, for jobs that are tried once and then removed. If a job is lost, the bot does that work itself. */
export class Queue {
  private readonly closing = new AbortController();
  private readonly runners: WorkerPool[] = [];
  private readonly tidying = setInterval(() => void this.clear(STALE_SECONDS), TIDY_EVERY_MS).unref();

  private constructor(
    private readonly pool: pg.Pool,
    private readonly utils: WorkerUtils,
    private readonly label: string,
    private readonly log: Log,
  ) {}

  /** Creates the queue's own schema if need be. Fails with a `StoreError`. */
  static async open(url: string, log: Log): Promise<Queue> {
    const { label } = parseDatabaseUrl(url);
    // A job that a crash loses is simply done again, so no commit here waits for the disk.
    const pool = openPool({ ...clientConfig(url, 0), options: '-c synchronous_commit=off', max: POOL_SIZE });
    try {
      return new Queue(pool, await makeWorkerUtils({ pgPool: pool, schema: JOBS_SCHEMA, logger: SILENT }), label, log);
    } catch (error) {
      await pool.end();
      throw postgresError(error, label);
    }
  }

  /** Gives the job's id, or null if it could not be added. */
  async add(job: string, payload: object, priority = 0): Promise<string | null> {
    const added = await this.attempt(() => this.utils.addJob(job, payload, { priority, maxAttempts: 1 }));
    return added?.id ?? null;
  }

  async notify(channel: string, text: string): Promise<boolean> {
    return (await this.attempt(() => this.pool.query('SELECT pg_notify($1, $2)', [channel, text]))) !== null;
  }

  /** Takes these jobs until the queue closes. A task must not throw, or its job stays until it is stale. */
  serve(taskList: TaskList, concurrency: number): void {
    const options = { schema: JOBS_SCHEMA, logger: SILENT, concurrency, pollInterval: POLL_MS, noHandleSignals: true };
    this.runners.push(runTaskList(options, taskList, this.retryingPool()));
  }

  remove(id: string): Promise<void> {
    return this.removeWhere('id = $1', id);
  }

  clear(olderThanSeconds: number): Promise<void> {
    return this.removeWhere('created_at <= now() - make_interval(secs => $1)', olderThanSeconds);
  }

  /** Lets the running jobs finish. */
  async close(): Promise<void> {
    clearInterval(this.tidying);
    this.closing.abort();
    await Promise.all(this.runners.map((runner) => this.attempt(async () => runner.gracefulShutdown())));
    await this.utils.release();
    await this.pool.end();
  }

  /** A dead worker's job stays locked for four hours. Unlocking its others repeats none, as each has had its one try. */
  private async removeWhere(condition: string, value: string | number): Promise<void> {
    await this.attempt(async () => {
      const find = `SELECT id, locked_by FROM ${JOBS_SCHEMA}.jobs WHERE ${condition}`;
      const { rows } = await this.pool.query<{ id: string; locked_by: string | null }>(find, [value]);
      const holders = rows.flatMap((row) => row.locked_by ?? []);
      if (holders.length > 0) await this.utils.forceUnlockWorkers(holders);
      if (rows.length > 0) await this.utils.completeJobs(rows.map(({ id }) => id));
    });
  }

  /**
   * The pool as a runner sees it, where a statement waits for the server instead of failing. graphile-worker 0.17 leaves
   * a failure to mark a job done as an unhandled rejection, and caches a failure of its first query for good.
   * A runner opens no transaction, and asks with a callback for the one connection that it listens on.
   */
  private retryingPool(): pg.Pool {
    const { signal } = this.closing;
    const query = async (statement: pg.QueryConfig): Promise<Pick<pg.QueryResult, 'rows'>> => {
      const send = (): Promise<pg.QueryResult> => this.pool.query(statement);
      // While the queue closes, a job that has just finished still gets one try at being marked as done.
      const result = await this.attempt(signal.aborted ? send : () => retry(send, { waits: RECONNECT_WAITS, signal }));
      return result ?? { rows: [] };
    };
    const connect = (listen?: Parameters<pg.Pool['connect']>[0]): unknown =>
      listen === undefined ? Promise.resolve({ query, release: (): void => {} }) : this.pool.connect(listen);
    return { connect } as pg.Pool;
  }

  private async attempt<T>(work: () => Promise<T>): Promise<T | null> {
    try {
      return await work();
    } catch (error) {
      this.log.debug({ trouble: postgresError(error, this.label).trouble }, 'The job queue could not be used');
      return null;
    }
  }
}
