import { parseDatabaseUrl } from './database-url.js';

export interface BotLockOptions {
  /** PostgreSQL only: another bot is active, and this one now waits for it to stop. Called at most once. */
  readonly onStandby?: () => void;
  /** PostgreSQL only: the lock's connection dropped, so a standby may take over. Stop serving at once. */
  readonly onLost?: (error: Error) => void;
  /** Gives up waiting, with the signal's reason. It does not release a lock that is held. */
  readonly signal?: AbortSignal;
}

export interface BotLock {
  release(): Promise<void>;
}

/**
 * Resolves once this process is the database's only bot. The lock ends with the process, however that ends.
 * A second bot fails with a `StoreError` on SQLite, and stands by on PostgreSQL.
 */
export async function holdBotLock(url: string, options: BotLockOptions = {}): Promise<BotLock> {
  options.signal?.throwIfAborted();
  const address = parseDatabaseUrl(url);
  if (address.provider === 'sqlite') return (await import('./sqlite/file-lock.js')).holdFileLock(address.file);
  return (await import('./postgresql/advisory-lock.js')).holdAdvisoryLock(address.url, address.label, options);
}
