import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { METHOD_LIMITS } from '../../../src/platforms/slack/pacer.js';
import { FakeSlack } from '../../fakes/slack/fake-slack.js';
import { clickPayload, commandPayload, submissionPayload } from '../../fakes/slack/payloads.js';
import { CHANNEL_BURST, PER_MINUTE, TIERS } from '../../fakes/slack/quotas.js';
import { TOKENS } from '../../fakes/slack/server.js';
import { needs, SPECS } from '../../needs.js';

const plain = (text) => ({ type: 'plain_text', text });
const button = (action_id, label = 'Go') => ({ type: 'button', action_id, text: plain(label) });
const row = (...elements) => ({ type: 'actions', elements });
const VIEW = { type: 'modal', callback_id: 'form', title: plain('Form'), submit: plain('Send'), blocks: [] };

/** Its quotas hardly refill while a test runs. */
async function start() {
  const fake = new FakeSlack({ speed: 0.001 });
  await fake.start();
  onTestFinished(fake.stop);
  const request = (method, args = {}, token = TOKENS.bot) => {
    const fields = Object.entries(args).map(([name, v]) => [name, typeof v === 'object' ? JSON.stringify(v) : v]);
    const init = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: new URLSearchParams(fields) };
    return fetch(`${fake.access().apiUrl}${method}`, init);
  };
  const call = async (...args) => (await request(...args)).json();
  const ann = fake.addUser('Player A');
  const channel = fake.workspace.channels.get(fake.channel);
  return { fake, request, call, ann, channel, tickets: (message) => fake.grant(ann, channel, message).tickets };
}

describe('the fake Slack', () => {
  it.each([
    ['51 blocks', Array(51).fill({ type: 'divider' })],
    ['a long header', [{ type: 'header', text: plain('x'.repeat(151)) }]],
    ['a long section', [{ type: 'section', text: { type: 'mrkdwn', text: 'x'.repeat(3001) } }]],
    ['a long label', [row(button('a', 'x'.repeat(76)))]],
    ['a repeated action id', [row(button('a'), button('a'))]],
    ['26 buttons', [row(...Array.from({ length: 26 }, (_, index) => button(`${index}`)))]],
    ['empty rich text', [{ type: 'rich_text', elements: [] }]],
  ])('refuses %s', async (_, blocks) => {
    const { fake, call } = await start();
    expect((await call('chat.postMessage', { channel: fake.channel, blocks })).error).toBe('invalid_blocks');
    expect([fake.violations.length, fake.publicMessages()]).toEqual([1, []]);
  });

  it('lets unescaped text notify the whole channel', async () => {
    const { fake, call, ann } = await start();
    await call('chat.postMessage', { channel: fake.channel, text: '<!channel> *hi*' });
    expect(fake.publicMessages()).toMatchObject([{ text: '@everyone hi', pinged: [ann.id] }]);
  });

  it('refuses a missing scope, and a channel without the bot', async () => {
    const { fake, call, ann } = await start();
    fake.removeBot(fake.channel);
    fake.server.scopes.delete('users:read');
    expect((await call('chat.postMessage', { channel: fake.channel, text: 'Hi' })).error).toBe('not_in_channel');
    expect((await call('users.info', { user: ann.id })).error).toBe('missing_scope');
  });

  it.each([
    ['a channel', CHANNEL_BURST, ({ fake }) => ['chat.postMessage', { channel: fake.channel, text: 'Hi' }]],
    ['the workspace', 300, ({ fake }) => ['chat.postMessage', { channel: fake.addUser('Player').id, text: 'Hi' }]],
    ['a method', 50, ({ ann }) => ['conversations.open', { users: ann.id }]],
  ])('answers 429 with Retry-After once the quota of %s is spent', async (_, quota, next) => {
    const rig = await start();
    for (let count = 0; count < quota; count++) expect((await rig.call(...next(rig))).ok).toBe(true);
    const response = await rig.request(...next(rig));
    expect([response.status, rig.fake.violations.length]).toEqual([429, 1]);
    expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
  });

  it('takes a trigger_id once, within three seconds', async () => {
    const { fake, call, tickets } = await start();
    const open = async ({ trigger_id }, view = VIEW) => (await call('views.open', { trigger_id, view })).error;
    const [fresh, late] = [tickets(), tickets()];
    expect([await open(fresh), await open(fresh)]).toEqual([undefined, 'exchanged_trigger_id']);
    expect(await open(tickets(), { ...VIEW, title: plain('x'.repeat(25)) })).toBe('invalid_arguments');
    fake.skip(3001);
    expect(await open(late)).toBe('expired_trigger_id');
  });

  it('takes a response_url five times within 30 minutes, and by default replaces the clicked message', async () => {
    const { fake, call, tickets } = await start();
    const { ts } = await call('chat.postMessage', { channel: fake.channel, text: 'Public' });
    const [used, late] = [tickets(fake.workspace.messages.get(ts)), tickets()];
    const respond = async ({ response_url }) =>
      (await (await fetch(response_url, { method: 'POST', body: '{"text":"Secret"}' })).json()).error;
    for (let count = 0; count < 5; count++) expect(await respond(used)).toBeUndefined();
    expect(await respond(used)).toBe('used_url');
    expect(fake.publicMessages()).toMatchObject([{ text: 'Secret' }]);
    fake.skip(30 * 60_000 + 1);
    expect(await respond(late)).toBe('expired_url');
  });

  it('counts a missed acknowledgement against a bot that is connected, and only then', async () => {
    const { fake, call, ann } = await start();
    expect([await fake.type(ann, '/delegate'), fake.violations.length]).toEqual([{ ms: null }, 0]);
    const socket = new WebSocket((await call('apps.connections.open', {}, TOKENS.app)).url);
    await new Promise((resolve) => socket.once('message', resolve));
    expect([await fake.type(ann, '/delegate'), fake.violations.length]).toEqual([{ ms: null }, 1]);
  });

  it('stops people doing what Slack would not let them', async () => {
    const { fake, call, ann } = await start();
    await call('chat.postMessage', { channel: ann.id, blocks: [row(button('a'))] });
    const [message] = fake.visibleTo(ann);
    await expect(fake.type(ann, '/delegate', { channel: fake.channel, thread: '1.1' })).rejects.toThrow('thread');
    await expect(fake.click(fake.addUser('Player B'), message, 'a')).rejects.toThrow('cannot see');
    await expect(fake.click(ann, message, 'b')).rejects.toThrow('no button');
    await expect(fake.submit(ann, {})).rejects.toThrow('no form');
  });
});

