import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StoreError } from './store-error.js';

/** `label` names the database in messages, so it holds no password. */
export type DatabaseAddress =
  | { readonly provider: 'sqlite'; readonly label: string; readonly file: string }
  | { readonly provider: 'postgresql'; readonly label: string; readonly url: string };

function sqliteFile(url: string): string {
  const path = url.slice('file:'.length);
  if (path === '' || path.startsWith(':memory:'))
    throw new StoreError('bad_url', 'A file: address needs a path, as in file:./data/chiptable.db.');
  try {
    if (path.startsWith('~/')) return resolve(homedir(), path.slice(2));
    return path.startsWith('//') ? fileURLToPath(url) : resolve(path);
  } catch {
    throw new StoreError('bad_url', 'Write a file address as file:./relative/path.db or file:/absolute/path.db.');
  }
}

export function parseDatabaseUrl(url: string): DatabaseAddress {
  if (url.startsWith('file:')) {
    const file = sqliteFile(url);
    return { provider: 'sqlite', label: file, file };
  }
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new StoreError('bad_url', 'A database address must be file:PATH or postgresql://...');
  // An address for a Unix socket has a user and no host, which URL refuses.
  const parseable = url.replace('@/', '@localhost/');
  const parsed = URL.canParse(parseable) ? new URL(parseable) : null;
  // A bare / ? or # in a password would push the rest of it into the parts that messages show.
  if (
    parsed === null ||
    parsed.pathname.includes('@') ||
    parsed.hash !== '' ||
    (parsed.pathname === '' && parsed.search.includes('@'))
  ) {
    const form = 'postgresql://USER:PASSWORD@HOST:PORT/NAME';
    throw new StoreError(
      'bad_url',
      `The PostgreSQL address is not valid. Write ${form}, and percent-encode any / ? # or @ in the password.`,
    );
  }
  return { provider: 'postgresql', label: `${parsed.host}${parsed.pathname}`, url };
}
