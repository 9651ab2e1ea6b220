import type { Clock } from '../base/clock.js';
import { SECOND } from '../base/time.js';
import type { ChatPort } from '../chat/port.js';

/** A gap this long between looks means that the process, or the whole machine, was not running. */
const STALL = 10 * SECOND;

/** Knows since when people have been able to act. A clock runs only while they can. */
export class Presence {
  private readonly since = new Map<string, number>();
  private lookedAt = 0;
  private cancel: (() => void) | null = null;

  constructor(
    private readonly ports: ReadonlyMap<string, ChatPort>,
    private readonly clock: Clock,
  ) {}

  start(): void {
    this.look();
    this.cancel = this.clock.at(this.clock.now() + SECOND, () => this.start());
  }

  stop(): void {
    this.cancel?.();
  }

  /** A move could not be stored, so its player was kept from acting just as in an outage. */
  interrupt(): void {
    this.since.clear();
  }

  /** Since when all these platforms have been in reach, or null while one is not. One that we do not serve is not waited for. */
  awakeSince(...platforms: readonly string[]): number | null {
    this.look();
    const times = platforms.filter((platform) => this.ports.has(platform)).map((platform) => this.since.get(platform));
    return times.every((time) => time !== undefined) ? Math.max(0, ...times) : null;
  }

  private look(): void {
    const now = this.clock.now();
    if (now - this.lookedAt > STALL) this.interrupt();
    this.lookedAt = now;
    for (const [platform, port] of this.ports) {
      if (!port.isOnline()) this.since.delete(platform);
      else if (!this.since.has(platform)) this.since.set(platform, now);
    }
  }
}
