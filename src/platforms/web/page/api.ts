import { WORDS } from '../../../screens/guests/page-words.js';

/** Its message is for the reader. A status of 0 means that no answer came. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** A GET, or with a body a POST. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const init = body && { method: 'POST', body: body instanceof FormData ? body : JSON.stringify(body) };
  const response = await fetch(path, init).catch(() => null);
  // A proxy answers in its own words while the bot restarts.
  if (response === null || response.status === 502 || response.status === 504) throw new Refusal(WORDS.offline, 0);
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json() as Promise<T>;
}

export function wordsOf(error: unknown): string {
  return error instanceof Refusal ? error.message : WORDS.offline;
}

/** Reads a link's key, and takes it out of the address bar and the history. */
export function takeFromLink(name: string): string | null {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, '', location.pathname);
  return value;
}
