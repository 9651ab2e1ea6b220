import { closeSync, existsSync, fsyncSync, lstatSync, mkdtempSync, openSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { makeFolder } from '../base/make-folder.js';
import { holdBotLock } from './bot-lock.js';
import { parseDatabaseUrl } from './database-url.js';
import { openDatabase } from './open-store.js';
import { copyRows, type RowCounts } from './row-copy.js';
import { sqliteError } from './sqlite/errors.js';
import { copyFile } from './sqlite/file-copy.js';
import { isTrouble, StoreError } from './store-error.js';

async function copyBetween(fromUrl: string, toUrl: string): Promise<RowCounts> {
  const source = await openDatabase(fromUrl);
  try {
    const target = await openDatabase(toUrl);
    return await copyRows(source, target).finally(() => target.close());
  } finally {
    await source.close();
  }
}

async function inScratch<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(parent, '.chiptable-'));
  try {
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // Windows cannot delete a file until libsql lets go of it, and the work itself is done.
      process.emitWarning(`Could not remove ${folder}. Delete it by hand.`);
    }
  }
}

/** Copies a database, or a backup, into an empty one. Either may be SQLite or PostgreSQL. */
export async function copyDatabase(fromUrl: string, toUrl: string): Promise<RowCounts> {
  const from = parseDatabaseUrl(fromUrl);
  parseDatabaseUrl(toUrl);
  if (from.provider === 'postgresql') return copyBetween(fromUrl, toUrl);
  // Opening a file migrates it, and a backup should stay as it was made.
  return inScratch(tmpdir(), async (folder) => {
    const copy = join(folder, 'source.db');
    await copyFile(from.file, copy);
    return copyBetween(`file:${copy}`, toUrl).catch((error: unknown) => {
      throw error instanceof StoreError
        ? new StoreError(error.trouble, error.message.replaceAll(copy, from.label))
        : error;
    });
  });
}

/** Copies the bot's own database, holding its lock, since any move that a bot stored meanwhile would be left behind. */
export async function moveDatabase(fromUrl: string, toUrl: string): Promise<RowCounts> {
  const from = parseDatabaseUrl(fromUrl);
  if (from.provider === 'sqlite' && !existsSync(from.file)) return copyDatabase(fromUrl, toUrl);
  const busy = new StoreError(
    'bot_running',
    `A bot is using ${from.label}. Stop it first, so that no move is left behind.`,
  );
  const giveUp = new AbortController();
  const lock = await holdBotLock(fromUrl, { signal: giveUp.signal, onStandby: () => giveUp.abort(busy) }).catch(
    (error: unknown) => Promise.reject(isTrouble(error, 'bot_running') ? busy : error),
  );
  return copyDatabase(fromUrl, toUrl).finally(() => lock.release());
}

/** Writes one moment of either database to a new SQLite file, which appears only once it is whole and checked. */
export async function backUp(url: string, file: string): Promise<void> {
  const from = parseDatabaseUrl(url);
  try {
    if (lstatSync(file, { throwIfNoEntry: false }) !== undefined) {
      throw new StoreError(
        'not_empty',
        `${file} already exists, and a backup never replaces anything. Choose another name.`,
      );
    }
    makeFolder(dirname(file));
    await inScratch(dirname(file), async (folder) => {
      const [rows, backup] = [join(folder, 'rows.db'), join(folder, 'backup.db')];
      if (from.provider === 'postgresql') await copyBetween(url, `file:${rows}`);
      await copyFile(from.provider === 'sqlite' ? from.file : rows, backup);
      const descriptor = openSync(backup, 'r+');
      fsyncSync(descriptor);
      closeSync(descriptor);
      // This fails if the name was taken meanwhile, which renaming would not.
      closeSync(openSync(file, 'wx'));
      renameSync(backup, file);
    });
  } catch (error) {
    throw sqliteError(error, file);
  }
}
