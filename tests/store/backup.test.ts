import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { backUp, copyDatabase } from '../../src/store/backup.js';
import { openDatabase } from '../../src/store/open-store.js';
import { databases, scratchFolder, sqlite } from './databases.js';
import { expectAcknowledged, wholeVersions } from './kills.js';
import { otherProcess } from './processes.js';
import { account, contents, fill } from './samples.js';

describe.each(databases('backups and copies'))('on $name', (database) => {
  it('backs up one moment of a database that another process is writing, and restores it', {
    tags: 'slow',
  }, async () => {
    const [url, restored, folder] = [await database.freshUrl(), await database.freshUrl(), scratchFolder()];
    const writer = otherProcess('write', url);
    await writer.printed(50);
    const acknowledged = [...writer.lines];
    await backUp(url, join(folder, "it’s Monday's.db"));
    await writer.printed(writer.lines.length + 20);
    await writer.kill();
    const { event } = await copyDatabase(`file:${join(folder, "it’s Monday's.db")}`, restored);
    const versions = await wholeVersions(await database.open(restored));
    expectAcknowledged(versions, acknowledged);
    expect([...versions.values()].reduce((sum, version) => sum + version)).toBe(event);
    expect(readdirSync(folder)).toHaveLength(1);
  });

  it('takes a copy of every table, over several batches', async () => {
    const [from, to] = [await sqlite.freshUrl(), await database.freshUrl()];
    const source = await sqlite.open(from);
    await fill(source, 55);
    expect(await copyDatabase(from, to)).toEqual({
      person: 55,
      stream: 55,
      event: 110,
      member: 55,
      receipt: 55,
      note: 55,
      modelCall: 55,
      pass: 55,
      practiceRecord: 55,
    });
    expect(await contents(await database.open(to))).toEqual(await contents(source));
  });

  it('refuses a target that holds even one person', async () => {
    const [from, to] = [await sqlite.freshUrl(), await database.freshUrl()];
    await fill(await sqlite.open(from), 1);
    const target = await database.open(to);
    await target.people.meet(account('U9'), 'Player A', 'p9');
    await expect(copyDatabase(from, to)).rejects.toThrow('already holds data');
    expect(await target.streams.list({})).toEqual([]);
  });
});

it.each([
  [`UPDATE Note SET body = 'changed'`, 'did not match'],
  [`SELECT RAISE(ABORT, 'refused')`, 'refused'],
])('undoes a copy that goes wrong in the target: %s', async (sql, message) => {
  const [from, to] = [await sqlite.freshUrl(), await sqlite.freshUrl()];
  await fill(await sqlite.open(from), 2);
  const target = await openDatabase(to);
  await target.write((tables) =>
    tables.$executeRawUnsafe(`CREATE TRIGGER spoil AFTER INSERT ON Note BEGIN ${sql}; END`),
  );
  await expect(copyDatabase(from, to)).rejects.toThrow(new RegExp(`${target.label}.* ${message}`));
  expect(await target.read((tables) => tables.stream.count())).toBe(0);
  await target.close();
});
