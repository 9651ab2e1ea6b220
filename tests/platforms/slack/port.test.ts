import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buttons, notice, text } from '../../../src/chat/card.js';
import { checkSlack } from '../../../src/platforms/slack/check.js';
import { portContract } from '../../contracts/port.js';
import { failure, outgoing, startRig } from '../../contracts/port-rig.js';
import { FakeSlack } from '../../fakes/slack/fake-slack.js';
import { TOKENS } from '../../fakes/slack/server.js';

portContract('Slack', (options) => new FakeSlack(options));

const PATIENTLY = { timeout: 60_000 };
const CARD = { blocks: [text('Card'), ...buttons({ id: 'yes', label: 'Yes' }, { id: 'form', label: 'Form' })] };
const ANSWERS = { title: 'Week 2', pace: 'slow', cohost: 'U0HOST' };
const start = () => startRig(new FakeSlack({ speed: 50 }));

describe('connecting to Slack', () => {
  it.each([
    ['SLACK_BOT_TOKEN', { botToken: 'xoxb-wrong' }, 'invalid_auth'],
    ['SLACK_APP_TOKEN', { appToken: 'xapp-wrong' }, 'invalid_auth'],
    ['SLACK_APP_TOKEN', { appToken: TOKENS.bot }, 'not_allowed_token_type'],
  ])('names %s when it is refused', async (setting, tokens, code) => {
    const { fake, connect } = await start();
    await expect(connect(fake.makePort(tokens))).rejects.toMatchObject({
      kind: 'forbidden',
      message: expect.stringContaining(`Slack refused ${setting} (${code})`),
    });
  });

  it('keeps messages waiting when the bot’s token is revoked', async () => {
    const { fake, port, ann } = await start();
    fake.server.tokens.delete(TOKENS.bot);
    expect(await failure(port.send({ kind: 'dm', userId: ann.id }, outgoing(CARD)))).toBe('retry');
  });

  it('does not blame a token when Slack is down', async () => {
    const { fake, connect } = await start();
    for (const route of [/auth\.test/, /apps\.connections/]) {
      fake.failNext(1, 500, route);
      expect(await failure(connect())).toBe('retry');
    }
  });

  it('keeps trying through an outage and a revoked token, with no unhandled rejection', async () => {
    const { fake, port, ann, nextInput } = await start();
    fake.failNext(1, 500, /apps\.connections/);
    fake.server.tokens.delete(TOKENS.app);
    fake.dropSocket();
    await vi.waitUntil(() => fake.calls.get('apps.connections.open') >= 3, PATIENTLY);
    expect(port.isOnline()).toBe(false);
    fake.server.tokens.add(TOKENS.app);
    await vi.waitUntil(() => port.isOnline(), PATIENTLY);
    await fake.type(ann, '/delegate');
    expect((await nextInput()).sender.userId).toBe(ann.id);
  });

  it('loses no click while Slack renews the connection, however long the new one takes, and keeps only one', async () => {
    const { fake, port, ann, nextInput } = await start();
    const expectHeard = async () => {
      expect((await fake.type(ann, '/delegate')).ms).not.toBeNull();
      await nextInput();
      expect(port.isOnline()).toBe(true);
    };
    for (const _ of [1, 2]) {
      fake.failNext(2, 500, /apps\.connections/);
      const closeOld = fake.server.socket.warnOfRenewal();
      do await expectHeard();
      while (fake.server.socket.connections < 2);
      await expectHeard();
      await expectHeard();
      closeOld();
      await expectHeard();
      expect(fake.server.socket.connections).toBe(1);
    }
    expect(fake.calls.get('apps.connections.open')).toBe(7);
  });

  it('connects again when Slack closes the socket straight after its warning', async () => {
    const { fake, port } = await start();
    fake.server.socket.warnOfRenewal()();
    await vi.waitUntil(
      () => fake.calls.get('apps.connections.open') === 2 && fake.isConnected() && port.isOnline(),
      PATIENTLY,
    );
    expect(fake.server.socket.connections).toBe(1);
  });

  it('does not blame the token for an answer to auth.test that it cannot use', async () => {
    const { fake, connect } = await start();
    fake.server.identity = { user_id: undefined };
    const words = 'Slack accepted the token, but its answer to auth.test had no usable user_id.';
    await expect(connect()).rejects.toThrow(`${words} Check SLACK_API_URL`);
    expect((await checkSlack(fake.access()))[0]).toMatchObject({
      detail: words,
      mend: expect.stringContaining('SLACK_API_URL'),
    });
    fake.server.identity = { team: undefined, user: undefined };
    expect((await connect()).isOnline()).toBe(true);
  });
});

