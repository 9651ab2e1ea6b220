import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buttons, notice } from '../../../src/chat/card.js';
import type { Destination } from '../../../src/chat/port.js';
import { failure, outgoing, startRig } from '../../contracts/port-rig.js';
import { createDiscordFake } from '../../fakes/discord/fake.js';

const POST = 'POST /channels/{channel_id}/messages';
const start = (speed = 50) => startRig(createDiscordFake({ speed }));
const inChannel = (channel: string): Destination => ({ kind: 'place', place: { channel } });

describe('sending to Discord', () => {
  it('keeps many channels within the shared limit', async () => {
    const { fake, port } = await start(2);
    await Promise.all(
      Array.from({ length: 150 }, () => port.send(inChannel(fake.addChannel()), outgoing(notice('Hi')))),
    );
    expect(fake.publicMessages()).toHaveLength(150);
    expect(fake.violations).toEqual([]);
  });

  it('lets a prompt pass the tidying', async () => {
    const { fake } = await start(4);
    const port = fake.makePort({ requestsPerSecond: 1 });
    onTestFinished(() => port.stop());
    const send = (words: string, priority) =>
      port.send(inChannel(fake.addChannel()), outgoing(notice(words), priority));
    await Promise.all([...Array.from({ length: 8 }, () => send('Tidy', 'tidy')), send('Prompt', 'prompt')]);
    expect(fake.publicMessages().at(-1).text).toBe('Tidy');
  });

  it('serves other channels while one hangs with a long queue', async () => {
    const { fake, port, post } = await start(1);
    const stuck = fake.addChannel();
    fake.front.stalled.add(stuck);
    let settled = 0;
    for (let index = 0; index < 60; index++)
      void failure(port.send(inChannel(stuck), outgoing(notice('Stuck')))).then(() => settled++);
    await vi.waitUntil(() => fake.calls.has(POST), { timeout: 60_000 });
    await post(notice('Free'));
    expect([fake.publicMessages().length, settled]).toEqual([1, 0]);
  });

  it('paces first DMs, and opens each person’s only once', async () => {
    const { fake, post } = await start(20);
    const people = Array.from({ length: 16 }, (_, index) => fake.addUser(`Player ${index}`));
    await Promise.all([...people, ...people].map(({ id }) => post(notice('Values'), { kind: 'dm', userId: id })));
    expect(people.map((person) => fake.visibleTo(person).length)).toEqual(people.map(() => 2));
    expect(fake.calls.get('POST /users/@me/channels')).toBe(16);
    expect(fake.violations).toEqual([]);
  });

  it('posts once when the answer to a post was lost and the parcel is sent again', async () => {
    const { fake, port, channel } = await start();
    const once = outgoing(notice('Once'));
    fake.front.answerLost.add(POST);
    expect(await failure(port.send(channel, once))).toBe('retry');
    expect(await port.send(channel, once)).toMatchObject({ kind: 'sent' });
    expect(fake.publicMessages()).toHaveLength(1);
  });

  it('says how long Discord asked it to wait', async () => {
    const { fake, port, channel } = await start(1);
    fake.failNext(1, 429);
    await expect(port.send(channel, outgoing(notice('Busy')))).rejects.toMatchObject({
      kind: 'retry',
      retryAfterMs: 1000,
    });
  });

  it('does not keep a queue waiting for minutes, nor ask Discord again meanwhile', async () => {
    const fake = createDiscordFake({ speed: 0.01 });
    await fake.start();
    const port = fake.makePort({ speed: 1 });
    onTestFinished(() => port.stop().then(() => fake.stop()));
    const send = () => failure(port.send(inChannel(fake.channel), outgoing(notice('Queued'))));
    expect((await Promise.all(Array.from({ length: 8 }, send))).slice(4)).toEqual([
      'no failure',
      'retry',
      'retry',
      'retry',
    ]);
    expect([fake.calls.get(POST), fake.violations]).toEqual([5, []]);
  });

  it('classes a card that cannot be made or sent as unknown, and carries on', async () => {
    const { fake, port, channel, post } = await start();
    const render = () => {
      throw new Error('A bug');
    };
    expect(await failure(port.send(channel, { ...outgoing(null), render }))).toBe('unknown');
    expect(await failure(port.send(channel, outgoing({ blocks: [] })))).toBe('unknown');
    await post(notice('Fine'));
    expect(fake.publicMessages()).toMatchObject([{ text: 'Fine' }]);
  });

  it('leaves a message’s files alone when it edits it', async () => {
    const { fake, port, post } = await start();
    const ref = await post({ ...notice('Chart'), files: [{ name: 'a.png', bytes: Uint8Array.of(1), alt: 'Gains' }] });
    await port.edit(ref, outgoing(notice('Final chart')));
    expect(fake.publicMessages()).toMatchObject([{ text: 'Final chart', files: [{ name: 'a.png', alt: 'Gains' }] }]);
  });
});

