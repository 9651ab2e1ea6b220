import { parseDatabaseUrl } from './database-url.js';
import type { BotLock, BotLockOptions } from './lock.js';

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
