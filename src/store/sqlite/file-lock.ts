import { realpathSync } from 'node:fs';
import type { BotLock } from '../lock.js';
import { isTrouble, StoreError } from '../store-error.js';
import { Connection, createFile, whileLocked } from './connection.js';

/** Long enough for a bot that was just killed to be gone. */
const PATIENCE_MS = 500;

// A connection that nothing refers to would be collected, and its lock with it.
const held = new Set<Connection>();

/** An open write transaction on an empty side file, which SQLite holds with a lock of the operating system. */
export async function holdFileLock(file: string): Promise<BotLock> {
  createFile(file);
  // The side file is never deleted, or two bots could each lock a different file of that name.
  const lockFile = `${realpathSync(file)}.lock`;
  createFile(lockFile);
  const connection = new Connection(lockFile, 'PRAGMA journal_mode = MEMORY');
  try {
    await whileLocked(PATIENCE_MS, async () => connection.begin('IMMEDIATE'));
  } catch (error) {
    connection.close();
    if (!isTrouble(error, 'locked')) throw error;
    throw new StoreError(
      'bot_running',
      `Another Chiptable bot is already using ${file}. Stop it first, or give this one its own DATABASE_URL.`,
    );
  }
  held.add(connection);
  return {
    async release() {
      held.delete(connection);
      connection.close();
    },
  };
}
