import type { Priority } from '../../chat/port.js';
import { Slots } from './pacer.js';

const WINDOW_MS = 60_000;
/** Messages that nobody is waiting for, such as reviews, leave the rest of the limit to those that somebody is. */
const TIDY_SHARE = 2 / 3;

/**
 * Paces follow-ups: every private reply to an interaction after its first. Discord is reported to allow about 30 a
 * minute in a channel, with no header to say so. We count a channel and its threads together.
 */
export class FollowUps {
  readonly #slots = new Map<string, Slots>();

  constructor(
    private readonly perMinute: number,
    private readonly speed: number,
    private readonly stopped: AbortSignal,
  ) {}

  /** `send` gives null if the message was no longer wanted, which spends nothing. */
  send<T>(channel: string, priority: Priority, send: () => Promise<T | null>): Promise<T | null> {
    const keepMs = (result: T | null): number => (result === null ? 0 : WINDOW_MS / this.speed);
    const within = (): Promise<T | null> =>
      this.#slotsOf(channel, this.perMinute).use<T | null>(priority, send, keepMs);
    if (priority !== 'tidy') return within();
    return this.#slotsOf(`tidy ${channel}`, Math.ceil(this.perMinute * TIDY_SHARE)).use<T | null>(
      priority,
      within,
      keepMs,
    );
  }

  #slotsOf(name: string, count: number): Slots {
    const slots = this.#slots.get(name) ?? new Slots(count, this.stopped, () => this.#slots.delete(name));
    this.#slots.set(name, slots);
    return slots;
  }
}