describe('Discord threads', () => {
  it('refuses the fifty-first at once with the time to wait, and goes on sending', async () => {
    const { fake, port, post } = await start(1);
    const heads = await Promise.all(
      Array.from({ length: 51 }, () => post(notice('Table'), inChannel(fake.addChannel()))),
    );
    const outcomes = await Promise.allSettled(heads.map((head) => port.openThread(head, 'Table')));
    const refusals = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
    expect(refusals).toMatchObject([{ kind: 'retry' }]);
    expect(refusals[0].retryAfterMs).toBeGreaterThan(120_000);
    await post(notice('Still sending'), { kind: 'place', place: await port.openThread(heads[0], 'Table') });
    expect(fake.violations).toEqual([]);
  });

  it('takes its quota from a setting, and has it back once the window has passed', async () => {
    const { fake, port: first, post, connect } = await start(200);
    const heads = [await post(notice('One')), await post(notice('Two'))];
    await first.stop();
    const port = await connect(fake.makePort({ threadsPerFiveMinutes: 1 }));
    expect(await Promise.all(heads.map((head) => failure(port.openThread(head, 'Table'))))).toEqual([
      'no failure',
      'retry',
    ]);
    await vi.waitFor(() => port.openThread(heads[1], 'Table'), { timeout: 60_000 });
  });

  it('finds the same thread after a restart', async () => {
    const { port, post, connect } = await start();
    const head = await post(notice('Table'));
    const place = await port.openThread(head, 'A very long title. '.repeat(10));
    await port.stop();
    expect(await (await connect()).openThread(head, 'Table')).toEqual(place);
  });

  it('reopens an archived thread to post or edit, gives up on a locked one, and knows a deleted one', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const place = await port.openThread(await post(notice('Table')), 'Table');
    fake.archiveThread(place);
    const ref = await post({ blocks: buttons({ id: 'card', label: 'Show my card' }) }, { kind: 'place', place });
    await fake.click(ann, fake.publicMessages()[1], 'card');
    await nextInput();
    fake.archiveThread(place);
    await port.edit(ref, outgoing(notice('Edited')));
    expect(fake.publicMessages()[1].text).toBe('Edited');
    fake.lockThread(place);
    expect(await failure(port.edit(ref, outgoing(notice('Late'))))).toBe('forbidden');
    fake.deleteThread(place);
    expect(await failure(port.send({ kind: 'place', place }, outgoing(notice('Late'))))).toBe('gone');
  });

  it('has none in a DM, in a thread or under a private reply', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const place = await port.openThread(await post(notice('Table')), 'Table');
    await fake.type(ann, '/delegate');
    const refs = [
      await post(notice('DM'), { kind: 'dm', userId: ann.id }),
      await post(notice('In a thread'), { kind: 'place', place }),
      await (await nextInput()).reply(notice('Private')),
    ];
    for (const ref of refs) expect(await failure(port.openThread(ref, 'Table'))).toBe('forbidden');
    expect(fake.violations).toEqual([]);
  });
});
