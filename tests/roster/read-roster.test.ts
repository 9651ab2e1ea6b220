import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { MOST_PEOPLE, MOST_ROSTER_BYTES, rosterSchema } from '../../src/roster/roster.js';
import { MOST_UNPACKED_BYTES } from '../../src/roster/workbook.js';
import { PEOPLE, peopleIn, read, rosterIn, rowsXml, SOURCES, TABLES, textOf, workbookOf } from './samples.js';

const fault = (words: string, line: number | null = null) => ({
  kind: 'fault',
  line,
  message: expect.stringContaining(words),
});

describe.each(SOURCES)('a %s file', (source) => {
  it('gives its people, as plain JSON with no other grades', async () => {
    const roster = await rosterIn(textOf(TABLES[source]));
    expect(roster.source).toBe(source);
    expect(await peopleIn(textOf(TABLES[source]))).toEqual(PEOPLE[source]);
    expect(rosterSchema.parse(JSON.parse(JSON.stringify(roster)))).toEqual(roster);
    expect(JSON.stringify(roster)).not.toMatch(/7\.25|Quiz|Mark/);
  });

  it('gives the same people as a workbook', async () => {
    expect(await peopleIn(workbookOf(rowsXml([['Spring roster'], [], ...TABLES[source]])))).toEqual(PEOPLE[source]);
  });

  it('gives the same people when Excel has put each line in one cell', async () => {
    const lines = textOf(TABLES[source]).trimEnd().split('\n');
    expect(await peopleIn(lines.map((line) => `"${line.replaceAll('"', '""')}"`).join('\n'))).toEqual(PEOPLE[source]);
  });
});

describe('a table', () => {
  it.each([
    ['Vorname;Nachname;E-Mail-Adresse\nAnn;Example;ann@example.edu', ['Ann Example', null, 'ann@example.edu']],
    ['Nom;Prénom\nExample;Ann', ['Ann Example', null, null]],
    ['Name,Surname\nAnn,Example', ['Ann Example', null, null]],
    ['First name,Name\nAnn,Ann Example', ['Ann Example', null, null]],
    ['Name,Parent email\nAnn Example,parent@example.org', ['Ann Example', null, null]],
    ['Name,ID\nAnn Example,="007"\nTotal: 1', ['Ann Example', '007', null]],
    ['| Name | Email |\n|---|---|\n| Ann Example | N/A |', ['Ann Example', null, null]],
    ['Name,Email\nAnn Example,\nName,Email', ['Ann Example', null, null]],
    ['Name,ID,Email\nAnn Example,007,\nANN EXAMPLE,7,ann@example.edu', ['Ann Example', '007', 'ann@example.edu']],
    ['Course 12\nStudent,Section\nAnn Example,A', ['Ann Example', null, null]],
    ['Ann Example,Student\nAnn Example,Student', ['Ann Example', null, null]],
    ['Ann Example,ann@example.edu,95', ['Ann Example', null, 'ann@example.edu']],
    ...['"650,000,001"', '650 000 001', '650000001.0', '6.50000001E+08', '６５００００００１'].map(
      (id) => [`Name,UIN\nAnn Example,${id}`, ['Ann Example', '650000001', null]] as const,
    ),
    ['Student ID\n007', [null, '007', null]],
  ])('reads %j', async (text, person) => {
    expect(await peopleIn(text)).toEqual([person]);
  });

  it('keeps two students who share a name', async () => {
    expect(await peopleIn('Name,ID\nSam Sample,1\nSam Sample,2')).toHaveLength(2);
  });

  it('says which lines it left out', async () => {
    const reading = await read('Negotiation\nName,ID,Mark\nAnn Example,1,\n,,5\nAnn Example,1,');
    const notes = [
      'Skipped above the headings: line 1.',
      'Skipped with no name, ID or email: line 4.',
      'Skipped as a repeat: line 5.',
    ];
    expect(reading).toMatchObject({ notes });
  });
});

describe('a plain list', () => {
  const names = [
    ['Ann Example', null, null],
    ['Bo Sample', null, null],
    ['Cy Test', null, null],
  ];
  it.each([
    'Ann Example\nBo Sample\nCy Test',
    'Example, Ann\nSample, Bo\n"Test, Cy"',
    'Name\nExample, Ann\nBo Sample\nCy Test',
    'ECON 101\nClass list\n\n1. Ann Example\n2) Bo  Sample \n• Cy Test\nann example',
    'Ann Example, Bo Sample, and Cy Test',
    'Example, Ann; Sample, Bo; Test, Cy',
  ])('reads the names in %j', async (text) => {
    expect(await peopleIn(text)).toEqual(names);
  });

  it.each([
    'Ann Example <ann@example.edu>\nBo Sample (BO@example.edu)',
    'Negotiation Skills\nAnn Example,ann@example.edu\nBo Sample,bo@example.edu',
    '```\nAnn Example <mailto:ann@example.edu|ann@example.edu>\nBo Sample bo@example.edu```',
    'To: "Example, Ann" <ann@example.edu>, Bo Sample <bo@example.edu>',
    'Example, Ann <ann@example.edu>; Sample, Bo <bo@example.edu>;',
    'ann@example.edu\tAnn Example\nbo@example.edu\tBo Sample',
    'Name    Email\nAnn Example    ann@example.edu\nBo Sample - bo@example.edu',
    'Ann Example,ann@example.edu\nSample, Bo, bo@example.edu',
  ])('reads the names and emails in %j', async (text) => {
    expect(await peopleIn(text)).toEqual([
      ['Ann Example', null, 'ann@example.edu'],
      ['Bo Sample', null, 'bo@example.edu'],
    ]);
  });

  it.each([',', ', ', '; ', ' ', '\n', ',\n'])('reads emails with %j between them', async (separator) => {
    const emails = ['ann@example.edu', "bo.o'sample+x@mail.example.edu"];
    expect(await peopleIn(emails.join(separator))).toEqual(emails.map((email) => [null, null, email]));
  });

  it.each([
    ['Example, Ann, Jr.', ['Ann Example Jr.', null, null]],
    ['Ann Example, Jr.', ['Ann Example Jr.', null, null]],
    ['00123 Ann Example', ['Ann Example', '00123', null]],
    ['Sam O’Sample', ["Sam O'Sample", null, null]],
    ['Sid', ['Sid', null, null]],
    ['Player 12', ['Player 12', null, null]],
    ['Name\nde Prueba, José María', ['José María de Prueba', null, null]],
  ])('reads %j as one person', async (text, person) => {
    expect(await peopleIn(text)).toEqual([person]);
  });

  it('keeps a first person whose email cell is blank', async () => {
    expect(await peopleIn('Ann Example,\nBo Sample,bo@example.edu\nCy Test,cy@example.edu')).toHaveLength(3);
  });

  it('points out a first line that might be a title', async () => {
    expect(await read('Negotiation Skills\n\nAnn Example\nBo Sample')).toMatchObject({
      notes: [expect.stringContaining('If it is a title')],
    });
  });
});

