import Bottleneck from 'bottleneck';
import type { Priority } from '../../chat/port.js';
import { stopped } from './errors.js';

const RANKS: Readonly<Record<Priority, number>> = { prompt: 1, result: 5, tidy: 9 };

/** Gives a slot back: a window later if a call was made with it, and otherwise at once. */
export type Release = (spent: boolean) => void;

/**
 * At most `size` calls in any window. A slot is held until a window after its call has ended, so that no delay on the
 * way can bunch calls up at Slack's end. bottleneck's `minTime` would give out times on arrival, whatever the priority.
 */
export class Quota {
  private readonly limiter: Bottleneck;
  private readonly waiting = new Set<(error: Error) => void>();
  private claims = 0;
  private pausedUntil = 0;
  private closed = false;

  constructor(
    private readonly size: number,
    private readonly windowMs: number,
    private readonly onIdle: () => void = () => {},
  ) {
    this.limiter = new Bottleneck({ maxConcurrent: size });
  }

  /** Slots held or waited for, as a share of all. From 1 up, a new call must wait. */
  get load(): number {
    return performance.now() < this.pausedUntil ? Number.POSITIVE_INFINITY : this.claims / this.size;
  }

  claim(priority: Priority): Promise<Release> {
    if (this.closed) return Promise.reject(stopped());
    this.claims += 1;
    return new Promise((grant, refuse) => {
      this.waiting.add(refuse);
      void this.limiter.schedule({ priority: RANKS[priority] }, async () => {
        while (!this.closed && performance.now() < this.pausedUntil) await until(this.pausedUntil);
        if (!this.waiting.delete(refuse)) return;
        if (await new Promise<boolean>(grant)) {
          await until(Math.max(performance.now() + this.windowMs, this.pausedUntil));
        }
        this.claims -= 1;
        if (this.claims === 0) this.onIdle();
      });
    });
  }

  pause(ms: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + ms);
  }

  close(): void {
    this.closed = true;
    for (const refuse of this.waiting) refuse(stopped());
    this.waiting.clear();
  }
}

/** Never keeps the process alive. */
function until(time: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.ceil(time - performance.now()) + 1).unref());
}
