import { readdirSync, readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { filled, LAYOUTS } from './layouts.js';
import { peopleIn, read, rosterIn, rowsXml, TABLES, workbookOf } from './samples.js';

const FILES = 'tests/roster/files';
const brief = (people: (string | null)[][]) => people.map((person) => person.join('|'));

describe('a class list is read by what it holds', () => {
  it.each(readdirSync(FILES).filter((name) => /\.(csv|txt)$/.test(name)))('in %s', async (name) => {
    const expected = readFileSync(`${FILES}/${name.replace(/\w+$/, 'expected.jsonl')}`, 'utf8')
      .trim()
      .split('\n');
    expect(await peopleIn(readFileSync(`${FILES}/${name}`))).toEqual(
      expected.map((line) => Object.values(JSON.parse(line))),
    );
  });

  it.each(LAYOUTS)('from $name', async ({ text, want }) => {
    expect(brief(await peopleIn(text))).toEqual(want);
    expect(brief(await peopleIn(`${text}\n`.replaceAll('\n', '\r\n\r\n')))).toEqual(want);
  });

  it('keeps every identity column for the gradebook, and no other', async () => {
    const columnsOf = async (name: string) => (await rosterIn(readFileSync(`${FILES}/${name}.csv`))).columns.join();
    expect(await columnsOf('artemis')).toBe('login,registrationNumber,email,firstname,lastname');
    expect(await columnsOf('github-classroom')).toBe('identifier,github_username,github_id,name');
    expect(await columnsOf('ms-forms-twice')).toBe('Email,Name');
  });

  it('says what each column was taken for, the encoding and what was left out', async () => {
    const reading = await read(readFileSync(`${FILES}/google-classroom.csv`));
    expect(reading).toMatchObject({
      layout: {
        encoding: 'UTF-8',
        header: 1,
        columns: ['last', 'first', 'email', null, null, null].map((role) => ({ role })),
      },
      notes: ['Skipped as not a person in the class: lines 2, 3.'],
    });
  });
});

describe('where a list is ambiguous, the host is asked, and their answer settles it', () => {
  it.each([
    ['$L,$F', 'name', { columns: { first: '2', last: '1' } }, 'Mara Quill||'],
    ['Cyfenw,Enw,Rhif\n$L,$F,$I', 'name', { columns: { first: 'enw' } }, 'Mara Quill|0731001|'],
    ['de la $L,$F,$I', 'name', { columns: { first: '2', last: '1' } }, 'Mara de la Quill|0731001|'],
    ['$F $L,$I,9900$N', 'id', { columns: { id: '2' } }, 'Mara Quill|0731001|'],
    [
      'Name,Email,Email\n$F $L,a$N@example.edu,b$N@example.org',
      'email',
      { columns: { email: '3' } },
      'Mara Quill||b1@example.org',
    ],
    ['Name,Room\nPat Host,1\nLee Host,2\n\nStudent,Nickname\n$F $L,$U', 'header', { header: 5 }, 'Mara Quill||'],
  ])('as in %j', async (template, about, corrections, first) => {
    expect(await read(filled(template))).toMatchObject({ kind: 'question', about });
    const people = brief(await peopleIn(filled(template), corrections));
    expect([people.length, people[0]]).toEqual([3, first]);
  });

  it('as between two sheets', async () => {
    const workbook = workbookOf(
      rowsXml([
        ['Name', 'ID'],
        ['Pat Host', '9001'],
        ['Lee Host', '9002'],
      ]),
      rowsXml(TABLES.moodle),
    );
    expect(await read(workbook)).toMatchObject({
      kind: 'question',
      about: 'sheet',
      layout: { sheets: ['Sheet1', 'Sheet2'] },
    });
    expect(await peopleIn(workbook, { sheet: 'Sheet1' })).toHaveLength(2);
    expect(await peopleIn(workbook, { sheet: '2' })).toHaveLength(3);
  });
});

describe('a host can overrule', () => {
  it('a column', async () => {
    const text = 'Name,Student ID,Username\nMara Quill,0731001,mquill';
    expect(brief(await peopleIn(text, { columns: { id: 'username' } }))).toEqual(['Mara Quill|mquill|']);
    expect(brief(await peopleIn(text, { columns: { id: 'none' } }))).toEqual(['Mara Quill||']);
    expect(await read(text, '', { columns: { id: 'SID' } })).toMatchObject({
      message: expect.stringContaining('no column "SID"'),
    });
  });

  it('a first person who was taken for a heading', async () => {
    expect(await peopleIn(filled('Sukarno\n$F $L'), { header: 0 })).toHaveLength(4);
  });

  it('the encoding', async () => {
    const bytes = iconv.encode('Jānis Bērziņš', 'windows-1257');
    expect(brief(await peopleIn(bytes, { encoding: 'windows-1257' }))).toEqual(['Jānis Bērziņš||']);
    expect(await read(bytes, '', { encoding: 'latvian' })).toMatchObject({ kind: 'fault' });
  });
});
