import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import Libsql from 'libsql';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { seeded } from '../../../src/base/random.js';
import { readMigrations } from '../../../src/store/migrations.js';
import { storeOn } from '../../../src/store/open-store.js';
import { Connection } from '../../../src/store/sqlite/connection.js';
import { migrateSqlite } from '../../../src/store/sqlite/migration-target.js';
import { openSqlite, type SqliteOptions } from '../../../src/store/sqlite/sqlite-database.js';
import { sized } from '../../size.js';
import { scratchFolder } from '../databases.js';
import { account, change, fill, modelCall } from '../samples.js';

async function setUp(options?: SqliteOptions) {
  const file = join(scratchFolder(), 'chiptable.db');
  const database = await openSqlite(file, options);
  const other = new Libsql(file);
  onTestFinished(async () => {
    other.close();
    await database.close();
  });
  const committed = () => other.prepare('SELECT id FROM Stream ORDER BY id').pluck().all();
  return { file, database, store: storeOn(database), other, committed };
}

/** Read by another process, since closing a file here would drop SQLite's locks on it. */
function bytesBeside(file: string) {
  const script = `for (const name of fs.readdirSync('.')) process.stdout.write(fs.readFileSync(name))`;
  return execFileSync(process.execPath, ['-e', script], { cwd: dirname(file), encoding: 'latin1', maxBuffer: 2 ** 28 });
}

describe('a locked database', () => {
  it('commits the write that follows one which met the lock', async () => {
    const { store, other, committed } = await setUp({ patienceMs: 20 });
    other.exec('BEGIN IMMEDIATE');
    await expect(store.streams.append(change('a'))).rejects.toThrow('another program has locked it');
    other.exec('ROLLBACK');
    expect(await store.streams.append(change('b'))).toBe('stored');
    expect(committed()).toEqual(['b']);
  });

  it('needs no lock for a read that Prisma must split, and runs it beside writes', async () => {
    const { store, other, committed } = await setUp({ patienceMs: 20 });
    const many = Array.from({ length: 2500 }, (_, index) => `p${index}`);
    const person = await store.people.meet({ platform: 'slack', space: 'T1', userId: 'U1' }, 'Ann', 'p2400');
    other.exec('BEGIN IMMEDIATE');
    expect(await store.people.get(many)).toEqual([person]);
    other.exec('ROLLBACK');
    const ids = ['a', 'b', 'c', 'd'];
    for (const id of ids) await Promise.all([store.people.get(many), store.streams.append(change(id))]);
    expect(committed()).toEqual(ids);
  });

  it('replaces a connection whose statement met the lock', async () => {
    const { file, other } = await setUp();
    const connection = new Connection(file);
    other.exec('CREATE TABLE tally (n); BEGIN IMMEDIATE');
    expect(() => connection.execute('BEGIN IMMEDIATE', [])).toThrow('locked');
    other.exec('ROLLBACK');
    connection.execute('INSERT INTO tally VALUES (?)', [1]);
    expect(other.prepare('SELECT n FROM tally').pluck().all()).toEqual([1]);
    connection.close();
  });

  it('runs timers, reads and a new store while a write waits', async () => {
    const { file, store, other, committed } = await setUp({ patienceMs: 60_000 });
    other.exec('BEGIN IMMEDIATE');
    const write = store.streams.append(change('a'));
    await new Promise((resolve) => setTimeout(resolve, 30));
    expect(await store.streams.load('a')).toBeNull();
    await (await openSqlite(file)).close();
    other.exec('ROLLBACK');
    expect([await write, committed()]).toEqual(['stored', ['a']]);
  });
});

