import { MINUTE, SECOND } from '../base/time.js';
import { ChatError, type ChatPort } from './port.js';

/**
 * Why a platform is taking none of our messages.
 * `token`: it was revoked. `limit`: it will take no more for now. `errors`: every send has failed for a minute.
 */
export type BlockReason = 'token' | 'limit' | 'errors';

/** A port to an outside service, which may stop taking our messages while people's clicks still arrive. */
export interface MonitoredPort extends ChatPort {
  blocked(): BlockReason | null;
}

export function isMonitored(port: ChatPort | undefined): port is MonitoredPort {
  return port !== undefined && 'blocked' in port;
}

/** Its kind is `retry`, so that messages wait and are not given up: giving up a card would start its player's clock. */
export class Blocked extends ChatError {
  constructor(
    readonly reason: Exclude<BlockReason, 'errors'>,
    message: string,
  ) {
    super('retry', message);
  }
}

const TRY_EVERY = 30 * SECOND;
const ERRORS_FOR = MINUTE;
/** With nothing left to send there is no way to learn that the trouble has ended, so it is assumed. */
const FORGET_AFTER = 5 * MINUTE;

/** Notices when a platform stops taking new messages. While it refuses them outright, only one is tried every 30 s. */
export class SendMonitor {
  private failing: { readonly since: number; readonly latest: number; readonly error: ChatError } | null = null;
  private nextTryAt = 0;

  /** `now` is in milliseconds. */
  constructor(private readonly now: () => number) {}

  get blocked(): BlockReason | null {
    if (this.failing === null || this.now() - this.failing.latest > FORGET_AFTER) return null;
    const { since, latest, error } = this.failing;
    if (error instanceof Blocked) return error.reason;
    return latest - since >= ERRORS_FOR ? 'errors' : null;
  }

  /** `call` fails only with a `ChatError`. `arrived` is false for a result that says that nothing was sent. */
  async send<T>(call: () => Promise<T>, arrived: (result: T) => boolean = () => true): Promise<T> {
    const refusal = this.failing?.error;
    if (refusal instanceof Blocked) {
      if (this.now() < this.nextTryAt) throw refusal;
      this.nextTryAt = this.now() + TRY_EVERY;
    }
    try {
      const result = await call();
      if (arrived(result)) this.failing = null;
      return result;
    } catch (error) {
      this.noteFailure(error);
      throw error;
    }
  }

  /** A refusal that concerns one channel or person, such as closed DMs, says nothing about the platform. */
  noteFailure(error: unknown): void {
    if (!(error instanceof ChatError) || error.kind !== 'retry') return;
    const latest = this.now();
    const earlier = this.failing !== null && latest - this.failing.latest <= FORGET_AFTER ? this.failing : null;
    if (error instanceof Blocked) this.nextTryAt = latest + TRY_EVERY;
    const cause = earlier?.error instanceof Blocked && !(error instanceof Blocked) ? earlier.error : error;
    this.failing = { since: earlier?.since ?? latest, latest, error: cause };
  }
}
