import { type Waits, waitAfter } from '../base/retry.js';

/**
 * Remembers what has failed, and when to try it again. It waits as long as `retry` would, but holds no timer:
 * the engine has its own clock, and works out afresh on each pass what is still worth sending.
 */
export class Backoff {
  private readonly failures = new Map<string, { readonly count: number; readonly until: number }>();

  count(key: string): number {
    return this.failures.get(key)?.count ?? 0;
  }

  isWaiting(key: string, now: number): boolean {
    return now < (this.failures.get(key)?.until ?? 0);
  }

  fail(key: string, now: number, atLeastMs = 0, waits?: Waits): void {
    const count = this.count(key);
    this.failures.set(key, {
      count: count + 1,
      until: now + Math.max(atLeastMs, waitAfter(count, waits)),
    });
  }

  /** Waits without counting a failure. */
  hold(key: string, until: number): void {
    this.failures.set(key, { count: this.count(key), until });
  }

  clear(key: string): void {
    this.failures.delete(key);
  }

  /** The next time that something may be tried again. */
  nextAt(now: number): number | null {
    const times = [...this.failures.values()].map(({ until }) => until).filter((until) => until > now);
    return times.length === 0 ? null : Math.min(...times);
  }
}
