import { StoreError } from './store-error.js';

/** Lets a database finish what it has begun before it closes, and refuse what comes later. */
export class PendingWork {
  private readonly running = new Set<Promise<unknown>>();
  private closing: Promise<void> | null = null;

  constructor(private readonly label: string) {}

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.closing !== null) throw new StoreError('closed', `The database ${this.label} has been closed.`);
    const result = work();
    this.running.add(result);
    try {
      return await result;
    } finally {
      this.running.delete(result);
    }
  }

  close(release: () => Promise<void>): Promise<void> {
    this.closing ??= Promise.allSettled(this.running).then(release);
    return this.closing;
  }
}
