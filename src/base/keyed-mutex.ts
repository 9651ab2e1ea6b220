/** Runs work one piece at a time for each key. Different keys never wait for each other. */
export class KeyedMutex {
  private readonly mutex = new Map<string, { tail: Promise<unknown>; length: number }>();

  waiting(key: string): number {
    return this.mutex.get(key)?.length ?? 0;
  }

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const lane = this.mutex.get(key) ?? { tail: Promise.resolve(), length: 0 };
    this.mutex.set(key, lane);
    lane.length += 1;
    const result = lane.tail.then(work);
    lane.tail = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      lane.length -= 1;
      if (lane.length === 0) this.mutex.delete(key);
    }
  }
}
