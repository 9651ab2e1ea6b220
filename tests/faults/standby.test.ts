import { describe, expect, it } from 'vitest';
import { untilSeen } from '../fakes/chat-fake.js';
import { needs } from '../needs.js';
import { launch, startBot, startFake, until } from '../ops/service.js';
import { postgres, postgresRows } from '../store/databases.js';
import { beginClass, crowdOn, expectNothingLost } from './kills.js';

const BY_WORKER = 'chiptable_shared_tasks_total{finished_by="worker"}';

// Four processes share the machine with every other test, so a hang is given longer to prove itself.
describe.runIf(needs('postgres', 'a standby bot'))('bots and workers on PostgreSQL', { timeout: 600_000 }, () => {
  it('finish a class while first a worker and then the active bot is killed', async () => {
    const fake = await startFake('slack');
    const DATABASE_URL = await postgres.freshUrl();
    const settings = { ...fake.settings(), DATABASE_URL, HEALTH_PORT: 0, LOG_LEVEL: 'debug' };
    const startWorker = () => launch(['worker', '--threads', '1'], { DATABASE_URL, LOG_LEVEL: 'debug' });
    const workers = [startWorker()];
    const active = await startBot(settings);
    const standby = launch(['start'], settings);
    await Promise.all([standby.logged('Standing by'), active.logged('A worker has joined')]);

    const crowd = crowdOn(fake);
    const lesson = await beginClass(fake, crowd, 6, 'workshop');
    await until(async () => (await active.metric(BY_WORKER)) >= 2);
    expect(await workers[0].stop('SIGKILL')).toBe('SIGKILL');
    const atFirstKill = crowd.confirmed.length;
    await until(() => crowd.confirmed.length >= atFirstKill + 6);

    expect([fake.calls.get('apps.connections.open'), lesson.isOver()]).toEqual([1, false]);
    expect(await active.stop('SIGKILL')).toBe('SIGKILL');
    await standby.logged('Chiptable is ready');
    workers.push(startWorker());
    await Promise.all([lesson.done, standby.logged('A worker has joined')]);

    await lesson.host.type('/chips class debrief');
    const { files } = await untilSeen(fake, lesson.host.user, (seen) =>
      seen.files.some(({ name }) => /\.html$/.test(name)),
    );
    expect(new TextDecoder().decode(files[0].bytes)).toMatch(/^<!doctype html>/i);
    await expectNothingLost(await postgres.open(DATABASE_URL), fake, crowd, 4);

    expect(await workers[1].stop('SIGTERM')).toBe(0);
    expect(await standby.stop('SIGTERM')).toBe(0);
    expect(await postgresRows(DATABASE_URL, 'SELECT id FROM chiptable_jobs.jobs')).toEqual([]);
    const processes = [active, standby, ...workers];
    expect(processes.flatMap((each) => each.problems())).toEqual([]);
    expect(processes.flatMap(({ stderr }) => stderr).join('\n')).not.toMatch(/[\w+/]{60}|green|\[hidden\]/);
  });

  it('keep a standby off the platform, healthy but not ready, until the active bot loses its lock and stops at once', async () => {
    const [first, second] = [await startFake('discord'), await startFake('discord')];
    const DATABASE_URL = await postgres.freshUrl();
    const active = await startBot({ ...first.settings(), DATABASE_URL });
    const settings = { ...second.settings(), DATABASE_URL, HEALTH_PORT: 0 };
    const [standby, spare] = [launch(['start'], settings), launch(['start'], settings)];
    await Promise.all([standby.logged('Standing by'), spare.logged('Standing by')]);
    expect(await standby.get('/healthz')).toEqual({ code: 200, body: '{"status":"standby"}\n' });
    expect(await standby.get('/readyz')).toEqual({ code: 503, body: '{"status":"standby"}\n' });
    expect(await spare.stop('SIGTERM')).toBe(0);
    expect(second.calls.size).toBe(0);

    const holder = `locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
    await postgresRows(DATABASE_URL, `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE ${holder}`);
    expect(await active.ended).toBe(1);
    expect(active.lines().map(({ msg }) => msg)).toEqual([
      'Chiptable is ready',
      expect.stringContaining('lock dropped'),
    ]);
    await standby.logged('Chiptable is ready');
    await until(async () => (await standby.get('/readyz')).code === 200);
    expect([first.isConnected(), second.isConnected()]).toEqual([false, true]);
  });
});
