import { describe, expect, it } from 'vitest';
import { buttons, notice, text } from '../../../src/chat/card.js';
import { failure, outgoing, startRig } from '../../contracts/port-rig.js';
import { FakeSlack } from '../../fakes/slack/fake-slack.js';
import { sized } from '../../size.js';

const card = (words) => ({ blocks: [text(words), ...buttons({ id: 'yes', label: 'Yes' })] });
const dm = (user) => ({ kind: 'dm', userId: user.id }) as const;
const FILES = [{ name: 'games.csv', bytes: Uint8Array.of(1, 2) }];
const start = () => startRig(new FakeSlack({ speed: 50 }));

/** Four posts may go, and none comes back while the test runs. */
async function startScarce(options = {}) {
  const rig = await start();
  await rig.port.stop();
  const port = await rig.connect(rig.fake.makePort({ speed: 0.01, limits: { postsPerMinute: 12 }, ...options }));
  return { ...rig, port };
}

describe('editing on Slack', () => {
  it('uses a click’s response_url five times before chat.update', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const ref = await post(card('0'), dm(ann));
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    await nextInput();
    for (let edit = 1; edit <= 6; edit++) await port.edit(ref, outgoing(card(`${edit}`)));
    expect([fake.calls.get('response_url'), fake.calls.get('chat.update')]).toEqual([5, 1]);
    expect(fake.visibleTo(ann)).toMatchObject([{ text: '6' }]);
    expect(fake.violations).toEqual([]);
  });

  it('falls back from an expired response_url, except for an ephemeral message, which is gone', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const lasting = await post(card('Public'));
    await fake.click(ann, fake.publicMessages()[0], 'yes');
    await (await nextInput()).reply(card('Private'));
    await fake.click(ann, fake.visibleTo(ann)[1], 'yes');
    const { source } = await nextInput();
    expect(source.ref).not.toContain('response_url');
    fake.skip(31 * 60_000);
    await port.edit(lasting, outgoing(notice('Edited')));
    expect(await failure(port.edit(source.ref, outgoing(notice('Edited'))))).toBe('gone');
    expect(fake.visibleTo(ann).map((message) => message.text)).toEqual(['Edited', 'Private']);
  });
});

describe('a response_url that Slack refuses', () => {
  it('gives way to chat.update, but not while Slack may still act on it', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const ref = await post(card('0'), dm(ann));
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    await nextInput();
    fake.failNext(1, 500);
    expect(await failure(port.edit(ref, outgoing(card('1'))))).toBe('retry');
    fake.workspace.grants.clear();
    await port.edit(ref, outgoing(card('2')));
    await port.edit(ref, outgoing(card('3')));
    expect([fake.calls.get('response_url'), fake.calls.get('chat.update')]).toEqual([2, 2]);
  });
});

describe('replying on Slack', () => {
  it('leaves a lasting, editable message in a DM', async () => {
    const { fake, port, ann, nextInput } = await start();
    await fake.type(ann, '/chips status', 'dm');
    const ref = await (await nextInput()).reply(notice('Turn 1'));
    await port.edit(ref, outgoing(notice('Turn 2')));
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Turn 2', direct: true }]);
  });

  it('still answers in a DM after a 429', async () => {
    const { fake, ann, nextInput } = await start();
    await fake.type(ann, '/chips status', 'dm');
    const input = await nextInput();
    fake.failNext(1, 429);
    await input.reply(notice('Turn 1'));
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Turn 1', direct: true }]);
  });

  it('answers in a channel without the bot, and by DM once the response_url is used up', async () => {
    const { fake, ann, nextInput } = await start();
    fake.removeBot(fake.channel);
    await fake.type(ann, '/chips play');
    const input = await nextInput();
    for (let count = 0; count < 6; count++) await input.reply(notice('Invite me'));
    expect(fake.visibleTo(ann).map(({ direct }) => direct)).toEqual([false, false, false, false, false, true]);
  });

  it('sends a reply with files to the DM, and says so', async () => {
    const { fake, ann, ben, nextInput } = await start();
    await fake.type(ann, '/chips class export');
    await (await nextInput()).reply({ ...notice('Export'), files: FILES });
    expect(fake.visibleTo(ann)).toMatchObject([
      { direct: true, text: 'Export' },
      { direct: true, files: FILES },
      { direct: false, text: expect.stringContaining('direct message') },
    ]);
    expect(fake.visibleTo(ben)).toEqual([]);
  });

  it('shares files in a thread, and does not repeat the card when they fail once', async () => {
    const { fake, port, post } = await start();
    const place = await port.openThread(await post(notice('Table')), 'Table');
    const results = outgoing({ ...notice('Results'), files: FILES });
    fake.failNext(1, 500, /upload/);
    expect(await failure(port.send({ kind: 'place', place }, results))).toBe('retry');
    await port.send({ kind: 'place', place }, results);
    expect(fake.publicMessages().slice(1)).toMatchObject([
      { place, text: 'Results' },
      { place, files: FILES },
    ]);
  });
});

