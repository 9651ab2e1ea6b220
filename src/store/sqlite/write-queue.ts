import { setImmediate as nextTurn } from 'node:timers/promises';
import PQueue from 'p-queue';
import { isTrouble } from '../store-error.js';

/** Bounds how long the first write of a group waits for the last. */
const GROUP_SIZE = 32;

interface Write<Context> {
  readonly queuedAt: number;
  run(context: Context): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs writes in order. Those that arrive together share a transaction, and so one wait for the disk. */
export class WriteQueue<Context> {
  private readonly waiting: Write<Context>[] = [];
  private readonly transactions = new PQueue({ concurrency: 1 });
  private groupIsPlanned = false;

  constructor(private readonly transact: (work: (context: Context) => Promise<void>) => Promise<void>) {}

  /** Resolves only once the write is committed. */
  add<T>(run: (context: Context) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.waiting.push({ queuedAt: performance.now(), run, resolve, reject });
      this.planGroup();
    });
  }

  /** Runs `work` between two transactions. */
  between<T>(work: () => Promise<T>): Promise<T> {
    return this.transactions.add(work);
  }

  private planGroup(): void {
    if (this.groupIsPlanned || this.waiting.length === 0) return;
    this.groupIsPlanned = true;
    void this.between(async () => {
      await nextTurn();
      await this.commit(this.waiting.splice(0, GROUP_SIZE));
      this.groupIsPlanned = false;
      this.planGroup();
    });
  }

  private async commit(group: readonly Write<Context>[]): Promise<void> {
    const startedAt = performance.now();
    const results: unknown[] = [];
    try {
      await this.transact(async (context) => {
        for (const write of group) results.push(await write.run(context));
      });
    } catch (error) {
      if (isTrouble(error, 'locked')) {
        // Writes that were already queued have waited as long for the same lock, so they fail now too.
        const queued = this.waiting.splice(0, this.waiting.findLastIndex((write) => write.queuedAt <= startedAt) + 1);
        for (const write of [...group, ...queued]) write.reject(error);
      } else if (group.length === 1) group[0]?.reject(error);
      // The whole group was rolled back. Each write is repeated alone, so that only the faulty one fails.
      else for (const write of group) await this.commit([write]);
      return;
    }
    for (const [index, write] of group.entries()) write.resolve(results[index]);
  }
}
