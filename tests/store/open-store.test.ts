import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { openDatabase, openStore, StoreError } from '../../src/store/open-store.js';
import { sqliteError } from '../../src/store/sqlite/errors.js';
import { databases, scratchFolder, sqlite } from './databases.js';
import { survivesKills } from './kills.js';
import { otherProcess } from './processes.js';
import { change } from './samples.js';

describe.each(databases('opening a store'))('on $name', (database) => {
  it('migrates once when two processes start together', { tags: 'slow' }, async () => {
    const url = await database.freshUrl();
    const both = [otherProcess('open', url), otherProcess('open', url)];
    await Promise.all(both.map((one) => one.printed(1)));
    for (const one of both) one.go();
    await Promise.all(both.map((one) => one.printed(2)));
    expect(both.map((one) => one.lines[1]).sort()).toEqual(['conflict', 'stored']);
  });

  it('keeps every acknowledged append when the writer is killed', { tags: 'slow' }, () => survivesKills(database, 2));

  it('finishes the writes in hand before it closes, and refuses later ones', async () => {
    const url = await database.freshUrl();
    const store = await database.open(url);
    const writes = Array.from({ length: 70 }, (_, index) => store.streams.append(change(`game-${index}`)));
    await store.close();
    expect(new Set(await Promise.all(writes))).toEqual(new Set(['stored']));
    await expect(store.streams.append(change('late'))).rejects.toMatchObject({ trouble: 'closed' });
    expect(await (await database.open(url)).streams.list({})).toHaveLength(70);
  });

  it('repeats no stored value in an error', async () => {
    const store = await database.open();
    const note = { streamId: 'a', key: 'k', personId: 7 as unknown as string, body: 'my secret' };
    const error = await store.notes.save(note).catch((error) => error);
    expect(error).toBeInstanceOf(StoreError);
    expect(error.stack).not.toContain('my secret');
  });

  it.each([
    [`UPDATE _prisma_migrations SET checksum = 'other'`, 'was edited after it was applied'],
    [`UPDATE _prisma_migrations SET migration_name = '1_blog'`, 'belongs to another program'],
    [
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('1', '', '99990101000000_next', CURRENT_TIMESTAMP)`,
      'from a newer version of Chiptable',
    ],
  ])('refuses a history that is not its own (%#)', async (sql, message) => {
    const url = await database.freshUrl();
    const first = await openDatabase(url);
    await first.write((tables) => tables.$executeRawUnsafe(sql));
    await first.close();
    await expect(openStore(url)).rejects.toThrow(message);
  });
});

describe('a SQLite address', () => {
  it('creates the folders, and a file for this user only', async () => {
    const file = join(scratchFolder(), 'new folder', '100% é#?', 'games.db');
    await (await sqlite.open(`file:${file}`)).streams.append(change('a'));
    expect(statSync(file).mode & 0o077).toBe(0);
    expect(await (await sqlite.open(pathToFileURL(file).href)).streams.load('a')).not.toBeNull();
  });

  it('names what is wrong with the path, and leaves a stranger’s file alone', async () => {
    const folder = scratchFolder();
    const [file, text] = [join(folder, 'notes.txt'), 'Not a database. '.repeat(50)];
    writeFileSync(file, text);
    await expect(openStore(`file:${file}`)).rejects.toThrow(`${file}: that file is not a SQLite database`);
    await expect(openStore(`file:${folder}`)).rejects.toThrow('it is a folder');
    await expect(openStore(`file:${file}/games.db`)).rejects.toThrow('part of that path is a file');
    expect([readFileSync(file, 'utf8'), existsSync(`${file}-wal`)]).toEqual([text, false]);
  });

  it('says that a file cut short is damaged', async () => {
    const url = await sqlite.freshUrl();
    const store = await sqlite.open(url);
    await store.streams.append(change('a'));
    await store.close();
    const cut = join(scratchFolder(), 'cut.db');
    writeFileSync(cut, readFileSync(url.slice('file:'.length)).subarray(0, 10_000));
    await expect(openStore(`file:${cut}`)).rejects.toThrow('the file is damaged');
  });

  // Root may write anywhere, so this takes the errors rather than provoking them.
  it.each(['EACCES', 'EROFS', 'SQLITE_READONLY_DIRECTORY', 'SQLITE_CANTOPEN'])(
    'explains %s as a lack of permission',
    (code) => {
      expect(sqliteError({ code }, 'games.db').message).toContain('no permission');
    },
  );
});

it.each([
  'mysql://bot:hunter2@127.0.0.1/x',
  'file:',
  'file::memory:',
  'postgresql://bot:1/hunter2@127.0.0.1/x',
  'postgresql://bot:hunter2#@127.0.0.1/x',
])('refuses the address %s without repeating it', async (url) => {
  await expect(openStore(url)).rejects.toMatchObject({
    trouble: 'bad_url',
    message: expect.not.stringContaining('hunter2'),
  });
});