describe.runIf(needs('specs', 'the fake Slack against Slack’s samples'))('beside Slack’s own SDK samples', () => {
  const spec = (name) => JSON.parse(readFileSync(`${SPECS}/slack-java-sdk/${name}.json`, 'utf8'));

  /** Paths that the sample lacks or types differently. Samples leave out a form's state and show one kind of block. */
  function strays(ours, sample, path = '') {
    if (ours == null || /\.(state|blocks)$/.test(path)) return [];
    if (typeof ours !== typeof sample) return [path];
    if (typeof ours !== 'object') return [];
    const at = (key) => sample[Array.isArray(ours) ? 0 : key];
    return Object.entries(ours).flatMap(([key, value]) => strays(value, at(key), `${path}.${key}`));
  }

  it('the fake’s tiers and the adapter’s limits are Slack’s', () => {
    const tiers = spec('rate_limit_tiers');
    expect(tiers).toMatchObject(TIERS);
    for (const [method, limit] of Object.entries(METHOD_LIMITS)) expect(limit).toBe(PER_MINUTE[tiers[method]]);
  });

  it('the fake’s payloads and answers hold only fields that Slack’s do', async () => {
    const { fake, call, ann, channel, tickets } = await start();
    const select = { type: 'static_select', action_id: 'b', options: [{ text: plain('Red'), value: 'red' }] };
    const { ts } = await call('chat.postMessage', { channel: channel.id, blocks: [row(button('a'), select)] });
    const message = fake.workspace.messages.get(ts);
    const click = (control) => clickPayload(ann, { message, content: message.content }, control, tickets());
    const slot = await call('files.getUploadURLExternal', { filename: 'a', length: 1 });
    await fetch(slot.upload_url, { method: 'POST', body: 'a' });
    const shared = { channel_id: channel.id, files: [{ id: slot.file_id }] };
    const samples = [
      ['SlashCommandPayload', commandPayload(ann, channel, '/chips play', tickets())],
      ['BlockActionPayload', click({ id: 'a' })],
      ['BlockActionPayload', click({ id: 'b', value: 'red' })],
      ['ViewSubmissionPayload', submissionPayload(ann, VIEW, {})],
      ['auth.test', await call('auth.test')],
      ['apps.connections.open', await call('apps.connections.open', {}, TOKENS.app)],
      ['chat.postEphemeral', await call('chat.postEphemeral', { channel: channel.id, user: ann.id, text: 'Hi' })],
      ['files.getUploadURLExternal', slot],
      ['files.completeUploadExternal', await call('files.completeUploadExternal', shared)],
    ];
    for (const [name, ours] of samples)
      expect([name, ours.error, strays(ours, spec(name))]).toEqual([name, undefined, []]);
    expect(strays({ user: { invented: 1 } }, spec('BlockActionPayload'))).toEqual(['.user.invented']);
  });
});
