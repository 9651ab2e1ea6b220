import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readRosterApart } from '../../src/workers/roster-thread.js';
import { read } from './samples.js';

const fileOf = (text: string) => ({ bytes: Buffer.from(text), name: 'class.csv' });
const refusal = (words: string) => ({ kind: 'fault', message: expect.stringContaining(words) });

describe('reading a class list', () => {
  it('refuses a workbook that lists one sheet 2,000 times', async () => {
    expect(await read(readFileSync('tests/roster/files/one-sheet-listed-2000-times.xlsx'))).toMatchObject(
      refusal('damaged'),
    );
  });

  it('ends a job that passes its limit of time or of memory, and no other', { tags: 'slow' }, async () => {
    const wide = fileOf(`Name${',Mark'.repeat(400)}\n${`Ann${',1'.repeat(400)}\n`.repeat(6000)}`);
    const readings = await Promise.all([
      readRosterApart(wide, { ms: 1, heapMb: 256 }),
      readRosterApart(wide, { ms: 600_000, heapMb: 16 }),
      readRosterApart(fileOf('Ann Example')),
    ]);
    expect(readings).toMatchObject([refusal('too long'), refusal('too much memory'), { kind: 'roster' }]);
  });
});
