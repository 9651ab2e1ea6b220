import pg from 'pg';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openStore, storeOn } from '../../../src/store/open-store.js';
import { openPostgres } from '../../../src/store/postgresql/postgres-database.js';
import { needs } from '../../needs.js';
import { postgres, postgresRows } from '../databases.js';
import { change, modelCall } from '../samples.js';
import { flakyLink } from './flaky-link.js';

describe.runIf(needs('postgres', 'dropped connections'))('PostgreSQL', () => {
  let url: string;

  beforeAll(async () => {
    url = await postgres.freshUrl();
  });

  async function setUp(patienceMs = 60_000) {
    const link = await flakyLink(url);
    const store = storeOn(await openPostgres(link.url, 'test', patienceMs));
    onTestFinished(() => store.close());
    return { link, store };
  }

  it.each(['before', 'after', 'late'] as const)(
    'stores an append once, and says so, when the link drops around its commit (%s)',
    async (cut) => {
      const { link, store } = await setUp();
      for (const version of [0, 1]) {
        link.cutAt('COMMIT', cut);
        expect(await store.streams.append(change(cut, version))).toBe('stored');
      }
      expect([link.cuts(), (await store.streams.load(cut))?.events.length]).toEqual([2, 2]);
    },
  );

  it('does not take a rival’s identical append for its own lost one', async () => {
    const { link, store } = await setUp();
    const rival = await postgres.open(url);
    link.setDown(true);
    const ours = store.streams.append(change('raced'));
    expect(await rival.streams.append(change('raced'))).toBe('stored');
    link.setDown(false);
    expect(await ours).toBe('conflict');
  });

  it('logs a model call once when the answer is lost', async () => {
    const { link, store } = await setUp();
    await store.streams.append(change('logged'));
    link.cutAt('A marked prompt.', 'late');
    await store.modelCalls.log(modelCall('logged', { prompt: 'A marked prompt.' }));
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect([link.cuts(), (await store.modelCalls.list('logged')).length]).toEqual([1, 1]);
  });

  it('carries on when the server ends its connections', async () => {
    const { store } = await setUp();
    const writes = (async () => {
      for (let version = 0; version < 40; version++)
        expect(await store.streams.append(change('ended', version))).toBe('stored');
    })();
    const end =
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
    await Promise.all([writes, postgresRows(url, end).then(() => postgresRows(url, end))]);
    expect((await store.streams.load('ended'))?.events).toHaveLength(40);
  });

  it('carries on when the server ends a connection before it has been used', async () => {
    const { link, store } = await setUp();
    link.endNextAtOnce();
    expect([await store.streams.append(change('unused')), link.cuts()]).toEqual(['stored', 1]);
  });

  it('gives up on a server that stays away, and works again when it is back', async () => {
    const { link, store } = await setUp(50);
    link.setDown(true);
    await expect(store.streams.append(change('away'))).rejects.toMatchObject({ trouble: 'unreachable' });
    await expect(store.streams.load('away')).rejects.toMatchObject({ trouble: 'unreachable' });
    await expect(openStore(link.url)).rejects.toThrow('the server cannot be reached');
    link.setDown(false);
    expect(await store.streams.append(change('away'))).toBe('stored');
  });

  it('says that another program holds a lock', async () => {
    const { store } = await setUp(50);
    const other = new pg.Client(url);
    await other.connect();
    await other.query('BEGIN; LOCK TABLE "Event"');
    await expect(store.streams.append(change('locked'))).rejects.toMatchObject({ trouble: 'locked' });
    await other.end();
    expect(await store.streams.load('locked')).toBeNull();
  });

  it('names a missing database and an unknown user, but never the password', async () => {
    const [missing, stranger] = [new URL(url), new URL(url)];
    missing.pathname += '_missing';
    Object.assign(stranger, { username: 'chiptable_nobody', password: 'hunter2' });
    await expect(openStore(missing.href)).rejects.toThrow(`${missing.host}${missing.pathname}: it does not exist`);
    const error = await openStore(stranger.href).catch((error) => error);
    expect(error.message).toContain('refused the user name or password');
    expect(error.stack).not.toContain('hunter2');
  });
});
