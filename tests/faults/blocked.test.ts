/** A platform that still passes on clicks, but takes no more of our messages. */
import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { Blocked, SendMonitor } from '../../src/chat/blocked.js';
import { ChatError } from '../../src/chat/port.js';
import { untilSeen } from '../fakes/chat-fake.js';
import { promptOn } from '../fakes/crowd-reading.js';
import type { FakeSlack } from '../fakes/slack/fake-slack.js';
import { TOKENS } from '../fakes/slack/server.js';
import { startFake, startBot as startProcess, until } from '../ops/service.js';
import { startBot } from '../platforms/bot-rig.js';
import { sqlite } from '../store/databases.js';

const ALERT = 'has stopped taking my messages';

const slackLimit = (status: 200 | 429) => (fake, on: boolean) => {
  fake.workspace.messageLimit = on ? status : null;
};
const slackToken = (fake, on: boolean) => void fake.server.tokens[on ? 'delete' : 'add'](TOKENS.bot);
const discordRefusal = (status: number, code: number) => (fake, on: boolean) => {
  fake.front.refusal = on ? { status, code, message: 'Refused' } : null;
};

it.each([
  ['discord', 'sending being disabled', discordRefusal(403, 40004), 'limited how many messages'],
  ['discord', 'a minute of server errors', discordRefusal(500, 0), 'for a minute has failed'],
  ['slack', 'a message limit', slackLimit(200), 'limited how many messages'],
  ['slack', 'a message limit that comes as a bare 429', slackLimit(429), 'limited how many messages'],
  ['slack', 'a revoked token', slackToken, 'refused my token'],
] as const)(
  'tells a host on %s, unasked, of %s, and carries on when it ends',
  { tags: 'slow' },
  async (platform, _, block, cause) => {
    const { fake, crowd } = await startBot(platform, { speed: 100 });
    const host = crowd.add();
    const lobby = await crowd.open(host, '/chips class open preset=workshop');
    const [student] = crowd.addMany(1);
    await untilSeen(fake, host.user, ({ text }) => text.includes('Host’s desk'));
    block(fake, true);

    // A game in another channel runs into the block. The host does nothing.
    await fake.type(crowd.add().user, '/chips play', { channel: fake.addChannel() });
    const alert = await untilSeen(fake, host.user, ({ text }) => text.includes(ALERT));
    expect(alert).toMatchObject({ privateTo: host.user.id, text: expect.stringContaining(cause) });

    void student.attend(lobby);
    await untilSeen(fake, student.user, ({ text }) => text.includes(ALERT));
    block(fake, false);
    await untilSeen(fake, host.user, ({ text, privateTo }) => privateTo === null && text.includes('Chip game'));
    await crowd.untilReady([student]);
    expect(fake.visibleTo(host.user).filter(({ text }) => text.includes(ALERT))).toHaveLength(1);
    expect(fake.violations).toEqual([]);
  },
);

it('tells someone on Discord that the bot’s token has been reset', async () => {
  const { fake, crowd } = await startBot('discord', { speed: 100 });
  const { user } = crowd.add();
  discordRefusal(401, 0)(fake, true);
  await fake.type(user, '/chips play');
  const told = () => fake.visibleTo(user).some(({ text }) => text.includes('refused my token'));
  await until(async () => told() || (await fake.type(user, '/chips status')).ms === null);
  expect(told()).toBe(true);
});

it('gives a player their card by /chips status while Slack’s message limit holds, and runs no clock till then', {
  tags: 'slow',
}, async () => {
  const { fake, crowd, tables } = await startBot('slack', { speed: 100 });
  const { user } = crowd.add();
  slackLimit(200)(fake, true);
  await fake.type(user, '/chips play bots=2', 'dm');
  const refused = (count: number) => until(() => (fake.calls.get('chat.postMessage') ?? 0) >= count);
  // One message is tried every 30 s, so this is longer than any clock.
  await refused(6);
  const [{ game }] = await tables();
  expect(game.decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
  await fake.type(user, '/chips status', 'dm');
  expect((await untilSeen(fake, user, (message) => promptOn(message) !== null)).privateTo).toBe(user.id);
});

it('shows a revoked Slack token in /readyz, though the bot is idle', { tags: 'slow' }, async () => {
  const fake = (await startFake('slack')) as FakeSlack;
  const bot = await startProcess({ ...fake.settings(), DATABASE_URL: await sqlite.freshUrl(), HEALTH_PORT: 0 });
  expect((await bot.get('/readyz')).code).toBe(200);
  slackToken(fake, true);
  await until(async () => (await bot.get('/readyz')).code !== 200);
  expect(await bot.get('/readyz')).toEqual({ code: 503, body: '{"status":"blocked"}\n' });
  expect((await bot.get('/healthz')).code).toBe(200);
});

describe('a send monitor', () => {
  function monitored() {
    const state = { now: 0, calls: 0 };
    const monitor = new SendMonitor(() => state.now);
    const send = async (at: number, error?: Error) => {
      state.now = at;
      const call = async () => {
        state.calls++;
        if (error) throw error;
      };
      await monitor.send(call).catch(() => {});
      return monitor.blocked;
    };
    return { state, send };
  }

  it('tries one message every 30 s while they are refused, however many are waiting', async () => {
    const { state, send } = monitored();
    for (let at = 0; at < 100 * SECOND; at += 100) await send(at, new Blocked('limit', 'No more.'));
    expect([state.calls, await send(100 * SECOND), await send(120 * SECOND)]).toEqual([4, 'limit', null]);
  });

  it('counts a minute of nothing but failures as a block, and a success ends it', async () => {
    const { send } = monitored();
    const down = new ChatError('retry', 'HTTP 500.');
    const found = [await send(0, down), await send(MINUTE - 1, down), await send(MINUTE, down), await send(MINUTE)];
    expect(found).toEqual([null, null, 'errors', null]);
  });

  it('makes nothing of closed DMs, or of two failures far apart', async () => {
    const { send } = monitored();
    const [closed, down] = [new ChatError('forbidden', 'Closed.'), new ChatError('retry', 'HTTP 500.')];
    const found = [
      await send(0, closed),
      await send(2 * MINUTE, closed),
      await send(3 * MINUTE, down),
      await send(9 * MINUTE, down),
    ];
    expect(found).toEqual([null, null, null, null]);
  });
});
