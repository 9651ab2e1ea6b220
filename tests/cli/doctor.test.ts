import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startFakeGemini } from '../fakes/models/fake-gemini.js';
import { launch, startFake } from '../ops/service.js';
import { scratchFolder } from '../store/databases.js';

async function connected() {
  const [discord, slack, model] = [await startFake('discord'), await startFake('slack'), await startFakeGemini()];
  onTestFinished(() => model.close());
  return { discord, slack, model, settings: { ...discord.settings(), ...slack.settings(), ...model.settings } };
}

async function doctor(settings: Record<string, string | number>, args: string[] = [], cwd?: string) {
  const run = launch(['doctor', ...args], settings, cwd);
  const code = await run.ended;
  expect(run.stderr).toEqual([]);
  const marked = (mark: string) => run.stdout.flatMap((line) => line.match(`^${mark} +([^:]+):`)?.[1] ?? []);
  const unmended = run.stdout.filter((line, at) => /^(warn|FAIL)/.test(line) && !run.stdout[at + 1]?.startsWith('  '));
  return {
    code,
    text: run.stdout.join('\n'),
    ok: marked('ok'),
    warned: marked('warn'),
    failed: marked('FAIL'),
    unmended,
  };
}

describe('chiptable doctor', () => {
  it('warns of a host who is given by name, and of a setting that is only for tests', { tags: 'slow' }, async () => {
    const { warned, text } = await doctor({ CLASS_HOSTS: 'someone,U012AB,123456789012345678', CHAT_SPEED: 5 });
    expect(warned).toEqual(expect.arrayContaining(['CLASS_HOSTS', 'CHAT_SPEED']));
    expect(text).toContain('let nobody host: someone.');
  });

  it('passes good tokens and a model, and posts and removes a card on each platform', async () => {
    const { discord, slack, model, settings } = await connected();
    const posted: string[] = [];
    for (const fake of [discord, slack]) fake.onMessage(() => posted.push(fake.platform));
    const result = await doctor(settings, ['--discord-channel', discord.channel, '--slack-channel', slack.channel]);
    expect(result).toMatchObject({ code: 0, warned: ['Discord commands'], failed: [], unmended: [] });
    const checked = ['Settings', 'Database', 'Discord servers', 'Discord test card', 'Slack scopes', 'Slack test card'];
    expect(result.ok).toEqual(expect.arrayContaining([...checked, 'Model']));
    expect([posted.sort(), model.requests.length]).toEqual([['discord', 'slack'], 1]);
    for (const fake of [discord, slack]) expect([fake.publicMessages(), fake.violations]).toEqual([[], []]);
  });

  it('names everything that is wrong in one run, says how to mend it, and repeats no secret', async () => {
    const { settings } = await connected();
    const folder = scratchFolder();
    writeFileSync(join(folder, 'notes.txt'), 'This is no database. '.repeat(50));
    const result = await doctor({
      ...settings,
      DISCORD_TOKEN: 'not.the.secret',
      SLACK_BOT_TOKEN: 'xoxb-secret',
      SLACK_APP_TOKEN: 'xapp-secret',
      GEMINI_API_KEY: 'no-secret',
      DATABASE_URL: `file:${join(folder, 'notes.txt')}`,
    });
    const failed = ['Database', 'Discord token', 'Slack bot token', 'Slack app token', 'Model'];
    expect(result).toMatchObject({ code: 1, failed, unmended: [] });
    expect(result.text).not.toContain('secret');
  });

  it('notices a misspelt setting in .env, and one that the environment overrides', { tags: 'slow' }, async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, '.env'), 'DISCORD_TOKN=made.up.secret\nLOG_LEVEL=warn\n');
    const result = await doctor({ LOG_LEVEL: 'debug' }, [], folder);
    expect(result).toMatchObject({ code: 0, warned: ['.env', '.env', 'Discord', 'Slack'], unmended: [] });
    expect(result.text).toMatch(/does not read: DISCORD_TOKN .*DISCORD_TOKEN[\s\S]*overrides: LOG_LEVEL\./);
    expect(result.text).not.toContain('secret');
  });

  it('fails on a bad setting, and on a test card for a platform with no token', { tags: 'slow' }, async () => {
    expect(await doctor({ HEALTH_PORT: 70_000 })).toMatchObject({ code: 1, failed: ['Settings'], unmended: [] });
    expect(await doctor({}, ['--slack-channel', 'C1'])).toMatchObject({ code: 1, failed: ['Slack'], unmended: [] });
  });
});
