import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { countdown, WORDS } from '../../../screens/guests/page-words.js';

const HURRY_MS = 10_000;
/** A deadline that is further off is on its card, as a date. */
const SHOWN_WITHIN_MS = 3 * 3_600_000;
/** How far the server's clock is ahead of this device's. Deadlines are the server's. */
let skew = 0;

export function setServerTime(now: number): void {
  skew = now - Date.now();
}

export function Countdown({ until }: { readonly until: number }): JSX.Element | null {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = until - skew - Date.now();
  if (left < -HURRY_MS || left > SHOWN_WITHIN_MS) return null;
  return (
    <span class={left < HURRY_MS ? 'countdown hurry' : 'countdown'}>
      <span role="timer" aria-label={WORDS.timeLeft}>
        {countdown(left)}
      </span>
      <span class="unseen" role="status">
        {left < HURRY_MS && WORDS.hurry}
      </span>
    </span>
  );
}
