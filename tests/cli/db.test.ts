import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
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

it.each([
  ['new.db', 'A database address must be file:PATH or postgresql://...'],
  ['file:new.db', 'typo.db: there is no such file or folder.'],
])('creates nothing for a bad address or a missing source: --to %s', (to, message) => {
  const folder = scratchFolder();
  expect(chiptable(folder, 'file:typo.db', 'db', 'copy', '--to', to)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(folder)).toEqual([]);
});
