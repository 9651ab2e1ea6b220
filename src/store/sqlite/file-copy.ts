import { accessSync, constants, statSync } from 'node:fs';
import { PATIENCE_MS } from '../database.js';
import { StoreError } from '../store-error.js';
import { Connection, createFile, whileLocked } from './connection.js';
import { sqliteError } from './errors.js';

function requireFile(file: string): void {
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    throw sqliteError(error, file);
  }
  if (statSync(file).isDirectory()) throw sqliteError({ code: 'EISDIR' }, file);
}

/** Writes one moment of `file` to the new file `copy`, and checks it. It neither migrates `file` nor holds up its writer. */
export async function copyFile(file: string, copy: string): Promise<void> {
  requireFile(file);
  createFile(copy);
  const [source, result] = [new Connection(file), new Connection(copy)];
  try {
    const ours = await whileLocked(PATIENCE_MS, async () =>
      source.query(`SELECT 1 FROM sqlite_master WHERE name = 'Stream'`),
    );
    if (ours.rows.length === 0) throw new StoreError('not_a_database', `${file} is not a Chiptable database.`);
    await source.script(`VACUUM INTO '${copy.replaceAll("'", "''")}'`).catch((error: unknown) => {
      // It is the copy that needs the room.
      throw error instanceof StoreError && error.trouble === 'disk_full'
        ? sqliteError({ code: 'ENOSPC' }, copy)
        : error;
    });
    if (result.query('PRAGMA integrity_check').rows[0]?.[0] !== 'ok')
      throw sqliteError({ code: 'SQLITE_CORRUPT' }, file);
  } finally {
    source.close();
    result.close();
  }
}
