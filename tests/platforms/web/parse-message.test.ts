import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { networkOf, originsOf } from '../../../src/platforms/web/address.js';
import { parseMessage } from '../../../src/platforms/web/parse-message.js';
import { formatRef, parseRef } from '../../../src/platforms/web/ref.js';

const RUNS = { seed: 13, numRuns: 300 };
const nonce = fc.stringMatching(/^[a-z0-9]{1,20}$/);
const id = fc.string({ minLength: 1, maxLength: 100 });
const ref = fc.option(fc.string({ maxLength: 200 }));
const words = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 30 }).filter((text) => text.trim() !== '');
const answers = fc.dictionary(fc.stringMatching(/^[a-z]{1,10}$/), words, { maxKeys: 5, noNullPrototype: true });
const valid = fc.oneof(
  fc.record({ type: fc.constant('click'), nonce, ref, id }),
  fc.record({ type: fc.constant('submit'), nonce, ref, id, answers }),
  fc.record({ type: fc.constant('typed'), nonce, text: words, direct: fc.boolean() }),
  fc.record({ type: fc.constant('command'), nonce, path: fc.constant(['chips', 'play']), options: answers }),
);

describe('the socket’s parser', () => {
  it('reads whatever the page can send, unchanged', () => {
    fc.assert(
      fc.property(valid, (message) => void expect(parseMessage(JSON.stringify(message))).toEqual(message)),
      RUNS,
    );
  });

  it('refuses other text and other JSON without throwing', () => {
    const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.constant('['.repeat(16_000)));
    fc.assert(
      fc.property(junk, (text) => parseMessage(text) === null),
      RUNS,
    );
  });

  it('refuses a message that is cut short, lacks a field, has one of another type, or names its own sender', () => {
    fc.assert(
      fc.property(valid, fc.nat(), fc.oneof(fc.integer(), fc.constant([[1]])), (message, at, other) => {
        const [text, keys] = [JSON.stringify(message), Object.keys(message)];
        const key = keys[at % keys.length];
        const spoilt = [
          { ...message, [key]: undefined },
          { ...message, [key]: other },
          { ...message, userId: 'u1' },
        ];
        for (const each of [text.slice(0, at % text.length), ...spoilt.map((one) => JSON.stringify(one))])
          expect(parseMessage(each)).toBeNull();
      }),
      RUNS,
    );
  });

  it('leaves out an empty answer, and takes no answer named __proto__', () => {
    const submit = (given: string) =>
      parseMessage(`{"type":"submit","nonce":"n","ref":null,"id":"f","answers":${given}}`);
    expect(submit('{"a":" ","b":"x"}')).toHaveProperty('answers', { b: 'x' });
    expect(JSON.stringify(submit('{"__proto__":"x"}'))).not.toContain('proto');
  });

  it('reads a ref only in the form that it writes', () => {
    const near = fc.stringMatching(/^(dm|reply|place|x):[\w/.]{0,4}:[1-9a]{0,3}(:[1-9a]{0,3})?$/);
    fc.assert(
      fc.property(near, (text) => parseRef(text) === null || formatRef(parseRef(text)) === text),
      RUNS,
    );
  });
});

describe('addresses', () => {
  it('put the public origin first, and always allow this machine’s own', () => {
    expect(originsOf({ host: '127.0.0.1', port: 80, url: 'https://Chips.example.org/' })).toEqual(
      expect.arrayContaining(['https://chips.example.org', 'http://127.0.0.1', 'http://localhost']),
    );
    expect(originsOf({ host: '::1', port: 3210 })[0]).toBe('http://[::1]:3210');
  });

  it('count one IPv6 subscriber’s guesses together', () => {
    expect(networkOf('2001:db8::1')).toBe(networkOf('2001:db8:0:0:ffff::2'));
    expect(networkOf('2001:db8:0:1::1')).not.toBe(networkOf('2001:db8::1'));
    expect(networkOf('::ffff:192.0.2.1')).not.toBe(networkOf('::ffff:192.0.2.2'));
  });
});
