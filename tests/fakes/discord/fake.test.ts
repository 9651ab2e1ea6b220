import { on } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { needs } from '../../needs.js';
import { createDiscordFake } from './fake.js';
import { APPLICATION_ID, TOKEN } from './world.js';

const SAFE = { allowed_mentions: { parse: [] } };
const HELLO = { ...SAFE, content: 'Hello' };
const button = (custom_id: string, label = 'Go') => ({ type: 2, style: 1, custom_id, label });
const row = (...components: object[]) => ({ type: 1, components });
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const field = (index: number) => ({
  type: 18,
  label: 'Name',
  component: { type: 4, custom_id: `f${index}`, style: 1 },
});
const modal = (parts = 1) => ({ type: 9, data: { custom_id: 'm', title: 'Form', components: times(parts, field) } });

/** A careless bot, by hand. Its quota windows are so slow that none resets during a test. */
async function start() {
  const fake = createDiscordFake({ speed: 0.001 });
  await fake.start();
  onTestFinished(() => fake.stop());
  const call = async (method: string, path: string, body?: object) => {
    const headers = { authorization: `Bot ${TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(`${fake.origin}/api/v10${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, headers: response.headers, ...JSON.parse((await response.text()) || '{}') };
  };
  const socket = new WebSocket(fake.gateway.url);
  const frames = on(socket, 'message');
  const next = async (name: string | undefined) => {
    for (;;) {
      const { t, d } = JSON.parse((await frames.next()).value[0]);
      if (t === name) return d;
    }
  };
  await next(undefined);
  socket.send(JSON.stringify({ op: 2, d: { token: TOKEN, intents: 1, shard: [0, 1] } }));
  await next('READY');
  fake.world.commands = [{ name: 'go', contexts: [0], options: [{ name: 'bots', type: 4, max_value: 2 }] }];
  const user = fake.addUser('Player A');
  const interaction = async (ack = fake.type(user, '/go')) => {
    const { id, token } = await next('INTERACTION_CREATE');
    const respond = (body: object) => call('POST', `/interactions/${id}/${token}/callback`, body);
    return { ack, respond, followUp: (body = HELLO) => call('POST', `/webhooks/${APPLICATION_ID}/${token}`, body) };
  };
  const post = (body: object = HELLO, channel = fake.channel) => call('POST', `/channels/${channel}/messages`, body);
  return { fake, user, call, post, interaction };
}

describe('the fake Discord', () => {
  it.each([
    ['that is empty', SAFE],
    ['with no allowed_mentions', { content: 'Hello' }],
    ['of 2,001 characters', { ...SAFE, content: 'a'.repeat(2001) }],
    ['with 6,002 characters of embeds', { ...SAFE, embeds: times(2, () => ({ description: 'a'.repeat(3001) })) }],
    ['with a repeated custom_id', { ...HELLO, components: [row(button('a')), row(button('a'))] }],
    ['with a long custom_id', { ...HELLO, components: [row(button('a'.repeat(101)))] }],
    ['with a long label', { ...HELLO, components: [row(button('a', 'a'.repeat(81)))] }],
    ['with six buttons in a row', { ...HELLO, components: [row(...times(6, (index) => button(`b${index}`)))] }],
    ['with six rows', { ...HELLO, components: times(6, (index) => row(button(`b${index}`))) }],
    ['with content beside the V2 flag', { ...HELLO, flags: 1 << 15 }],
    ['with a long nonce', { ...HELLO, nonce: 'a'.repeat(26) }],
  ])('refuses a message %s', async (_, body) => {
    const { fake, post } = await start();
    expect((await post(body)).status).toBe(400);
    expect([fake.violations.length, fake.publicMessages()]).toEqual([1, []]);
  });

  it.runIf(needs('specs', 'Discord bodies against its OpenAPI file'))(
    'refuses what only the OpenAPI file forbids',
    async () => {
      const { post, interaction } = await start();
      expect((await post({ ...HELLO, components: [row({ ...button('a'), style: 77 })] })).message).toContain('OpenAPI');
      expect((await (await interaction()).respond({ type: 5, data: { flags: 'private' } })).message).toContain(
        'OpenAPI',
      );
    },
  );

  it('limits a channel to five posts, and says so in its headers', async () => {
    const { fake, post } = await start();
    for (const left of '43210') expect((await post()).headers.get('x-ratelimit-remaining')).toBe(left);
    const refusal = await post();
    expect([refusal.status, refusal.global, refusal.headers.has('retry-after')]).toEqual([429, false, true]);
    expect(fake.violations).toHaveLength(1);
  });

  it('limits the bot to fifty calls in all, but not its interactions', async () => {
    const { fake, post, interaction } = await start();
    const answers = await Promise.all(times(51, () => post(HELLO, fake.addChannel())));
    expect(answers.filter(({ status }) => status !== 200)).toMatchObject([{ status: 429, global: true }]);
    expect((await (await interaction()).respond({ type: 5 })).status).toBe(204);
  });

  it('refuses DMs that are closed, or opened too fast', async () => {
    const { fake, call, post } = await start();
    const open = () =>
      call('POST', '/users/@me/channels', { recipient_id: fake.addUser('Shy', { dmsClosed: true }).id });
    expect((await post(HELLO, (await open()).id)).code).toBe(50007);
    expect((await Promise.all(times(10, open))).filter(({ code }) => code === 40003)).toHaveLength(1);
  });

  it('refuses an acknowledgement after three seconds', async () => {
    const { fake, interaction } = await start();
    const { ack, respond } = await interaction();
    expect(await ack).toEqual({ ms: null });
    expect((await respond({ type: 5 })).code).toBe(10062);
    expect(fake.violations).toEqual(['An interaction was not acknowledged within 3 seconds.']);
  });

  it('takes a modal only as the first response, of at most five parts, and never to a modal', async () => {
    const { fake, user, interaction } = await start();
    const deferred = await interaction();
    await deferred.respond({ type: 5 });
    expect((await deferred.respond(modal())).code).toBe(40060);
    const fresh = await interaction();
    expect((await fresh.respond(modal(6))).code).toBe(50035);
    await fresh.respond(modal());
    expect((await (await interaction(fake.submit(user, { f0: 'A' }))).respond(modal())).code).toBe(50035);
  });

  it('takes follow-ups only between the acknowledgement and the fifteenth minute', async () => {
    const { fake, interaction } = await start();
    const { respond, followUp } = await interaction();
    expect((await followUp()).code).toBe(10015);
    await respond({ type: 5 });
    expect((await followUp()).status).toBe(200);
    fake.interactions.age(15 * 60_000);
    expect((await followUp()).code).toBe(50027);
    expect(fake.violations).toHaveLength(2);
  });

  it('shows everyone a private follow-up to a public "thinking", as Discord does', async () => {
    const { fake, interaction } = await start();
    const { respond, followUp } = await interaction();
    await respond({ type: 5 });
    await followUp({ ...HELLO, flags: 64 } as typeof HELLO);
    expect(fake.publicMessages()).toMatchObject([{ text: 'Hello' }]);
  });

  it('lets a person do only what Discord’s app would', async () => {
    const { fake, user, post } = await start();
    await expect(fake.type(user, '/stop')).rejects.toThrow('offers no /stop');
    await expect(fake.type(user, '/go', 'dm')).rejects.toThrow('offers no /go here');
    await expect(fake.type(user, '/go bots=3')).rejects.toThrow('would not let');
    await post({ ...HELLO, components: [row(button('a'))] });
    const [message] = fake.publicMessages();
    await expect(fake.click(user, message, 'b')).rejects.toThrow('no button');
    await expect(fake.click(fake.addUser('Stranger', fake.addSpace()), message, 'a')).rejects.toThrow('cannot see');
  });
});
