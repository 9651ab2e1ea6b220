import { afterEach, describe, expect, it, vi } from 'vitest';
import { bold, buttons, type Card, note, notice, text } from '../../src/chat/card.js';
import type { ChatFake, FakeOptions } from '../fakes/chat-fake.js';
import { FORM, failure, outgoing, startRig } from './port-rig.js';

const choices = ['red', 'green'].map((value) => ({ value, label: value.toUpperCase() }));
const CONTROLS: Card = {
  title: 'Your turn',
  blocks: [
    text('Give ', bold('3 red'), '?'),
    note('Small print'),
    { kind: 'select', id: 'color', placeholder: 'Colour', choices, selected: 'green' },
    ...buttons({ id: 'yes', label: 'Accept', style: 'primary' }, { id: 'form', label: 'Upload' }),
  ],
};
const PATIENTLY = { timeout: 60_000 };

/**
 * What every `ChatPort` promises. No test may leave a violation on the fake.
 * A `remote` platform is a service that can fail, refuse us or go out of reach. The browser's server is our own.
 */
export function portContract(name: string, makeFake: (options: FakeOptions) => ChatFake, { remote = true } = {}) {
  describe(`the ${name} port`, () => {
    let current: ChatFake;
    const start = (speed = 50) => {
      current = makeFake({ speed });
      return startRig(current);
    };
    afterEach(() => expect(current.violations).toEqual([]));

    it('acknowledges a command while the receiver is busy, and answers it privately', async () => {
      const { fake, ann, ben, nextInput } = await start();
      expect((await fake.type(ann, '/chips play bots=2')).ms).not.toBeNull();
      const input = await nextInput();
      expect(input).toMatchObject({ place: { channel: fake.channel }, direct: false, source: null });
      expect(input.sender).toMatchObject({ platform: fake.platform, space: fake.space, userId: ann.id });
      expect([
        { kind: 'command', path: ['chips', 'play'], options: { bots: '2' } },
        { kind: 'typed', text: '/chips play bots=2' },
      ]).toContainEqual(input.action);
      await input.reply(notice('First'));
      await input.reply(notice('Second'));
      expect(fake.visibleTo(ann).map((message) => message.text)).toEqual(['First', 'Second']);
      expect(fake.visibleTo(ben)).toEqual([]);
    });

    it('knows a command typed in a DM', async () => {
      const { fake, ann, nextInput } = await start();
      await fake.type(ann, '/delegate', 'dm');
      expect(await nextInput()).toMatchObject({ direct: true, sender: { userId: ann.id } });
    });

    it('shows a card’s words and controls, and names the clicked message by the ref that sending gave', async () => {
      const { fake, ann, post, nextInput } = await start();
      const ref = await post(CONTROLS);
      const [message] = fake.publicMessages();
      for (const words of ['Your turn', 'Give 3 red?', 'Small print']) expect(message.text).toContain(words);
      expect(message.buttons).toMatchObject([{ id: 'yes', label: 'Accept', style: 'primary' }, { id: 'form' }]);
      expect(message.selects).toEqual([{ id: 'color', placeholder: 'Colour', choices, selected: 'green' }]);
      await fake.click(ann, message, 'yes');
      expect(await nextInput()).toMatchObject({
        action: { kind: 'click', id: 'yes' },
        source: { ref, private: false },
      });
      await fake.select(ann, message, 'color', 'red');
      expect((await nextInput()).action).toEqual({ kind: 'click', id: 'color', value: 'red' });
    });

    it('answers a click on a public message privately, and leaves that message alone', async () => {
      const { fake, ann, ben, post, nextInput } = await start();
      await post(CONTROLS);
      const [message] = fake.publicMessages();
      await fake.click(ann, message, 'yes');
      await (await nextInput()).reply(notice('Your red is $0.90'));
      expect(fake.visibleTo(ann).at(-1)).toMatchObject({ text: 'Your red is $0.90', privateTo: ann.id });
      expect(fake.visibleTo(ben)).toEqual([message]);
    });

    it('keeps a DM private, and edits it before a click, after one and after a restart', async () => {
      const { fake, port, ann, ben, post, nextInput, connect } = await start();
      const ref = await post(notice('Wait'), { kind: 'dm', userId: ann.id });
      await port.edit(ref, outgoing(CONTROLS));
      await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
      expect(await nextInput()).toMatchObject({ direct: true, source: { ref, private: true } });
      expect(await port.edit(ref, outgoing(notice('Accepted')))).toEqual({ kind: 'sent', ref });
      expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Accepted', buttons: [], selects: [], direct: true }]);
      await port.stop();
      await (await connect()).edit(ref, outgoing(notice('Traded')));
      expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Traded', edits: 3 }]);
      expect(fake.visibleTo(ben)).toEqual([]);
    });

    it('edits a private reply once it has been clicked', async () => {
      const { fake, port, ann, nextInput } = await start();
      await fake.type(ann, '/chips play');
      await (await nextInput()).reply(CONTROLS);
      await fake.click(ann, fake.visibleTo(ann)[0], 'yes');
      const { source } = await nextInput();
      expect(source.private).toBe(true);
      await port.edit(source.ref, outgoing(notice('Accepted')));
      expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Accepted', privateTo: ann.id }]);
    });

    it('reaches a person privately after what they last did', async () => {
      const { fake, ann, ben, post, nextInput } = await start();
      await fake.type(ann, '/chips play');
      await nextInput();
      await post(notice('Your values'), { kind: 'reply', userId: ann.id, space: fake.space });
      expect(fake.visibleTo(ann)).toMatchObject([{ text: 'Your values', privateTo: ann.id }]);
      expect(fake.visibleTo(ben)).toEqual([]);
    });

    it('opens a form in place of a click, and passes on its answers and upload', async () => {
      const { fake, ann, ben, post, nextInput } = await start();
      const ref = await post(CONTROLS);
      await fake.click(ann, fake.publicMessages()[0], 'form');
      expect(fake.openForm(ann)).toMatchObject({
        title: FORM.title,
        fields: FORM.fields.map(({ name, label, kind }) => ({ name, label, kind })),
      });
      const answers = { title: 'Week 2', pace: 'slow', cohost: ben.id };
      await fake.submit(ann, { ...answers, list: { name: 'list.csv', bytes: Buffer.from('name\nA') } });
      const { action, source, reply } = await nextInput();
      if (action.kind !== 'submit') throw new Error(`Expected a submission, and got a ${action.kind}.`);
      expect([action.id, action.answers, source.ref]).toEqual(['roster', answers, ref]);
      expect(action.uploads.list).toMatchObject({ name: 'list.csv', size: 6 });
      expect(Buffer.from(await action.uploads.list.read()).toString()).toBe('name\nA');
      await reply(notice('Saved'));
      expect(fake.visibleTo(ann).at(-1)).toMatchObject({ text: 'Saved', privateTo: ann.id });
    });

    it('shows hostile text as it was typed, and notifies only those whom the card lists', async () => {
      const { fake, ann, ben, post } = await start();
      const hostile = `@everyone <!channel> <@${ben.id}> *a* _b_ ~~c~~ \`d\` & [e](https://example.com)`;
      await post({ blocks: [text(hostile, { mention: ann.id }, { mention: ben.id })], pings: [ann.id] });
      const [message] = fake.publicMessages();
      expect(message.text).toContain(hostile);
      expect(message.pinged).toEqual([ann.id]);
    });

    it('sends files privately, with their alt text', async () => {
      const { fake, port, ann, ben } = await start();
      const files = [{ name: 'chart.png', bytes: Uint8Array.of(0, 255, 13, 10), alt: 'Gains by seat' }];
      await port.send({ kind: 'dm', userId: ann.id }, outgoing({ ...notice('Results'), files }));
      const seen = fake.visibleTo(ann).flatMap((message) => message.files);
      expect(seen.map((file) => ({ ...file, bytes: Uint8Array.from(file.bytes) }))).toEqual(files);
      expect(fake.visibleTo(ben)).toEqual([]);
    });

    it('opens one thread under a message, and places clicks in it', async () => {
      const { fake, port, ann, post, nextInput } = await start();
      const head = await post(notice('Table 1'));
      const place = await port.openThread(head, 'Table 1');
      expect(place).toEqual({ channel: fake.channel, thread: expect.any(String) });
      expect(await port.openThread(head, 'Table 1')).toEqual(place);
      const ref = await post(CONTROLS, { kind: 'place', place });
      await fake.click(ann, fake.publicMessages().at(-1), 'yes');
      expect(await nextInput()).toMatchObject({ place, source: { ref } });
    });

    it('sends nothing for a parcel that is no longer wanted', async () => {
      const { fake, port, channel, post } = await start();
      expect(await port.send(channel, outgoing(null))).toEqual({ kind: 'dropped' });
      expect(await port.edit(await post(notice('Kept')), outgoing(null))).toEqual({ kind: 'dropped' });
      expect(fake.publicMessages()).toMatchObject([{ text: 'Kept', edits: 0 }]);
    });

    it('keeps a burst within the quota, prompts first, and renders each card only when its slot comes', async () => {
      const { fake, port, channel } = await start(20);
      const render = () => notice(`After ${fake.publicMessages().length}`);
      const burst = Array.from({ length: 16 }, () => port.send(channel, { ...outgoing(null, 'tidy'), render }));
      await Promise.all([...burst, port.send(channel, outgoing(notice('Prompt')))]);
      const texts = fake.publicMessages().map((message) => message.text);
      expect(texts).toHaveLength(17);
      expect(texts.slice(0, 12)).toContain('Prompt');
      expect(texts.at(-1)).not.toBe('After 0');
    });

    it('fails whatever still waits as retry when it stops', async () => {
      const { port, channel } = await start(1);
      const outcomes = Array.from({ length: 20 }, () => failure(port.send(channel, outgoing(notice('Queued')))));
      await port.stop();
      expect((await Promise.all(outcomes)).at(-1)).toBe('retry');
      expect(await failure(port.send(channel, outgoing(notice('Late'))))).toBe('retry');
      expect(port.isOnline()).toBe(false);
    });

    if (!remote) return;

    it.each([429, 500, 'hang'] as const)('fails as retry or recovers after a %s, and sends once', async (fault) => {
      const { fake, port, channel } = await start();
      const once = outgoing(notice('Once'));
      fake.failNext(1, fault);
      const outcome = await failure(port.send(channel, once));
      expect(['retry', 'no failure']).toContain(outcome);
      if (outcome === 'retry') await vi.waitFor(() => port.send(channel, once), PATIENTLY);
      expect(fake.publicMessages()).toMatchObject([{ text: 'Once' }]);
    });

    it('tells what is gone from what is forbidden', async () => {
      const { fake, port, channel, post } = await start();
      const deleted = await post(notice('Deleted'));
      fake.deleteMessage(fake.publicMessages()[0]);
      expect(await failure(port.edit(deleted, outgoing(notice('Late'))))).toBe('gone');
      const place = await port.openThread(await post(notice('Table')), 'Table');
      fake.lockThread(place);
      expect(await failure(port.send({ kind: 'place', place }, outgoing(notice('Late'))))).toBe('forbidden');
      fake.removeBot(fake.channel);
      expect(await failure(port.send(channel, outgoing(notice('Late'))))).toBe('forbidden');
    });

    it('is offline while its socket is down, and then hears people again', async () => {
      const { fake, port, ann, nextInput } = await start();
      expect(port.isOnline()).toBe(true);
      fake.dropSocket();
      await vi.waitUntil(() => !port.isOnline(), { ...PATIENTLY, interval: 1 });
      await vi.waitUntil(() => port.isOnline() && fake.isConnected(), PATIENTLY);
      await fake.type(ann, '/delegate');
      expect((await nextInput()).sender.userId).toBe(ann.id);
    });
  });
}