describe('writes that arrive together', () => {
  it('keeps a write that was made while another’s transaction was open and then failed', async () => {
    const { database, store, committed } = await setUp();
    await store.streams.append(change('a'));
    let outsider: Promise<unknown> | undefined;
    const doomed = database.transact(async (tables) => {
      await tables.stream.deleteMany({});
      outsider = store.streams.append(change('b'));
      expect(await store.streams.load('a')).not.toBeNull();
      throw new Error('Changed my mind.');
    });
    await expect(doomed).rejects.toThrow('Changed my mind.');
    expect([await outsider, committed()]).toEqual(['stored', ['a', 'b']]);
  });

  it('share a commit, and none resolves before it', async () => {
    const { store, committed } = await setUp();
    const seen = await Promise.all(['a', 'b', 'c'].map((id) => store.streams.append(change(id)).then(committed)));
    expect(seen[0]).toEqual(['a', 'b', 'c']);
  });

  it('fail alone when the disk is full, and leave nothing half written', async () => {
    const { store, committed } = await setUp({ maxPages: 60 });
    const events = [{ type: 'said', text: 'x'.repeat(500_000) }];
    const results = await Promise.allSettled(
      [change('a'), change('big', 0, { events }), change('c')].map((one) => store.streams.append(one)),
    );
    const full = { reason: { trouble: 'disk_full', message: expect.stringContaining('the disk is full') } };
    expect(results).toMatchObject([{ value: 'stored' }, full, { value: 'stored' }]);
    expect([await store.streams.append(change('d')), committed()]).toEqual(['stored', ['a', 'c', 'd']]);
  });

  it('are not acknowledged when the commit itself fails', async () => {
    const { database, store, committed } = await setUp();
    const failsAtCommit = database.transact(async (tables) => {
      await tables.$executeRaw`PRAGMA defer_foreign_keys = ON`;
      await tables.member.createMany({ data: { streamId: 'missing', personId: 'p1' } });
    });
    const results = await Promise.allSettled([failsAtCommit, store.streams.append(change('a'))]);
    expect([results, committed()]).toMatchObject([[{ reason: { trouble: 'orphan' } }, { value: 'stored' }], ['a']]);
  });
});

