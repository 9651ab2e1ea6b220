export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Calls back once, no earlier than `time`. Returns the way to cancel. */
  at(time: number, callback: () => void): () => void;
  /** How far `now` is ahead of people's own clocks, which it is only after the system's has been set back. */
  ahead(): number;
  /** Tells it of a time that has already been used, such as that of a stored event. */
  notBefore(time: number): void;
}

type Timers = Pick<Clock, 'now' | 'at'>;

/** While it is ahead it runs this fast, so a step of a minute is made good in twenty. */
const CATCH_UP_RATE = 0.95;

/** Follows the system's clock, but never goes back with it. Play would otherwise stop until that had caught up. */
export class SteadyClock implements Clock {
  private time: number;
  private elapsedAt: number;

  /** `elapsed` only ever counts up, from any start. */
  constructor(
    private readonly wall: () => number,
    private readonly elapsed: Timers,
  ) {
    this.time = wall();
    this.elapsedAt = elapsed.now();
  }

  now(): number {
    const elapsedAt = this.elapsed.now();
    this.time = Math.max(this.wall(), this.time + (elapsedAt - this.elapsedAt) * CATCH_UP_RATE);
    this.elapsedAt = elapsedAt;
    return Math.floor(this.time);
  }

  at(time: number, callback: () => void): () => void {
    const wait = (): (() => void) =>
      this.elapsed.at(this.elapsed.now() + Math.max(0, time - this.now()) + 1, () => {
        if (this.now() >= time) callback();
        else cancel = wait();
      });
    let cancel = wait();
    return () => cancel();
  }

  ahead(): number {
    return Math.max(0, this.now() - this.wall());
  }

  notBefore(time: number): void {
    this.time = Math.max(this.now(), time);
  }
}

export const systemClock: Clock = new SteadyClock(() => Date.now(), {
  now: () => performance.now(),
  at(time, callback) {
    const timer = setTimeout(callback, time - performance.now());
    return () => clearTimeout(timer);
  },
});

/** Time that moves only when it is told to. Rehearsals and tests run on it. */
export class FastClock implements Clock {
  /** The next to ring is last. Those of one moment ring in the order they were set. */
  private readonly alarms: { readonly time: number; readonly callback: () => void }[] = [];

  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  at(time: number, callback: () => void): () => void {
    const alarm = { time, callback };
    this.alarms.splice(this.countAfter(time), 0, alarm);
    return () => {
      const index = this.alarms.indexOf(alarm, this.countAfter(time));
      if (index >= 0) this.alarms.splice(index, 1);
    };
  }

  private countAfter(time: number): number {
    let [low, high] = [0, this.alarms.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.alarms[middle]?.time ?? time) > time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  ahead(): number {
    return 0;
  }

  notBefore(): void {}

  /** Rings the next alarm, if one is set for `limit` or before. Otherwise it moves to `limit` and returns false. */
  step(limit: number): boolean {
    const next = this.alarms.at(-1);
    const due = next !== undefined && next.time <= limit;
    this.time = Math.max(this.time, due ? next.time : limit);
    if (!due) return false;
    this.alarms.pop();
    next.callback();
    return true;
  }
}
