import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder, sqlite } from '../store/databases.js';
import { chiptable } from '../store/processes.js';
import { contents, fill } from '../store/samples.js';

it('saves an open database to a private file, which db copy restores and leaves as it was', async () => {
  const [folder, url, restored] = [scratchFolder(), await sqlite.freshUrl(), await sqlite.freshUrl()];
  const store = await sqlite.open(url);
  await fill(store, 3);
  expect(chiptable(folder, url, 'backup', 'backups/monday.db')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Saved backups/monday.db.'),
  });
  const file = join(folder, 'backups/monday.db');
  const saved = readFileSync(file);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(chiptable(folder, url, 'db', 'copy', '--from', 'file:backups/monday.db', '--to', restored).status).toBe(0);
  expect(await contents(await sqlite.open(restored))).toEqual(await contents(store));
  expect(readFileSync(file).equals(saved)).toBe(true);
});

it('never replaces a file', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'monday.db'), 'Last week.');
  expect(chiptable(folder, await sqlite.freshUrl(), 'backup', 'monday.db')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  });
  expect(readFileSync(join(folder, 'monday.db'), 'utf8')).toBe('Last week.');
});

it('makes no empty backup of a database that is not there', () => {
  const folder = scratchFolder();
  expect(chiptable(folder, 'file:typo.db', 'backup', 'monday.db')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('typo.db: there is no such file'),
  });
  expect(readdirSync(folder)).toEqual([]);
});
