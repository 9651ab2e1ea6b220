import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { rosterSchema } from '../../src/roster/roster.js';
import { sized } from '../size.js';
import { PEOPLE, peopleIn, read, rowsXml, SOURCES, TABLES, textOf, workbookOf } from './samples.js';

const saving = fc.record({
  source: fc.constantFrom(...SOURCES),
  separator: fc.constantFrom(',', ';', '\t', '|'),
  encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'windows-1252'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  letterCase: fc.constantFrom('toString', 'toUpperCase', 'toLowerCase'),
  title: fc.constantFrom([], [['Students']], [['Negotiation, spring'], ['Course:', 'ECON 101'], []]),
  blankAt: fc.nat(6),
  mark: fc.boolean(),
  sepLine: fc.boolean(),
  quoteAll: fc.boolean(),
  spaces: fc.boolean(),
  repeat: fc.boolean(),
  reversed: fc.boolean(),
});

it('finds the same people however an export was saved', async () => {
  const property = fc.asyncProperty(saving, async (how) => {
    const [header = [], ...body] = TABLES[how.source];
    const rows = [header.map((cell) => cell[how.letterCase]()), ...body, ...(how.repeat ? body.slice(-3) : [])]
      .map((row) => (how.reversed ? row.toReversed() : row))
      .map((row) => row.map((cell) => (how.spaces ? ` ${cell}\u00a0` : cell)))
      .toSpliced(
        how.blankAt,
        0,
        header.map(() => ''),
      );
    const text =
      (how.sepLine ? `sep=${how.separator}\n` : '') + textOf([...how.title, ...rows], how.separator, how.quoteAll);
    // With no mark, the detector can take a file full of no-break spaces for the other byte order.
    const addBOM = how.mark || how.spaces || how.encoding === 'utf-32le';
    expect(await peopleIn(iconv.encode(text.replaceAll('\n', how.lineEnd), how.encoding, { addBOM }))).toEqual(
      PEOPLE[how.source],
    );
  });
  await fc.assert(property, { seed: 4, numRuns: sized(100, 400) });
});

async function expectRosterOrMessage(file: string | Uint8Array) {
  const reading = await read(file);
  if (reading.kind !== 'roster') {
    expect(reading.message).toMatch(/^.{20,400}[.?]$/);
    return;
  }
  const { columns, people } = rosterSchema.parse(reading.roster);
  expect(people.length).toBeGreaterThan(0);
  for (const person of people) {
    expect(person?.cells).toHaveLength(columns.length);
    expect(person?.name || person?.id || person?.email).toBeTruthy();
  }
}

it('answers any jumble of list-like text with a roster or a message', async () => {
  const pieces = [
    'Name',
    'Email',
    'ID',
    'Last name',
    'Ann',
    'Bo Sample',
    'a@example.edu',
    '007',
    'Jr.',
    'sep=',
    ...',,;\t|:"\n\n\r <>@=',
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' });
  await fc.assert(fc.asyncProperty(text, expectRosterOrMessage), { seed: 4, numRuns: sized(400, 1500) });
});

it('answers a damaged file with a roster or a message', async () => {
  const files = SOURCES.flatMap((source) => [Buffer.from(textOf(TABLES[source])), workbookOf(rowsXml(TABLES[source]))]);
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(...files), damage, fc.nat(40), (file, changes, cut) => {
    const bytes = Uint8Array.from(file.subarray(0, file.length - cut));
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return expectRosterOrMessage(bytes);
  });
  await fc.assert(property, { seed: 4, numRuns: sized(100, 400) });
});
