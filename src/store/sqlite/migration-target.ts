import { type Migration, migrate } from '../migrations.js';
import { StoreError } from '../store-error.js';
import { Connection, whileLocked } from './connection.js';

export async function migrateSqlite(file: string, migrations: readonly Migration[], patienceMs: number): Promise<void> {
  // Foreign keys can only go off outside a transaction. Left on, rebuilding a table would delete its children.
  const connection = new Connection(
    file,
    'PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON',
  );
  const rows = async (sql: string): Promise<Record<string, unknown>[]> => {
    const found = connection.query(sql);
    return found.rows.map((row) => Object.fromEntries(found.columns.map(({ name }, index) => [name, row[index]])));
  };
  const tables = async (): Promise<string[]> =>
    (await rows(`SELECT name FROM sqlite_master WHERE type = 'table'`)).map(({ name }) => String(name));
  const exclusively = async (work: () => Promise<void>): Promise<void> => {
    await connection.script('PRAGMA journal_mode = WAL');
    connection.begin('IMMEDIATE');
    await work();
    if ((await rows('PRAGMA foreign_key_check')).length > 0) {
      throw new StoreError(
        'damaged',
        `A migration would leave rows without their game or class in ${file}, so nothing was changed.`,
      );
    }
    await connection.script('COMMIT');
  };

  await whileLocked(patienceMs, async () => {
    try {
      await migrate({ label: file, tables, rows, run: (sql) => connection.script(sql), exclusively }, migrations);
      // A restored backup is up to date, but not yet in this mode.
      await connection.script('PRAGMA journal_mode = WAL');
    } finally {
      connection.close();
    }
  });
}
