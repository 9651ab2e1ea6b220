import PQueue from 'p-queue';

/** Runs work one piece at a time for each key, in the order given. Different keys never wait for each other. */
export class KeyedMutex {
  private readonly queues = new Map<string, PQueue>();

  /** Counts the piece that is running. */
  waiting(key: string): number {
    const queue = this.queues.get(key);
    return queue === undefined ? 0 : queue.size + queue.pending;
  }

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const queue = this.queues.get(key) ?? new PQueue({ concurrency: 1 }).on('idle', () => this.queues.delete(key));
    this.queues.set(key, queue);
    return queue.add(work);
  }
}