describe('inputs from Slack', () => {
  it('undoes the escaping of a command once', async () => {
    const { fake, ann, nextInput } = await start();
    await fake.type(ann, '/chips offer 3 red -> 2 green & <b> &lt;');
    expect((await nextInput()).action).toEqual({ kind: 'typed', text: '/chips offer 3 red -> 2 green & <b> &lt;' });
  });

  it('looks a name up once, and keeps a person’s inputs in order meanwhile', async () => {
    const { fake, ann, nextInput } = await start();
    await Promise.all([fake.type(ann, '/chips 1', 'dm'), fake.type(ann, '/chips 2')]);
    const inputs = [await nextInput(), await nextInput()];
    expect(inputs.map(({ action }) => action.text)).toEqual(['/chips 1', '/chips 2']);
    await vi.waitFor(async () => {
      await fake.type(ann, '/delegate');
      expect((await nextInput()).sender.name).toBe('Player A');
    }, PATIENTLY);
    expect(fake.calls.get('users.info')).toBe(1);
  });

  it('passes on more newcomers than users.info allows, under their user names', async () => {
    const { fake, nextInput } = await startRig(new FakeSlack({ speed: 0.1 }));
    const people = Array.from({ length: 120 }, (_, index) => fake.addUser(`Player ${index}`));
    await Promise.all(people.map((person) => fake.type(person, '/delegate')));
    const inputs = await Promise.all(people.map(nextInput));
    expect(inputs.find(({ sender }) => sender.userId === people[119].id).sender.name).toMatch(/^handle\./);
    await vi.waitFor(() => expect(fake.calls.get('users.info')).toBe(100), PATIENTLY);
    expect(fake.violations).toEqual([]);
  });

  it('never takes a DM between two people for its own', async () => {
    const { fake, ann, ben, nextInput } = await start();
    await fake.type(ann, '/chips status', { channel: fake.addChat(ann, ben) });
    const input = await nextInput();
    expect(input.direct).toBe(false);
    await input.reply(CARD);
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    expect((await nextInput()).direct).toBe(false);
    expect(fake.visibleTo(ben)).toEqual([]);
  });

  it('keeps a message’s ref and place when it gains a thread', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const ref = await post(CARD);
    await post(notice('Reply'), { kind: 'place', place: await port.openThread(ref, 'Table') });
    await fake.click(ann, fake.publicMessages()[0], 'yes');
    const { source, place } = await nextInput();
    expect([source.ref, place]).toEqual([ref, { channel: fake.channel }]);
  });

  it('answers a form to its sender, though someone else clicked that card since', async () => {
    const { fake, ann, ben, post, nextInput } = await start();
    await post(CARD);
    await fake.click(ann, fake.publicMessages()[0], 'form');
    await fake.click(ben, fake.publicMessages()[0], 'yes');
    await nextInput();
    await fake.submit(ann, ANSWERS);
    await (await nextInput()).reply(notice('Secret'));
    expect(fake.visibleTo(ann).at(-1).text).toBe('Secret');
    expect(fake.visibleTo(ben)).toHaveLength(1);
  });

  it('knows where a form came from after a restart', async () => {
    const { fake, port, ann, post, nextInput, connect } = await start();
    const ref = await post(CARD);
    await fake.click(ann, fake.publicMessages()[0], 'form');
    await port.stop();
    await connect();
    await fake.submit(ann, ANSWERS);
    const input = await nextInput();
    expect(input.source).toEqual({ ref, private: false });
    await input.reply(notice('Saved'));
    expect(fake.visibleTo(ann).at(-1)).toMatchObject({ text: 'Saved', privateTo: ann.id, direct: false });
  });

  it('says privately that a form did not open', async () => {
    const { fake, ann, post } = await start();
    await post(CARD);
    fake.failNext(1, 429, /views\.open/);
    await fake.click(ann, fake.publicMessages()[0], 'form');
    const apology = { privateTo: ann.id, text: expect.stringContaining('press the button again') };
    await vi.waitFor(() => expect(fake.visibleTo(ann).at(-1)).toMatchObject(apology), PATIENTLY);
  });

  it('says which scope a withheld upload needs', async () => {
    const { fake, ann, post, nextInput } = await start();
    await post(CARD);
    await fake.click(ann, fake.publicMessages()[0], 'form');
    await fake.submit(ann, { ...ANSWERS, list: { name: 'list.csv', bytes: Buffer.from('A') } });
    fake.server.scopes.delete('files:read');
    await expect((await nextInput()).action.uploads.list.read()).rejects.toThrow('files:read');
  });

  it('follows Enterprise Grid’s redirect to an upload', async () => {
    const { fake, ann, post, nextInput } = await start();
    fake.server.grid = true;
    await post(CARD);
    await fake.click(ann, fake.publicMessages()[0], 'form');
    await fake.submit(ann, { ...ANSWERS, list: { name: 'list.csv', bytes: Buffer.from('A') } });
    expect(await (await nextInput()).action.uploads.list.read()).toEqual(Uint8Array.of(65));
  });

  it('counts an organisation that has installed the app as one space', async () => {
    const fake = new FakeSlack({ speed: 50 });
    fake.server.orgWide = true;
    const { ann, nextInput } = await startRig(fake);
    const response_url = `${fake.server.origin}/response_url/1`;
    const command = { command: '/delegate', team_id: 'T0PART', user_id: ann.id, channel_id: fake.channel };
    await fake.server.socket.deliver('slash_commands', { ...command, response_url });
    expect((await nextInput()).sender.space).toBe(fake.space);
  });

  it('answers a click in a thread through chat.postEphemeral, which is documented to show there', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const place = await port.openThread(await post(notice('Table')), 'Table');
    await post(CARD, { kind: 'place', place });
    await fake.click(ann, fake.publicMessages()[1], 'yes');
    await (await nextInput()).reply(notice('Secret'));
    expect(fake.visibleTo(ann).at(-1)).toMatchObject({ text: 'Secret', privateTo: ann.id, place });
    expect(fake.calls.get('chat.postEphemeral')).toBe(1);
  });

  it('acknowledges a payload that it cannot read, and passes nothing on', async () => {
    const { fake, ann, nextInput } = await start();
    const broken = { type: 'block_actions', team: { id: fake.space }, user: { id: ann.id }, actions: [{}] };
    expect((await fake.server.socket.deliver('interactive', broken)).ms).not.toBeNull();
    await fake.type(ann, '/delegate');
    expect((await nextInput()).action.kind).toBe('typed');
  });

  it('sends nothing to a response_url that is not Slack’s', async () => {
    const { fake, ann, nextInput } = await start();
    const elsewhere = new FakeSlack();
    await elsewhere.start();
    onTestFinished(elsewhere.stop);
    const response_url = `${elsewhere.server.origin}/response_url/1`;
    const command = { command: '/delegate', user_id: ann.id, channel_id: fake.channel, response_url };
    await fake.server.socket.deliver('slash_commands', command);
    await (await nextInput()).reply(notice('Secret'));
    expect(elsewhere.calls.size).toBe(0);
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Secret', privateTo: ann.id }]);
  });

  it('logs no token, response_url or card', async () => {
    const { fake, port, ann, nextInput, connect } = await start();
    const lines = [];
    const write = (...parts) => lines.push(JSON.stringify(parts));
    await port.stop();
    const logged = await connect(fake.makePort({ log: { debug: write, info: write, warn: write, error: write } }));
    await logged.send({ kind: 'dm', userId: ann.id }, outgoing({ ...CARD, title: 'Secret' }));
    fake.failNext(1, 500, /views\.open/);
    await fake.click(ann, fake.visibleTo(ann)[0], 'form');
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    await nextInput();
    await vi.waitFor(() => expect(lines.join()).toContain('Could not open a form'), PATIENTLY);
    expect(lines.join()).not.toMatch(/Secret|xoxb|xapp|response_url/);
  });
});
