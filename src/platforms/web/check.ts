import { z } from 'zod';
import type { Check } from '../../base/check.js';
import { SECOND } from '../../base/time.js';
import { REFUSED } from '../../screens/guests/refusals.js';
import { isLoopback, type Listening, originsOf } from './address.js';

const name = 'Browser';
const sessionSchema = z.object({ mayPlay: z.boolean() });

async function checkAnswer(url: string): Promise<Check> {
  const response = await fetch(`${url}/session`, { signal: AbortSignal.timeout(5 * SECOND) }).catch(() => null);
  if (response === null) {
    const mend = 'Start the bot, and run this again. If it is running, check WEB_URL, the proxy and its certificate.';
    return { name, status: 'warning', detail: `Nothing answers at ${url}.`, mend };
  }
  const body = await response.clone().text();
  if (sessionSchema.safeParse(await response.json().catch(() => null)).success)
    return { name, status: 'ok', detail: `Chiptable answers this machine at ${url}.` };
  const mend =
    body === REFUSED.wrongAddress
      ? 'Restart the bot with this WEB_URL, and have the proxy pass the Host header on unchanged.'
      : 'Start the bot, and point WEB_URL, or the proxy behind it, at WEB_PORT.';
  return {
    name,
    status: 'failed',
    detail: `${url} does not lead to the browser table (HTTP ${response.status}).`,
    mend,
  };
}

/** Why a phone could not reach the public address, as far as the settings show. */
export function checkReach(listening: Listening): Check[] {
  const [url] = originsOf(listening);
  const { hostname, port } = new URL(url);
  if (isLoopback(hostname)) {
    const mend = 'For a room on one wifi, set WEB_HOST=0.0.0.0. Behind a proxy, set WEB_URL. See docs/browser.md.';
    return [{ name, status: 'warning', detail: `Phones cannot reach ${url}, which is this machine alone.`, mend }];
  }
  if (!isLoopback(listening.host) || port !== String(listening.port)) return [];
  const detail = `Phones cannot reach ${url}, as the bot listens only on ${listening.host}.`;
  return [{ name, status: 'warning', detail, mend: 'Set WEB_HOST=0.0.0.0, unless a proxy has that port.' }];
}

export async function checkWeb(listening: Listening): Promise<Check[]> {
  return [await checkAnswer(originsOf(listening)[0]), ...checkReach(listening)];
}
