import type { Database } from './database.js';
import { parseDatabaseUrl } from './database-url.js';
import { storedPasses } from './passes.js';
import { storedPeople } from './people.js';
import { storedPractice } from './practice.js';
import type { Store } from './store.js';
import { storedModelCalls, storedNotes, storedReceipts } from './stream-records.js';
import { storedStreams } from './streams.js';

export { StoreError } from './store-error.js';

/** Loads only the client of the database that `url` names. */
export async function openDatabase(url: string): Promise<Database> {
  const address = parseDatabaseUrl(url);
  if (address.provider === 'sqlite') return (await import('./sqlite/sqlite-database.js')).openSqlite(address.file);
  return (await import('./postgresql/postgres-database.js')).openPostgres(address.url, address.label);
}

export function storeOn(database: Database): Store {
  return {
    streams: storedStreams(database),
    receipts: storedReceipts(database),
    people: storedPeople(database),
    notes: storedNotes(database),
    modelCalls: storedModelCalls(database),
    passes: storedPasses(database),
    practice: storedPractice(database),
    close: () => database.close(),
  };
}

/** Creates or migrates the database as needed. This and every method of the store fail with a `StoreError`. */
export async function openStore(url: string): Promise<Store> {
  return storeOn(await openDatabase(url));
}
