import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { SECOND } from './time.js';

/** The wait after a failure starts at `firstMs`, and doubles until it reaches `longestMs`. */
export interface Waits {
  readonly firstMs: number;
  readonly longestMs: number;
}

const USUAL_WAITS: Waits = { firstMs: SECOND, longestMs: 30 * SECOND };

export interface RetryOptions {
  /** Whether this failure may pass. Any may, unless this is given. */
  readonly when?: (error: Error) => boolean;
  /** From a second to half a minute, unless given. */
  readonly waits?: Waits;
  /** How many more tries may follow the first. No limit unless given. */
  readonly retries?: number;
  /** How long to go on after the first failure. No limit unless given. */
  readonly forMs?: number;
  /** No try begins once this has fired. */
  readonly signal?: AbortSignal | undefined;
  /** Called for each failure that will be tried again. */
  readonly onRetry?: (error: Error, waitMs: number) => void;
  /** Divides `waits`, for tests against a fake that runs as fast. */
  readonly speed?: number | undefined;
}

/** The wait that `retry` makes after so many earlier failures, for callers that keep their own time. */
export function waitAfter(earlierFailures: number, { firstMs, longestMs }: Waits = USUAL_WAITS): number {
  return Math.min(longestMs, firstMs * 2 ** earlierFailures);
}

/** The wait that a service asked for, as in a Retry-After header. Zero if it asked for none. */
export function waitAskedBy(error: unknown): number {
  const asked = error instanceof Error && 'retryAfterMs' in error ? error.retryAfterMs : null;
  return typeof asked === 'number' ? asked : 0;
}

/** Repeats `work` in real time until it succeeds, never sooner than its error asks. Rejects with the last error. */
export function retry<T>(work: () => Promise<T>, options: RetryOptions = {}): Promise<T> {
  const { when, waits = USUAL_WAITS, retries = Infinity, forMs = Infinity, signal, onRetry, speed = 1 } = options;
  let giveUpAt: number | undefined;
  let latest: Promise<T> | undefined;
  const attempt = (): Promise<T> => {
    latest = work();
    return latest;
  };
  const outcome = pRetry(attempt, {
    retries,
    signal,
    minTimeout: waits.firstMs / speed,
    maxTimeout: waits.longestMs / speed,
    async shouldRetry({ error, retriesConsumed }) {
      giveUpAt ??= performance.now() + forMs;
      if (signal?.aborted || when?.(error) === false || performance.now() >= giveUpAt) return false;
      const usualMs = waitAfter(retriesConsumed, waits) / speed;
      const waitMs = Math.max(usualMs, waitAskedBy(error));
      onRetry?.(error, waitMs);
      // p-retry adds the usual wait itself.
      if (waitMs > usualMs) await sleep(waitMs - usualMs, undefined, { signal });
      return true;
    },
  });
  // Once the signal has fired, p-retry rejects even if the try succeeded, and a message that was sent would look lost.
  return outcome.catch((error: unknown) => (signal?.aborted && latest) || Promise.reject(error));
}
