import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loginDelayMs } from '../../../src/platforms/discord/application.js';
import { commandTree } from '../../../src/platforms/discord/commands.js';
import { COMMANDS, failure, startRig } from '../../contracts/port-rig.js';
import { createDiscordFake } from '../../fakes/discord/fake.js';
import { TOKEN } from '../../fakes/discord/world.js';

const RECEIVER = { formFor: () => null, receive: async () => {} };
const APPLICATION = 'GET /applications/@me';
const PATIENTLY = { timeout: 60_000 };

async function unstarted(token = TOKEN) {
  const fake = createDiscordFake({ speed: 50 });
  await fake.start();
  const warnings = [];
  const log = { debug() {}, info() {}, error() {}, warn: (fields) => warnings.push(fields) };
  const port = fake.makePort({ token, log });
  onTestFinished(() => port.stop().then(() => fake.stop()));
  return { fake, port, warnings };
}

describe('connecting to Discord', () => {
  it('names a bad token at once, and spends no login on it', async () => {
    const { fake, port } = await unstarted('not.the.token');
    await expect(port.start(RECEIVER, COMMANDS)).rejects.toMatchObject({
      kind: 'forbidden',
      message: expect.stringContaining('DISCORD_TOKEN'),
    });
    expect([fake.calls.get(APPLICATION), fake.world.loginsLeft]).toEqual([1, 1000]);
  });

  it('waits longer after each failure, and then connects', async () => {
    const { fake, port, warnings } = await unstarted(`Bot ${TOKEN}`);
    fake.front.answerLost.add(APPLICATION).add('GET /gateway/bot');
    await port.start(RECEIVER, COMMANDS);
    expect(warnings.map(({ waitMs }) => waitMs)).toEqual([20, 40]);
    expect([port.isOnline(), fake.world.loginsLeft]).toEqual([true, 999]);
  });

  it('holds back a login when most of the day’s are used, and can be stopped meanwhile', async () => {
    const { fake, port, warnings } = await unstarted();
    fake.world.loginsLeft = 2;
    const outcome = failure(port.start(RECEIVER, COMMANDS));
    await vi.waitUntil(() => warnings.length > 0, PATIENTLY);
    await port.stop();
    expect([await outcome, fake.world.loginsLeft]).toEqual(['retry', 2]);
  });

  it('spreads the last half of the day’s logins over the rest of the day', () => {
    const delay = (remaining: number) => loginDelayMs({ total: 1000, remaining, reset_after: 3_600_000 });
    expect([1000, 501, 500, 10, 0].map(delay)).toEqual([0, 0, 7200, 360_000, 3_600_000]);
  });

  it('hears every shard that Discord asks for, and resumes them without a new login', async () => {
    const fake = createDiscordFake({ speed: 50, shards: 3 });
    const spaces = [fake.space, fake.addSpace().space, fake.addSpace().space];
    const { port, nextInput } = await startRig(fake);
    fake.dropSocket();
    await vi.waitUntil(() => fake.isConnected() && port.isOnline(), PATIENTLY);
    for (const space of spaces) {
      await fake.type(fake.addUser('Player', { space }), '/delegate');
      expect((await nextInput()).sender.space).toBe(space);
    }
    expect(fake.world.loginsLeft).toBe(997);
  });

  it('is offline while its socket is silent, before discord.js would give it up', async () => {
    const { fake, port } = await startRig(createDiscordFake());
    await vi.waitUntil(() => fake.gateway.heartbeats > 1, PATIENTLY);
    fake.gateway.deafen();
    await vi.waitUntil(() => !port.isOnline(), PATIENTLY);
    fake.gateway.deafen(false);
    await vi.waitUntil(() => port.isOnline(), PATIENTLY);
    expect(fake.gateway.connections).toBe(1);
  });

  it('logs in again when Discord wants more shards', async () => {
    const { fake, port, ann, nextInput } = await startRig(createDiscordFake({ speed: 50 }));
    fake.gateway.outgrow(2);
    await vi.waitUntil(() => fake.isConnected() && port.isOnline(), PATIENTLY);
    await fake.type(ann, '/delegate');
    expect([(await nextInput()).sender.userId, fake.gateway.socketCount]).toEqual([ann.id, 2]);
  });

  it('stays away when it is stopped between two attempts to reconnect', async () => {
    const { fake, port } = await startRig(createDiscordFake());
    fake.dropSocket();
    await vi.waitUntil(() => !port.isOnline(), { ...PATIENTLY, interval: 1 });
    await port.stop();
    // discord.js tries again after half a second.
    await sleep(1200);
    expect(fake.gateway.socketCount).toBe(0);
  });
});

describe('the commands that Discord is given', () => {
  it('are global, work in DMs, and nest as their paths do', () => {
    const play = {
      name: 'play',
      type: 1,
      options: [{ type: 4, min_value: 0, max_value: 2 }, { choices: [{ value: 'live' }, { value: 'slow' }] }],
    };
    const hosting = {
      name: 'class',
      type: 2,
      description: 'Host a class, workshop or study',
      options: [{ name: 'open', type: 1 }],
    };
    expect(commandTree(COMMANDS)).toMatchObject([
      { name: 'chips', contexts: [0, 1], options: [play, { name: 'offer' }, hosting] },
      { name: 'delegate', contexts: [0, 1], options: [] },
    ]);
  });

  it('put required options first', () => {
    const options = [false, true].map(
      (required) => ({ kind: 'text', name: `o${required}`, description: 'x', required }) as const,
    );
    expect(commandTree([{ path: ['a'], description: 'x', options }])[0].options).toMatchObject([
      { name: 'otrue' },
      { name: 'ofalse' },
    ]);
  });

  it('cannot both run and hold others', () => {
    expect(() => commandTree([...COMMANDS, { path: ['chips'], description: 'x', options: [] }])).toThrow(
      '/chips cannot',
    );
  });
});
