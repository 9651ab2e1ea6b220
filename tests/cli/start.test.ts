import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import Database from 'libsql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { untilSeen } from '../fakes/chat-fake.js';
import { startFakeGemini } from '../fakes/models/fake-gemini.js';
import { crowdOn, expectNothingLost } from '../faults/kills.js';
import { launch, startBot, startFake, until } from '../ops/service.js';
import { sqlite } from '../store/databases.js';

describe('chiptable start', () => {
  it('plays a game across a SIGTERM, with health and metrics, and logs no token or value even at debug', async () => {
    const [fake, idle, model] = [await startFake('discord'), await startFake('slack'), await startFakeGemini()];
    onTestFinished(() => model.close());
    model.always({ status: 500, message: `Trouble with the key ${model.settings.GEMINI_API_KEY}` });
    const DATABASE_URL = await sqlite.freshUrl();
    const settings = { ...fake.settings(), ...idle.settings(), ...model.settings, DATABASE_URL, LOG_LEVEL: 'debug' };
    const first = await startBot({ ...settings, HEALTH_PORT: 0 });
    await until(async () => (await first.get('/readyz')).code === 200);
    expect((await first.logged('Serving health')).host).toBe('127.0.0.1');

    // The database refuses the deal, so the error comes from a query that holds everyone's values.
    const database = new Database(DATABASE_URL.slice('file:'.length), { timeout: 60_000 });
    onTestFinished(() => void database.close());
    database.exec(`PRAGMA busy_timeout = 60000; CREATE TRIGGER refuse BEFORE INSERT ON Event WHEN NEW.type = 'dealt'
      BEGIN SELECT RAISE(ABORT, 'refused by the test'); END`);
    const unlucky = fake.addUser('Unlucky');
    await fake.type(unlucky, '/chips play bots=2');
    expect((await first.logged('An input failed')).error).toContain('Cannot use the database');
    await untilSeen(fake, unlucky, ({ privateTo }) => privateTo !== null);
    database.exec('DROP TRIGGER refuse');

    const crowd = crowdOn(fake);
    const [host, ...guests] = crowd.addMany(3);
    const lobby = await crowd.open(host, '/chips play');
    const game = Promise.all([host.play(), ...guests.map((guest) => guest.play(lobby))]);
    await until(() => crowd.confirmed.length >= 3);
    fake.failNext(2, 500);
    await until(() => crowd.confirmed.length >= 8);

    for (const platform of ['discord', 'slack'])
      expect(await first.metric(`chiptable_platform_online{platform="${platform}"}`)).toBe(1);
    expect(await first.metric('chiptable_active_streams')).toBe(1);
    expect(await first.metric('chiptable_commit_seconds_count{outcome="stored"}')).toBeGreaterThan(8);
    expect(await first.metric('chiptable_commit_seconds_count{outcome="failed"}')).toBe(1);
    expect(await first.metric('chiptable_problems_total{level="error"}')).toBe(1);
    expect(await first.metric('chiptable_search_backlog{urgency="now"}')).toBeGreaterThanOrEqual(0);
    expect(await first.metric('nodejs_eventloop_lag_p99_seconds')).toBeGreaterThanOrEqual(0);
    expect([(await first.get('/nothing')).code, (await first.get('/metrics', 'POST')).code]).toEqual([404, 405]);

    expect(await first.stop('SIGTERM')).toBe(0);
    expect(first.lines().at(-1).msg).toBe('Chiptable has stopped');
    await until(() => !fake.isConnected() && !idle.isConnected());
    const second = await startBot(settings);
    await game;
    expect(await second.stop('SIGINT')).toBe(0);
    await expectNothingLost(await sqlite.open(DATABASE_URL), fake, crowd, 1);

    const written = [...first.stderr, ...second.stderr];
    expect([...first.stdout, ...second.stdout, ...written.filter((line) => !line.startsWith('{'))]).toEqual([]);
    expect(second.stderr.join('\n')).not.toContain('Serving health');
    const secrets = Object.entries(settings).filter(([name]) => /_(TOKEN|KEY)$/.test(name));
    expect(secrets).toHaveLength(4);
    for (const [, secret] of secrets) expect(written.join('\n')).not.toContain(secret);
    // A value means nothing without its colour.
    expect(written.join('\n')).not.toMatch(/\b(green|red|blue|purple)\b|\$\d|Player \d|Unlucky/i);
  });

  it.each([
    ['discord', { DISCORD_TOKEN: 'wrong.made.up' }, /DISCORD_TOKEN.*Reset Token/],
    ['slack', { SLACK_BOT_TOKEN: 'xoxb-wrong' }, /SLACK_BOT_TOKEN/],
    ['slack', { SLACK_APP_TOKEN: 'xapp-wrong' }, /SLACK_APP_TOKEN/],
  ] as const)('says one thing and fails when %s refuses %o', { tags: 'slow' }, async (platform, wrong, message) => {
    const bot = launch(['start'], { ...(await startFake(platform)).settings(), ...wrong });
    expect(await bot.ended).toBe(1);
    expect(bot.stderr).toEqual([expect.stringMatching(message)]);
    expect(bot.stderr[0]).not.toContain(Object.values(wrong)[0]);
  });

  it('plays on when its log can no longer be written', { tags: 'slow' }, async () => {
    const fake = await startFake('slack');
    const bot = await startBot({ ...fake.settings(), DATABASE_URL: await sqlite.freshUrl() });
    bot.closeLog();
    fake.dropSocket();
    await until(() => fake.calls.get('apps.connections.open') === 2 && fake.isConnected());
    const user = fake.addUser('Player');
    await fake.type(user, '/chips play bots=2');
    await untilSeen(fake, user, ({ text }) => text.includes('Your private values'));
    expect(await bot.stop('SIGTERM')).toBe(0);
  });

  it('names a health port that is taken, before it connects', { tags: 'slow' }, async () => {
    const fake = await startFake('slack');
    const squatter = createServer().listen(0, '127.0.0.1');
    await once(squatter, 'listening');
    onTestFinished(() => void squatter.close());
    const bot = launch(['start'], { ...fake.settings(), HEALTH_PORT: (squatter.address() as AddressInfo).port });
    expect([await bot.ended, bot.stderr, fake.calls.size]).toEqual([1, [expect.stringContaining('HEALTH_PORT')], 0]);
  });
});
