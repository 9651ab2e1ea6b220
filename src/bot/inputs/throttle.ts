import { LRUCache } from 'lru-cache';

/** Far more than a person can tap. */
const BURST = 30;
const MS_EACH = 250;

/** Gives each sender a burst, and after it four inputs a second. Nobody else is slowed. */
export class Throttle {
  /** When each sender's allowance will be full again. */
  private readonly refilledAt = new LRUCache<string, number>({ max: 10_000 });

  /** How long this input must wait. */
  delay(sender: string, now: number): number {
    const refilledAt = Math.max(now, this.refilledAt.get(sender) ?? 0) + MS_EACH;
    this.refilledAt.set(sender, refilledAt);
    return Math.max(0, refilledAt - now - BURST * MS_EACH);
  }
}