describe('erasing', () => {
  it('leaves no trace of a name or a note in the file or its log', async () => {
    const { file, store } = await setUp();
    const random = seeded(1);
    const people = Array.from({ length: sized(150, 600) }, (_, index) => `<${index}>`);
    await store.streams.append(change('a'));
    // Notes that change size are moved from page to page, and leave copies behind.
    for (let round = 0; round < 2; round++) {
      await Promise.all(
        people.map((id) =>
          store.notes.save({ streamId: 'a', key: id, personId: id, body: `note${id}${'.'.repeat(random() * 600)}` }),
        ),
      );
    }
    await Promise.all(people.map((id) => store.people.meet(account(`user${id}`), `name${id}`, id)));
    const erased = people.filter(() => random() < 0.6);
    await Promise.all(erased.map((id) => store.people.erase(id)));
    const bytes = bytesBeside(file);
    const kept = people.filter((id) => !erased.includes(id));
    for (const kind of ['note', 'name', 'user']) expect(people.filter((id) => bytes.includes(kind + id))).toEqual(kept);
  });

  it('empties the log once a reader has let go of it', async () => {
    const { file, store, other } = await setUp();
    await store.people.meet(account('U1'), 'Player Zed', 'p1');
    other.exec('BEGIN; SELECT count(*) FROM Person');
    await store.people.erase('p1');
    expect(bytesBeside(file)).toContain('Player Zed');
    other.exec('ROLLBACK');
    await expect.poll(() => bytesBeside(file).includes('Player Zed'), { interval: 400, timeout: 60_000 }).toBe(false);
  });

  it('finds a person’s receipts on every page', async () => {
    const { store, other } = await setUp();
    await Promise.all(['a', 'b', 'c', 'd'].map((id) => store.streams.append(change(id))));
    other.exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 2999)
      INSERT INTO Receipt SELECT id, 'card:<' || i || '>', '{}' FROM Stream, n`);
    await store.people.erase('<7>');
    expect(other.prepare('SELECT count(*) FROM Receipt GROUP BY streamId').pluck().all()).toEqual([
      2999, 2999, 2999, 2999,
    ]);
  });
});

it('reaches the rows of a move, a sweep and a search through a narrow index', async () => {
  const { store, other } = await setUp();
  const spies = [vi.spyOn(Connection.prototype, 'query'), vi.spyOn(Connection.prototype, 'execute')];
  onTestFinished(() => void vi.restoreAllMocks());
  const where = { kind: 'table', platform: 'slack', space: 'T1' } as const;
  await fill(store, 1);
  await store.streams.append(change('game-0', 2));
  await store.streams.append(change('over', 0, { newMembers: ['person-0'], endedAt: 1 }));
  await store.modelCalls.log(modelCall('game-0'));
  await store.streams.load('game-0');
  await store.streams.due(1, ['slack']);
  await store.modelCalls.countSince(1);
  for (const filter of [
    { members: ['person-0'], classId: null },
    { members: ['person-0'], ended: false },
    { members: ['person-0', 'person-1'], ended: true, limit: 2, space: undefined },
    { classId: 'c' },
    { ended: false },
  ]) {
    await store.streams.list({ ...where, ...filter });
  }
  const statements = spies.flatMap((spy) => spy.mock.calls.map(([sql]) => sql));
  const steps = statements.flatMap((sql) =>
    other
      .prepare(`EXPLAIN QUERY PLAN ${sql}`)
      .all()
      .map((step) => (step as { detail: string }).detail),
  );
  expect(steps.filter((step) => step.includes('Stream_dueAt_idx'))).toHaveLength(1);
  expect(steps.filter((step) => /^SCAN (?!sub$|\d* ?CONSTANT ROW)|Stream_space/.test(step))).toEqual([]);
});

it.each([{ kind: 'table', limit: 3 }, { kind: 'table', ended: true, limit: 3 }, { kind: 'class' }] as const)(
  'does not read out a person’s whole history to list %j',
  async (filter) => {
    const { store } = await setUp();
    const played = { newMembers: ['regular'], endedAt: 500 };
    await Promise.all(
      Array.from({ length: 200 }, (_, at) => store.streams.append(change(`${at}`, 0, { ...played, at }))),
    );
    await store.streams.append(change('class', 0, { ...played, kind: 'class' }));
    const query = vi.spyOn(Connection.prototype, 'query');
    onTestFinished(() => query.mockRestore());
    const heads = await store.streams.list({ ...filter, members: ['regular'] });
    expect(heads.map(({ id }) => id)).toEqual(filter.kind === 'class' ? ['class'] : ['199', '198', '197']);
    expect(query.mock.results.flatMap(({ value }) => value.rows).length).toBeLessThan(10);
  },
);

describe('a later migration', () => {
  const thenRun = (sql: string) => [
    ...readMigrations('sqlite'),
    { name: '99990101000000_next', sql, checksum: 'next' },
  ];

  it('can rebuild a table without losing its children', async () => {
    const { file, store } = await setUp();
    await store.streams.append(change('a'));
    const create = readMigrations('sqlite')[0]
      ?.sql.match(/CREATE TABLE "Stream"[^;]+;/)?.[0]
      .replace('"Stream"', 'rebuilt');
    await migrateSqlite(
      file,
      thenRun(
        `${create} INSERT INTO rebuilt SELECT * FROM Stream; DROP TABLE Stream; ALTER TABLE rebuilt RENAME TO Stream`,
      ),
      0,
    );
    expect((await store.streams.load('a'))?.events).toHaveLength(1);
  });

  it.each(['DELETE FROM Stream', 'DELETE FROM Event; NOT SQL'])('changes nothing if it goes wrong: %s', async (sql) => {
    const { file, store } = await setUp();
    await store.streams.append(change('a'));
    await expect(migrateSqlite(file, thenRun(sql), 0)).rejects.toThrow(file);
    expect((await store.streams.load('a'))?.events).toHaveLength(1);
    await migrateSqlite(file, readMigrations('sqlite'), 0);
  });
});