describe('a file that is unclear or broken', () => {
  it.each([
    ['Ann Example, Bo Sample', 'one name or two', 1],
    ['Ann Example,ann@example.edu,ann@example.org', 'whose each email', 1],
    ['ann@example.edu\nbo@example', 'not a whole email', 2],
    ['Name,Email\n\nExample, Ann,ann@example.edu', 'more cells', 3],
    ['Name,Email\nAnn Example,ann at example', 'not one email', 2],
    ['Name,Email\nAnn Example,\n"Bo Sample,bo@example.edu\nCy Test,', 'never closed', 3],
    ['Name,ID\nAnn Example,1\nBo Sample,1', 'also on line 2', 3],
    ['Name,ID\nAnn Example,1.23457E+11', 'rounded the ID', 2],
    ['Ann Example,ann@example.edu\nName,Email\nZed Test,zed@example.edu', 'come after some', 2],
    ['Name,Email\nAnn Example\tann@example.edu', 'different separator', 2],
    ['Name,Email\nAnn Example;ann@example.edu', 'different separator', 2],
    ['Name\nJos\ufffd Prueba', 'wrong encoding', 2],
    ['Name,Email\n', 'nobody', null],
    ['', 'nobody', null],
    ['%PDF-1.7', 'PDF', null],
    ['<html><table>', 'web page', null],
    [`${'Ann Example\n'.repeat(20)}Bo\u001b Sample`, 'control character', 21],
    ['Ann Example\n"Bo\nSample"', 'quotation mark', 2],
  ])('refuses %j', async (text, words, line) => {
    expect(await read(text)).toEqual(fault(words, line));
  });

  it('names a kind of file that it cannot read', async () => {
    expect(await read('Ann', 'Class.DOCX')).toEqual(fault('.docx'));
    expect(await read(Uint8Array.of(1, 2, 3))).toMatchObject({ message: expect.stringContaining('not a text file') });
    expect(await read(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), 'class.xls')).toEqual(fault('old Excel'));
    expect(await read(zipSync({ 'class.csv': Uint8Array.of(65) }))).toEqual(fault('not an .xlsx'));
    expect(await read(workbookOf(rowsXml(TABLES.moodle)).subarray(0, 700))).toEqual(fault('damaged'));
  });
});

describe('a workbook', () => {
  it('shows a numeric id as Excel does', async () => {
    const numbers =
      '<row r="2"><c r="A2" s="1"><v>123</v></c></row><row r="3"><c r="A3"><v>1.23456789012E+11</v></c></row>';
    const styledOnly = '<row r="1048576"><c r="Z1048576" s="1"/></row>';
    expect(await peopleIn(workbookOf(rowsXml([['ID']]) + numbers + styledOnly))).toEqual([
      [null, '00123', null],
      [null, '123456789012', null],
    ]);
  });

  it('finds the list behind a page of notes', async () => {
    expect(await peopleIn(workbookOf(rowsXml([['Bring a laptop']]), rowsXml(TABLES.moodle)))).toEqual(PEOPLE.moodle);
  });
});

describe('limits', () => {
  const emails = (count: number) => Array.from({ length: count }, (_, index) => `p${index}@example.edu`).join('\n');

  it('takes the most people allowed, and no more', async () => {
    expect(await peopleIn(emails(MOST_PEOPLE))).toHaveLength(MOST_PEOPLE);
    expect(await read(emails(MOST_PEOPLE + 1))).toEqual(fault(`over ${MOST_PEOPLE} people`));
  });

  it('refuses a row with thousands of cells, and a workbook whose tags never close', async () => {
    expect(await read(`Name,ID\nAnn${','.repeat(5000)}1`)).toEqual(fault('too many columns', 2));
    expect(await read(workbookOf('<c '.repeat(1000)))).toEqual(fault('damaged'));
  });

  it('refuses a file over the size limit', async () => {
    expect(await read(new Uint8Array(MOST_ROSTER_BYTES + 1))).toEqual(fault('over 5 MB'));
  });

  it('refuses a workbook that unpacks past the limit, whatever size it declares', async () => {
    const bomb = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(MOST_UNPACKED_BYTES + 1) }, { level: 1 }));
    const declaredSizeAt = 22;
    bomb.writeUInt32LE(100, declaredSizeAt);
    expect(await read(bomb)).toEqual(fault('too large once unpacked'));
  });

  it('refuses a workbook whose one cell is in the far corner', async () => {
    expect(await read(workbookOf('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))).toEqual(fault('too large'));
  });
});
