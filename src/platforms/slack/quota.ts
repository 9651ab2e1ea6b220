import PQueue from 'p-queue';
import type { Priority } from '../../chat/port.js';
import { stopped } from './errors.js';

const RANKS: Readonly<Record<Priority, number>> = { prompt: 2, result: 1, tidy: 0 };

/** Gives a slot back: a window later if a call was made with it, and otherwise at once. */
export type Release = (spent: boolean) => void;

/**
 * At most `size` calls in any window. A slot is held until a window after its call has ended, so that no delay on the
 * way can bunch calls up at Slack's end. p-queue's own `interval` counts from when a call starts.
 */
export class Quota {
  private readonly queue: PQueue;
  private readonly waiting = new Set<(error: Error) => void>();
  private pausedUntil = 0;
  private closed = false;

  constructor(
    private readonly size: number,
    private readonly windowMs: number,
    onIdle: () => void = () => {},
  ) {
    this.queue = new PQueue({ concurrency: size }).on('idle', onIdle);
  }

  /** Slots held or waited for, as a share of all. From 1 up, a new call must wait. */
  get load(): number {
    return performance.now() < this.pausedUntil
      ? Number.POSITIVE_INFINITY
      : (this.queue.size + this.queue.pending) / this.size;
  }

  claim(priority: Priority): Promise<Release> {
    if (this.closed) return Promise.reject(stopped());
    return new Promise((grant, refuse) => {
      this.waiting.add(refuse);
      const hold = async (): Promise<void> => {
        while (!this.closed && performance.now() < this.pausedUntil) await until(this.pausedUntil);
        if (!this.waiting.delete(refuse)) return;
        if (await new Promise<boolean>(grant)) {
          await until(Math.max(performance.now() + this.windowMs, this.pausedUntil));
        }
      };
      void this.queue.add(hold, { priority: RANKS[priority] });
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
