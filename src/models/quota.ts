const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export interface Refusal {
  readonly failure: 'throttled' | 'capped';
  readonly waitMs: number;
}

/** Midnight UTC, when the daily cap starts again. */
export function startOfDay(now: number): number {
  return now - (now % DAY_MS);
}

/** Says whether a call may go now. A call over the limit is refused, not queued, since a turn must never wait for it. */
export class Quota {
  #recent: number[] = [];
  #day: number;
  #today: number;
  #pause: { readonly failure: Refusal['failure']; readonly until: number } = { failure: 'throttled', until: 0 };

  constructor(
    private readonly limits: { readonly perMinute: number; readonly perDay: number },
    private readonly now: () => number,
    callsToday: number,
  ) {
    this.#day = startOfDay(now());
    this.#today = callsToday;
  }

  refusal(): Refusal | null {
    const now = this.now();
    if (startOfDay(now) > this.#day) [this.#day, this.#today] = [startOfDay(now), 0];
    if (this.#today >= this.limits.perDay) return { failure: 'capped', waitMs: this.#day + DAY_MS - now };
    if (now < this.#pause.until) return { failure: this.#pause.failure, waitMs: this.#pause.until - now };
    this.#recent = this.#recent.filter((at) => now - at < MINUTE_MS);
    const oldest = this.#recent.at(-this.limits.perMinute);
    return oldest === undefined ? null : { failure: 'throttled', waitMs: oldest + MINUTE_MS - now };
  }

  spend(): void {
    this.#today += 1;
    this.#recent.push(this.now());
  }

  pause({ failure, waitMs }: Refusal): void {
    const until = this.now() + waitMs;
    if (until > this.#pause.until) this.#pause = { failure, until };
  }
}
