import { Refused } from './world.js';

/** Calls allowed, and in how many milliseconds. Only `global` and `invalid` are published; the rest are as commonly seen. */
const QUOTAS = {
  global: [50, 1000],
  post: [5, 5000],
  edit: [5, 5000],
  delete: [5, 5000],
  webhook: [5, 2000],
  // Reported in discord/discord-api-docs 2701, 3763 and 7243. Here a channel shares it with all its threads.
  followUp: [30, 60_000],
  thread: [50, 300_000],
  dm: [10, 5000],
  invalid: [10_000, 600_000],
} as const;

export type QuotaName = keyof typeof QUOTAS;
export type Headers = Record<string, string>;

export class RateLimited extends Refused {
  constructor(
    readonly quota: string,
    readonly waitMs: number,
    violation: boolean,
  ) {
    super(429, 0, `You are being rate limited (${quota}).`, violation);
  }
}

export function seconds(ms: number) {
  return (Math.ceil(ms) / 1000).toFixed(3);
}

export class Quotas {
  readonly #spent = new Map<string, number[]>();
  #loginAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly speed: number) {}

  /** A bot that has just started cannot know what the last one spent, so running into that is no violation. */
  noteLogin() {
    this.#loginAt = performance.now();
  }

  /** A sliding window, which is the strictest reading. With `headers`, the bot is told where it stands. */
  spend(name: QuotaName, key: string, headers?: Headers) {
    const [limit, window] = QUOTAS[name];
    const now = performance.now();
    const since = now - window / this.speed;
    const times = this.#spent.get(`${name} ${key}`) ?? [];
    while (times[0] <= since) times.shift();
    const allowed = times.length < limit;
    if (allowed) times.push(now);
    this.#spent.set(`${name} ${key}`, times);
    const resetMs = times[0] - since;
    if (headers) {
      headers['X-RateLimit-Bucket'] = name;
      headers['X-RateLimit-Limit'] = String(limit);
      headers['X-RateLimit-Remaining'] = String(limit - times.length);
      headers['X-RateLimit-Reset'] = seconds(Date.now() + resetMs);
      headers['X-RateLimit-Reset-After'] = seconds(resetMs);
    }
    if (!allowed) throw new RateLimited(name, resetMs, times[0] > this.#loginAt);
  }
}
