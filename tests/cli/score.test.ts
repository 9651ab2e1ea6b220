import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { UserError } from '../../src/chat/user-error.js';
import { LONGEST_LINE, readJsonLines } from '../../src/cli/json-lines.js';
import { scratchFolder } from '../store/databases.js';
import { chiptable } from './binary.js';

const folder = scratchFolder();
const VALUES = [90, 20, 50].map((red) => ({ green: 50, red }));
const turn = (give: number, get: number, partner: number | null) => ({
  offer: { give: { color: 'green', count: give }, get: { color: 'red', count: get } },
  partner,
});
const game = (...turns: unknown[]) => JSON.stringify({ values: VALUES, turns });

describe('chiptable score', () => {
  it('scores each line', () => {
    const { stdout, status } = chiptable(folder, ['score', '-'], {
      input: `\ufeff${game(turn(3, 4, 1))}\r\n\r\n${game()}`,
    });
    expect([status, stdout]).toEqual([
      0,
      '{"gains":[210,70,0],"optimum":940,"scaledSurplus":0.2978723404255319}\n{"gains":[0,0,0],"optimum":940,"scaledSurplus":0}\n',
    ]);
  });

  it.each([
    [game(turn(11, 1, null)), 'Line 2, turn 1: the proposer offers 11 green but holds 10.'],
    [game(turn(1, 10, 2), turn(1, 1, 2)), 'Line 2, turn 2: seat 2 pays 1 red but holds 0.'],
    [game(turn(1, 1, 0)), 'Line 2, turn 1: the proposer cannot be the partner.'],
    [game({ offer: null, partner: 1 }), 'Line 2, turn 1: a pass cannot have a partner.'],
    [game(...Array(10).fill({ offer: null, partner: null })), 'Line 2, turn 10: a game has only 9 turns.'],
    [game(turn(1, 1, null), turn(0, 1, null)), 'Line 2, turn 2: offer.give.count'],
    [game().replace('90', '95'), 'Line 2: values.0.red: a value must be 10, 20, ... or 100 cents.'],
    ['{', 'Line 2 is not JSON.'],
  ])('refuses impossible game %#, naming its line and turn', (line, message) => {
    const { stderr, status } = chiptable(folder, ['score', '-'], { input: `${game()}\n${line}\n` });
    expect([status, stderr.split('\n').length]).toEqual([1, 2]);
    expect(stderr).toContain(message);
  });

  it('names a file that is missing', () => {
    expect(chiptable(folder, ['score', 'nothing.jsonl'])).toMatchObject({
      status: 1,
      stderr: 'Cannot use nothing.jsonl: there is no such file or folder.\n',
    });
  });
});

describe('JSON lines', () => {
  async function read(chunks: Uint8Array[]) {
    const values = [];
    for await (const { value } of readJsonLines(Readable.from(chunks), z.unknown())) values.push(value);
    return values;
  }

  it('give the same values wherever the bytes are cut, with any line end, in UTF-8 or UTF-16', async () => {
    const property = fc.asyncProperty(
      fc.array(fc.string({ unit: 'grapheme' })),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.boolean(),
      fc.nat(),
      async (values, end, wide, cut) => {
        const bytes = Buffer.from(
          `\ufeff${values.map((each) => JSON.stringify(each)).join(end)}`,
          wide ? 'utf16le' : 'utf8',
        );
        const at = 1 + (cut % bytes.length);
        expect(await read([bytes.subarray(0, at), bytes.subarray(at)])).toEqual(values);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('refuse noise and an endless line with a message, never a crash', async () => {
    const property = fc.asyncProperty(fc.uint8Array({ minLength: 1 }), async (bytes) => {
      await read([bytes]).catch((error) => expect(error).toBeInstanceOf(UserError));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
    await expect(read([Buffer.alloc(LONGEST_LINE + 1, 'x')])).rejects.toThrow('longer than 100000');
  });
});
