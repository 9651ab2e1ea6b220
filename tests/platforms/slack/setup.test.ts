import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { checkSlack } from '../../../src/platforms/slack/check.js';
import { SCOPES, slackManifest, slackSetup } from '../../../src/platforms/slack/manifest.js';
import { COMMANDS, startRig } from '../../contracts/port-rig.js';
import { FakeSlack } from '../../fakes/slack/fake-slack.js';
import { needs, SPECS } from '../../needs.js';

describe('the Slack manifest', () => {
  it('declares each first word once, with a hint', () => {
    expect(slackManifest(COMMANDS).features.slash_commands).toMatchObject([
      { command: '/chips', description: 'Play the chip bargaining game', usage_hint: 'play | offer | class' },
      { command: '/delegate', description: 'Hand over' },
    ]);
  });

  it('asks only for scopes that the manual explains', () => {
    const manual = readFileSync(new URL('../../../docs/slack.md', import.meta.url), 'utf8');
    for (const scope of Object.keys(SCOPES)) expect(manual).toContain(`- \`${scope}\` `);
  });

  it.runIf(needs('specs', 'the Slack manifest'))('passes Slack’s schema', () => {
    const schema = JSON.parse(readFileSync(`${SPECS}/slack-manifest-schema/manifest.schema.1.0.0.json`, 'utf8'));
    const validate = new Ajv({ strict: false, validateFormats: false, validateSchema: false }).compile(schema);
    const manifest = JSON.parse(slackSetup(COMMANDS).manifest);
    expect(validate(manifest) || validate.errors).toBe(true);
    expect(validate({ ...manifest, display_information: { name: 'x'.repeat(36) } })).toBe(false);
  });
});

describe('the doctor’s Slack checks', () => {
  const statuses = (checks) => checks.map(({ status }) => status);

  it('pass, post and remove a card, and take no share of a running bot’s clicks', async () => {
    const { fake } = await startRig(new FakeSlack());
    expect(statuses(await checkSlack(fake.access()))).toEqual(['ok', 'ok', 'ok']);
    expect(fake.calls.get('chat.postMessage')).toBeUndefined();
    expect(statuses(await checkSlack(fake.access(), { testChannel: fake.channel }))).toEqual(['ok', 'ok', 'ok', 'ok']);
    expect([fake.calls.get('chat.postMessage'), fake.publicMessages()]).toEqual([1, []]);
    expect(fake.server.socket.connections).toBe(1);
  });

  it('say which token is wrong and where to find it, without repeating it', async () => {
    const { fake } = await startRig(new FakeSlack());
    const checks = await checkSlack({ ...fake.access(), botToken: 'xoxb-wrong', appToken: 'xapp-wrong' });
    expect(checks).toMatchObject([
      { name: 'Slack bot token', status: 'failed', mend: expect.stringContaining('OAuth & Permissions') },
      { name: 'Slack app token', status: 'failed', mend: expect.stringContaining('connections:write') },
    ]);
    expect(JSON.stringify(checks)).not.toContain('-wrong');
  });

  it('name a missing scope, and a channel that the bot is not in', async () => {
    const { fake } = await startRig(new FakeSlack());
    fake.server.scopes.delete('files:read');
    fake.removeBot(fake.channel);
    const [, scopes, , card] = await checkSlack(fake.access(), { testChannel: fake.channel });
    expect(scopes).toMatchObject({ status: 'warning', detail: expect.stringContaining('files:read') });
    expect(card).toMatchObject({ status: 'failed', detail: expect.stringContaining('/invite') });
    fake.server.scopes.delete('chat:write');
    expect((await checkSlack(fake.access()))[1].status).toBe('failed');
  });

  it('blame the network, not a token, when Slack is down', async () => {
    const { fake } = await startRig(new FakeSlack());
    fake.failNext(2, 500, /./);
    const mend = expect.stringContaining('network');
    expect(await checkSlack(fake.access())).toMatchObject([{ mend }, { mend }]);
  });
});
