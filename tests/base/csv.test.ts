import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toCsv } from '../../src/base/csv.js';

it('writes NA, true, false and negative numbers as R reads them', () => {
  expect(
    toCsv(
      ['a', 'b', 'c'],
      [
        [null, true, false],
        [-4.25, '-4.25', Number.NaN],
        [0, '', 'x'],
      ],
    ),
  ).toBe('a,b,c\nNA,true,false\n-4.25,-4.25,NA\n0,,x\n');
});

it.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', '  =1', '\t1', '\r1', '＝1'])(
  'guards %j in a header and in a row',
  (text) => {
    expect(parse(toCsv([text], [[text]]))).toEqual([[`'${text}`], [`'${text}`]]);
  },
);

it('gives any text back whole, with at most an apostrophe before it', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1é=-,;"\n\r\t ') });
  const property = fc.property(text, (given) => {
    const [, row] = parse(toCsv(['text', 'next'], [[given, 1]]));
    expect([
      [given, '1'],
      [`'${given}`, '1'],
    ]).toContainEqual(row);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