describe('spending Slack’s budget', () => {
  it('sends a DM past a backlog on the channel', async () => {
    const { fake, port, ann, channel } = await startScarce();
    for (let count = 0; count < 50; count++) void failure(port.send(channel, outgoing(notice('Lobby'))));
    await port.send(dm(ann), outgoing(notice('Your turn')));
    expect(fake.publicMessages().length).toBeLessThanOrEqual(3);
    expect(fake.visibleTo(ann)).toContainEqual(expect.objectContaining({ text: 'Your turn' }));
  });

  it('keeps half of the workspace’s posts for prompts', async () => {
    const { fake, port, ann, ben } = await startScarce();
    const results = Array.from({ length: 10 }, () => {
      return failure(port.send(dm(fake.addUser('Player C')), outgoing(notice('Result'), 'result')));
    });
    await Promise.all(results.slice(0, 2));
    await Promise.all([ann, ben].map((user) => port.send(dm(user), outgoing(notice('Your turn')))));
    await port.stop();
    expect((await Promise.all(results)).filter((outcome) => outcome === 'retry')).toHaveLength(8);
  });

  it('holds a channel after its 429, and not the DMs', async () => {
    const { fake, port, ann, channel } = await startScarce();
    fake.failNext(1, 429);
    await expect(port.send(channel, outgoing(notice('One')))).rejects.toMatchObject({ retryAfterMs: 100_000 });
    const held = failure(port.send(channel, outgoing(notice('Two'))));
    await port.send(dm(ann), outgoing(notice('Your turn')));
    await port.stop();
    expect([await held, fake.publicMessages()]).toEqual(['retry', []]);
  });

  it('sends DMs through a click when posts are scarce, keeps two uses, and finds those DMs again', async () => {
    const { fake, port, ann, ben, nextInput } = await startScarce();
    const { ref: first } = await port.send(dm(ann), outgoing(card('First')));
    await port.send(dm(ben), outgoing(card('Other')));
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    await nextInput();
    const sent = [];
    for (const words of ['A', 'B', 'C', 'D']) sent.push(await port.send(dm(ann), outgoing(card(words))));
    await port.edit(first, outgoing(notice('Done')));
    expect(Object.fromEntries(fake.calls)).toMatchObject({ 'chat.postMessage': 3, response_url: 4 });
    expect(await failure(port.edit(sent[0].ref, outgoing(card('Not clicked yet'))))).toBe('gone');
    for (const words of ['A2', 'A3']) {
      await fake.click(ann, fake.visibleTo(ann)[1], 'yes');
      expect((await nextInput()).source).toEqual({ ref: sent[0].ref, private: true });
      await port.edit(sent[0].ref, outgoing(card(words)));
    }
    fake.skip(31 * 60_000);
    await port.edit(sent[0].ref, outgoing(notice('A4')));
    expect(fake.visibleTo(ann).map((message) => message.text)).toEqual(['Done', 'A4', 'B', 'C', 'D']);
    expect(fake.visibleTo(ben)).toHaveLength(1);
    expect(fake.violations).toEqual([]);
  });

  it('sends no DM through a click when the overflow is off', async () => {
    const { fake, port, ann, ben, nextInput } = await startScarce({ overflow: 'off' });
    for (const user of [ann, ben]) await port.send(dm(user), outgoing(card('First')));
    await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
    await nextInput();
    await port.send(dm(ann), outgoing(card('Second')));
    expect([fake.calls.get('chat.postMessage'), fake.calls.get('response_url')]).toEqual([3, undefined]);
  });

  it('answers a command in a DM at once, with an ephemeral message, while the workspace has no post to spare', async () => {
    const { fake, port, ann, nextInput } = await startScarce({ overflow: 'off' });
    for (let count = 0; count < 4; count++) await port.send(dm(fake.addUser('Player C')), outgoing(card('Your turn')));
    await fake.type(ann, '/chips advise', 'dm');
    await (await nextInput()).reply(notice('Accept it'));
    expect(Object.fromEntries(fake.calls)).toMatchObject({ 'chat.postMessage': 4, response_url: 1 });
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Accept it', privateTo: ann.id }]);
  });

  it('answers a flood of commands in a DM through their own response_urls', async () => {
    const { fake, ann, nextInput } = await startScarce({ limits: {} });
    for (let count = 0; count < 10; count++) {
      await fake.type(ann, '/chips status', 'dm');
      await (await nextInput()).reply(notice('Here you are'));
    }
    expect(Object.fromEntries(fake.calls)).toMatchObject({ 'chat.postMessage': 3, response_url: 7 });
    expect(fake.visibleTo(ann)).toHaveLength(10);
  });

  it('never sends a DM through a click or command that others could see', async () => {
    const { fake, port, ann, ben, channel, nextInput } = await startScarce();
    await port.send(channel, outgoing(card('Join')));
    await port.send(channel, outgoing(card('Join')));
    await fake.click(ann, fake.publicMessages()[0], 'yes');
    await fake.type(ann, '/chips status', { channel: fake.addChat(ann, ben) });
    await Promise.all([nextInput(), nextInput()]);
    await port.send(dm(ann), outgoing(card('Your red is $0.90')));
    expect(fake.calls.get('response_url')).toBeUndefined();
    expect(fake.visibleTo(ben)).toHaveLength(2);
  });

  const crowd = sized(100, 300);
  it(`breaks no quota while ${crowd} people get a card, click it and get the next`, async () => {
    const { fake, port, nextInput } = await start();
    const people = Array.from({ length: crowd }, (_, index) => fake.addUser(`Player ${index}`));
    await Promise.all(
      people.map(async (person) => {
        await port.send(dm(person), outgoing(card('Turn 1')));
        await fake.click(person, fake.visibleTo(person)[0], 'yes');
        const { source, sender } = await nextInput();
        await port.edit(source.ref, outgoing(notice('Done')));
        await port.send(dm({ id: sender.userId }), outgoing(card('Turn 2')));
      }),
    );
    expect(new Set(people.map((each) => `${fake.visibleTo(each).map(({ text }) => text)}`))).toEqual(
      new Set(['Done,Turn 2']),
    );
    expect(fake.violations).toEqual([]);
  });
});
