import { setImmediate as nextTurn } from 'node:timers/promises';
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
  private tail: Promise<unknown> = Promise.resolve();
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
    const result = this.tail.then(work);
    this.tail = result.catch(() => {});
    return result;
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
        // Whoever was queued behind this group has sat out the same lock, and need not wait for it again.
        const patient = this.waiting.splice(0, this.waiting.findLastIndex((write) => write.queuedAt <= startedAt) + 1);
        for (const write of [...group, ...patient]) write.reject(error);
      } else if (group.length === 1) group[0]?.reject(error);
      // All of it was rolled back. Alone, each write meets only its own fate.
      else for (const write of group) await this.commit([write]);
      return;
    }
    for (const [index, write] of group.entries()) write.resolve(results[index]);
  }
}
