export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Calls back once, no earlier than `time`. Returns the way to cancel. */
  at(time: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, callback) {
    const timer = setTimeout(callback, Math.max(0, time - Date.now()) + 1);
    return () => clearTimeout(timer);
  },
};

/** Time that moves only when it is told to. Rehearsals and tests run on it. */
export class FastClock implements Clock {
  private readonly alarms = new Set<{ readonly time: number; readonly callback: () => void }>();

  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  at(time: number, callback: () => void): () => void {
    const alarm = { time, callback };
    this.alarms.add(alarm);
    return () => this.alarms.delete(alarm);
  }

  /** Rings the next alarm, if one is set for `limit` or before. Otherwise it moves to `limit` and returns false. */
  step(limit: number): boolean {
    let next: { readonly time: number; readonly callback: () => void } | null = null;
    for (const alarm of this.alarms) if (alarm.time <= limit && (next === null || alarm.time < next.time)) next = alarm;
    this.time = Math.max(this.time, next?.time ?? limit);
    if (next === null) return false;
    this.alarms.delete(next);
    next.callback();
    return true;
  }
}
