import { LRUCache } from 'lru-cache';

/** Far more than a person can tap. */
const BURST = 30;
const MS_EACH = 250;

/** Gives each sender a burst, and after it four inputs a second. Nobody else is slowed. */
export class Throttle {
  /** When each sender's allowance will be whole again. */
  private readonly wholeAt = new LRUCache<string, number>({ max: 10_000 });

  /** How long this input must wait. */
  delay(sender: string, now: number): number {
    const wholeAt = Math.max(now, this.wholeAt.get(sender) ?? 0) + MS_EACH;
    this.wholeAt.set(sender, wholeAt);
    return Math.max(0, wholeAt - now - BURST * MS_EACH);
  }
}
