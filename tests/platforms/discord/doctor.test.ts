import { describe, expect, it, onTestFinished } from 'vitest';
import { checkDiscord } from '../../../src/platforms/discord/doctor.js';
import { discordSetup } from '../../../src/platforms/discord/setup.js';
import { createDiscordFake, USUAL_PERMISSIONS } from '../../fakes/discord/fake.js';
import { APPLICATION_ID, TOKEN } from '../../fakes/discord/world.js';

async function start() {
  const fake = createDiscordFake();
  await fake.start();
  onTestFinished(() => fake.stop());
  fake.world.commands = [{ name: 'chips' }];
  const apiUrl = fake.settings().DISCORD_API_URL;
  const problems = async (testChannel?: string, token = TOKEN) =>
    (await checkDiscord({ token, apiUrl }, { testChannel })).filter((check) => check.status !== 'ok');
  return { fake, problems };
}

const mending = (words: string) => ({ mend: expect.stringContaining(words) });

describe('the Discord doctor', () => {
  it('finds nothing wrong with a good bot, posts and removes a card, and never logs in', async () => {
    const { fake, problems } = await start();
    const posted = [];
    fake.onMessage((message) => posted.push(message));
    expect(await problems(fake.channel)).toEqual([]);
    expect(posted).toMatchObject([{ files: [{ name: 'test.txt' }] }]);
    expect([fake.publicMessages(), fake.violations, fake.world.loginsLeft]).toEqual([[], [], 1000]);
  });

  it('tells a bad token from a Discord that is down', async () => {
    const { fake, problems } = await start();
    expect(await problems(undefined, 'not.the.token')).toMatchObject([{ status: 'failed', ...mending('Reset Token') }]);
    fake.front.answerLost.add('GET /applications/@me');
    expect(await problems()).toMatchObject([{ status: 'failed', ...mending('network') }]);
  });

  it('names a missing permission, which an administrator does not need, and gives the invite to a bot in no server', async () => {
    const { fake, problems } = await start();
    const space = fake.world.spaces.get(fake.space);
    space.permissions &= ~(1n << 35n);
    expect(await problems()).toMatchObject([{ detail: 'In "Server 1" the bot lacks Create Public Threads.' }]);
    space.permissions = 8n;
    expect(await problems()).toEqual([]);
    fake.world.spaces.clear();
    expect(await problems()).toMatchObject([{ status: 'failed', ...mending(`client_id=${APPLICATION_ID}`) }]);
  });

  it('notices an endpoint that takes the clicks, no commands, and a crash loop', async () => {
    const { fake, problems } = await start();
    Object.assign(fake.world, { interactionsUrl: 'https://example.com/hook', commands: [], loginsLeft: 40 });
    expect(await problems()).toMatchObject([mending('Clear'), mending('chiptable start'), mending('restarts')]);
  });

  it('asks for Read Message History, and points out a bot that anyone can invite', async () => {
    const { fake, problems } = await start();
    fake.world.spaces.get(fake.space).permissions &= ~(1n << 16n);
    fake.world.isPublicBot = true;
    expect(await problems()).toMatchObject([
      mending('switch off Public Bot'),
      { detail: 'In "Server 1" the bot lacks Read Message History.' },
    ]);
  });

  it('says why the test card could not be posted', async () => {
    const { fake, problems } = await start();
    fake.removeBot(fake.channel);
    expect(await problems(fake.channel)).toMatchObject([mending('allow the bot')]);
    expect(await problems('#general')).toMatchObject([mending('Copy Channel ID')]);
    expect(await problems('1200000000000000000')).toMatchObject([mending('Copy Channel ID')]);
  });
});

describe('the Discord set-up steps', () => {
  const link = `client_id=${APPLICATION_ID}&scope=bot+applications.commands&permissions=${USUAL_PERMISSIONS}\n`;

  it('make the invite link from the token, without showing it, or from a given id', () => {
    expect(discordSetup(TOKEN)).toContain(link);
    expect(discordSetup(TOKEN)).not.toMatch(/not-a-real-token|Reset Token/);
    expect(discordSetup(undefined, APPLICATION_ID)).toContain(link);
  });

  it('mention the Public Bot switch', () => {
    expect(discordSetup(TOKEN)).toContain('switch off Public Bot');
  });

  it('start from the Developer Portal with no token, and say what is wrong with a bad one', () => {
    expect(discordSetup(undefined)).toMatch(/^To connect Discord:\n\n1\. Open .*New Application/);
    expect(discordSetup('a-client-secret')).toMatch(/^DISCORD_TOKEN is not a bot token/);
    expect(discordSetup(undefined, 'abc')).toMatch(/^That is not an application id/);
  });
});
