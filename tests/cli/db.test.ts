/** @module-tag slow */
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { holdBotLock } from '../../src/store/bot-lock.js';
import { databases, scratchFolder, sqlite } from '../store/databases.js';
import { chiptable } from '../store/processes.js';
import { fill } from '../store/samples.js';

it.each(databases('db copy'))('copies DATABASE_URL to $name, and says how much', async (database) => {
  const [from, to] = [await sqlite.freshUrl(), await database.freshUrl()];
  await fill(await sqlite.open(from), 2);
  const { status, stdout } = chiptable(scratchFolder(), from, 'db', 'copy', '--to', to);
  expect([status, stdout.split('\n')[0]]).toEqual([
    0,
    'Copied and checked 2 games and classes, 4 events and 2 people.',
  ]);
  expect(await (await database.open(to)).streams.list({})).toHaveLength(2);
});

it.each(databases('db copy beside a bot'))('refuses to copy $name from under a running bot', async (database) => {
  const from = await database.freshUrl();
  await fill(await database.open(from), 1);
  const lock = await holdBotLock(from);
  const copy = async () => chiptable(scratchFolder(), from, 'db', 'copy', '--to', await sqlite.freshUrl());
  expect(await copy()).toMatchObject({ status: 1, stderr: expect.stringContaining('Stop it first') });
  await lock.release();
  expect((await copy()).status).toBe(0);
});

it.each([
  ['new.db', '--to must be file:PATH or a postgresql:// address. Try file:new.db'],
  ['file:new.db', 'typo.db: there is no such file or folder.'],
])('creates nothing for a bad address or a missing source: --to %s', (to, message) => {
  const folder = scratchFolder();
  expect(chiptable(folder, 'file:typo.db', 'db', 'copy', '--to', to)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(folder)).toEqual([]);
});
