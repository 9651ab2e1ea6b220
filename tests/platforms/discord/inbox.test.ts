import { describe, expect, it, vi } from 'vitest';
import { buttons, type Card, notice } from '../../../src/chat/card.js';
import type { Receiver } from '../../../src/chat/input.js';
import { failure, outgoing, startRig } from '../../contracts/port-rig.js';
import { createDiscordFake } from '../../fakes/discord/fake.js';

const CARD: Card = { title: 'Offer', blocks: buttons({ id: 'yes', label: 'Accept' }, { id: 'no', label: 'Decline' }) };
const CALLBACK = 'POST /interactions/{interaction_id}/{interaction_token}/callback';
const BOT_EDIT = 'PATCH /channels/{channel_id}/messages/{message_id}';
const FOLLOW_UP = 'POST /webhooks/{webhook_id}/{webhook_token}';
const PATIENTLY = { timeout: 60_000 };
const start = (speed = 50, receiver: Partial<Receiver> = {}) => startRig(createDiscordFake({ speed }), receiver);

describe('Discord interactions', () => {
  it('passes on a nested command with its options, and who typed it', async () => {
    const { fake, nextInput } = await start();
    const host = fake.addUser('Host', { roles: ['1300000000000000777'] });
    await fake.type(host, '/chips class open');
    expect(await nextInput()).toMatchObject({
      sender: { name: 'Host', roles: ['1300000000000000777'] },
      action: { path: ['chips', 'class', 'open'], options: {} },
    });
    await fake.type(host, '/chips offer 3 red for 2 green', 'dm');
    expect(await nextInput()).toMatchObject({
      sender: { space: null },
      action: { options: { trade: '3 red for 2 green' } },
    });
  });

  it('removes "thinking" if the receiver never replies, and can still reply later', async () => {
    const { fake, ann, nextInput, finishInputs } = await start();
    await fake.type(ann, '/delegate');
    const input = await nextInput();
    expect(fake.placeholders(ann)).toBe(1);
    finishInputs();
    await vi.waitUntil(() => fake.placeholders(ann) === 0, PATIENTLY);
    await input.reply(notice('Later'));
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Later', privateTo: ann.id }]);
  });

  it('keeps a reply that took the place of "thinking", even one that had to be sent twice', async () => {
    const { fake, port, ann, nextInput, finishInputs } = await start();
    await fake.type(ann, '/delegate');
    fake.failNext(1, 500);
    const replying = (await nextInput()).reply(notice('Done'));
    finishInputs();
    await port.edit(await replying, outgoing(notice('Still here')));
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Still here' }]);
  });

  it('lets someone whose DMs are closed play through private replies, within one token’s quota', async () => {
    const { fake, port, post, nextInput } = await start(10);
    const shy = fake.addUser('Shy', { dmsClosed: true });
    expect(await failure(port.send({ kind: 'dm', userId: shy.id }, outgoing(CARD)))).toBe('forbidden');
    await post(CARD);
    await fake.click(shy, fake.publicMessages()[0], 'yes');
    await nextInput();
    const to = { kind: 'reply', userId: shy.id, space: fake.space } as const;
    const refs = await Promise.all(Array.from({ length: 12 }, (_, index) => post(notice(`Card ${index}`), to)));
    await port.edit(refs[11], outgoing(notice('Changed')));
    expect(fake.visibleTo(shy).slice(-2)).toMatchObject([{ text: 'Card 10' }, { text: 'Changed', privateTo: shy.id }]);
    expect(refs.join()).not.toContain('token');
    expect(fake.violations).toEqual([]);
  });

  it('never replies in one server to what a person did in another', async () => {
    const { fake, port, ann, nextInput } = await start();
    await fake.type(ann, '/delegate');
    await nextInput();
    const elsewhere = { kind: 'reply', userId: ann.id, space: fake.addSpace().space } as const;
    expect(await failure(port.send(elsewhere, outgoing(CARD)))).toBe('gone');
  });

  it.each(['a restart', 'a refusal', 'a quarter of an hour'])(
    'loses private replies but not public messages after %s',
    async (cause) => {
      const { fake, port: first, ann, post, nextInput, connect } = await start();
      const lasting = await post(CARD);
      await fake.click(ann, fake.publicMessages()[0], 'yes');
      const ephemeral = await (await nextInput()).reply(CARD);
      let port = first;
      if (cause === 'a restart') port = await first.stop().then(() => connect());
      else if (cause === 'a refusal') fake.interactions.revoke();
      else {
        fake.interactions.age(15 * 60_000);
        vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 15 * 60_000, shouldAdvanceTime: true });
      }
      try {
        expect(await failure(port.edit(ephemeral, outgoing(notice('Late'))))).toBe('gone');
        expect(await failure(port.send({ kind: 'reply', userId: ann.id, space: fake.space }, outgoing(CARD)))).toBe(
          'gone',
        );
        await port.edit(lasting, outgoing(notice('Closed')));
      } finally {
        vi.useRealTimers();
      }
      expect(fake.publicMessages()).toMatchObject([{ text: 'Closed' }]);
      expect(fake.violations).toEqual([]);
    },
  );

  it('edits a clicked message without the bot’s own token, and learns a DM from a click in it', async () => {
    const { fake, port, ann, post, nextInput } = await start();
    const ref = await post(CARD);
    await fake.click(ann, fake.publicMessages()[0], 'yes');
    await nextInput();
    await port.edit(ref, outgoing(notice('Accepted')));
    await fake.type(ann, '/delegate', 'dm');
    await nextInput();
    await post(CARD, { kind: 'dm', userId: ann.id });
    expect(fake.publicMessages()).toMatchObject([{ text: 'Accepted' }]);
    expect([fake.calls.has(BOT_EDIT), fake.calls.has('POST /users/@me/channels')]).toEqual([false, false]);
  });

  it('keeps a move whose acknowledgement hung, ahead of the same person’s next one', async () => {
    const { fake, ann, post, nextInput } = await start();
    await post(CARD);
    const [message] = fake.publicMessages();
    fake.front.stalled.add(CALLBACK);
    const first = fake.click(ann, message, 'yes');
    await vi.waitUntil(() => fake.calls.has(CALLBACK), PATIENTLY);
    fake.front.stalled.clear();
    expect((await fake.click(ann, message, 'no')).ms).not.toBeNull();
    expect([(await nextInput()).action, (await nextInput()).action]).toMatchObject([{ id: 'yes' }, { id: 'no' }]);
    expect((await first).ms).toBeNull();
  });

  it('can still reply when the answer to its acknowledgement was lost', async () => {
    const { fake, ann, nextInput } = await start();
    fake.front.answerLost.add(CALLBACK);
    await fake.type(ann, '/delegate');
    await (await nextInput()).reply(notice('Done'));
    expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Done' }]);
  });

  it('ignores a kind of interaction that it does not know', async () => {
    const { fake, ann, nextInput } = await start();
    void fake.interactions.begin(99, fake.world.people.get(ann.id), fake.world.channels.get(fake.channel), {});
    await fake.type(ann, '/delegate');
    expect((await nextInput()).action).toMatchObject({ path: ['delegate'] });
  });

  it('answers a class that all press a public button at once, using neither the global limit nor follow-ups', async () => {
    const { fake, post, nextInput } = await start(1, { repliesTo: (id) => id === 'yes' });
    await post(CARD);
    const people = Array.from({ length: 40 }, (_, index) => fake.addUser(`Student ${index}`));
    await Promise.all(people.map((person) => fake.click(person, fake.publicMessages()[0], 'yes')));
    await Promise.all(people.map(() => nextInput().then((input) => input.reply(notice(`For ${input.sender.name}`)))));
    expect(people.map((person) => fake.visibleTo(person).slice(1))).toMatchObject(
      people.map(({ name }) => [{ text: `For ${name}` }]),
    );
    expect([fake.calls.get('POST /channels/{channel_id}/messages'), fake.calls.has(FOLLOW_UP)]).toEqual([1, false]);
    expect(fake.violations).toEqual([]);
  });

  it('keeps follow-ups to 30 a minute in a channel, and leaves a third of them to cards that are awaited', async () => {
    const { fake, port, post, nextInput } = await start(1);
    await post(CARD);
    const people = Array.from({ length: 35 }, (_, index) => fake.addUser(`Student ${index}`));
    await Promise.all(people.map((person) => fake.click(person, fake.publicMessages()[0], 'yes')));
    const inputs = await Promise.all(people.map(() => nextInput()));
    const review = { ...outgoing(notice('Review')), priority: 'tidy' } as const;
    for (const { id } of people) port.send({ kind: 'reply', userId: id, space: fake.space }, review).catch(() => {});
    await vi.waitUntil(() => fake.calls.get(FOLLOW_UP) === 20, PATIENTLY);
    const replies = await Promise.all(inputs.slice(0, 12).map((input) => input.reply(notice('Too late.'))));
    // Two are still queued, and their senders are not kept waiting for them.
    expect(replies.filter((ref) => ref === null)).toHaveLength(2);
    await vi.waitUntil(() => fake.calls.get(FOLLOW_UP) >= 30, PATIENTLY);
    expect([fake.calls.get(FOLLOW_UP), fake.violations]).toEqual([30, []]);
  });

  it('is refused by the fake when its setting allows more follow-ups than that', async () => {
    const fake = createDiscordFake();
    const makePort = fake.makePort.bind(fake);
    fake.makePort = () => makePort({ followUpsPerMinute: 100 });
    const { post, nextInput } = await startRig(fake);
    await post(CARD);
    const people = Array.from({ length: 31 }, (_, index) => fake.addUser(`Student ${index}`));
    await Promise.all(people.map((person) => fake.click(person, fake.publicMessages()[0], 'yes')));
    await Promise.allSettled(people.map(() => nextInput().then((input) => input.reply(notice('Hello')))));
    expect(fake.violations).toEqual([expect.stringContaining('rate limited (followUp)')]);
  });
});
