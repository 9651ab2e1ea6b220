import { LRUCache } from 'lru-cache';

/** A token bucket for each key: a burst, and then one more at every interval. */
export class Allowance {
  /** When each key's allowance will be whole again. */
  private readonly wholeAt = new LRUCache<string, number>({ max: 10_000 });

  constructor(private readonly rate: { readonly burst: number; readonly everyMs: number }) {}

  /** False, and nothing is spent, if none is left. */
  spend(key: string, now = performance.now()): boolean {
    const wholeAt = Math.max(now, this.wholeAt.get(key) ?? 0) + this.rate.everyMs;
    if (wholeAt - now > this.rate.burst * this.rate.everyMs) return false;
    this.wholeAt.set(key, wholeAt);
    return true;
  }

  refund(key: string): void {
    this.wholeAt.set(key, (this.wholeAt.get(key) ?? 0) - this.rate.everyMs);
  }
}
