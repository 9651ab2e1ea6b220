import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { distinctTitle, gradebook } from '../../src/roster/gradebook.js';
import { type Roster, withoutRow } from '../../src/roster/roster.js';
import { filled } from './layouts.js';
import { rosterIn, SOURCES, TABLES, textOf } from './samples.js';

const scores = new Map([
  [0, 20 / 3],
  [2, 0],
]);
const column = (title = 'Chip game (2026)', outOf = 10) => ({ title, outOf, scores });
/** A byte order mark stays in the first line. */
const linesOf = (roster: Roster, ...columns: ReturnType<typeof column>[]) =>
  Buffer.from(gradebook(roster, columns.length > 0 ? columns : [column()], 'game').bytes)
    .toString()
    .trimEnd()
    .split('\n');
const canvas = await rosterIn(textOf(TABLES.canvas, ';'));

describe('a gradebook for Canvas', () => {
  it('has no byte order mark, the points possible, and a blank for an absent student', () => {
    expect(linesOf(canvas)).toEqual([
      'Student,ID,SIS User ID,SIS Login ID,Section,Chip game 2026',
      '    Points Possible,,,,,10',
      '"Exemple, Zoë",501,00123,zexemple,ECON 101,6.67',
      '"O\'Sample, Sam",502,00456,sosample,ECON 101,',
      '"de Prueba, José María",503,00789,jprueba,ECON 101,0',
    ]);
  });

  it('has the columns that its importer looks for by position, however the host moved them', async () => {
    const moved = await rosterIn('sis user id,FirstName,LastName,id\n00123,Zoë,Exemple,501');
    expect(linesOf(moved).toSpliced(1, 1)).toEqual([
      'Student,ID,SIS User ID,SIS Login ID,Section,Chip game 2026',
      'Zoë Exemple,501,00123,,,6.67',
    ]);
  });

  it('takes several columns, and gives none a title that Canvas would drop or confuse', () => {
    const [headings, points] = linesOf(canvas, column('Final Score'), column('Final Score', 5), column('Section', 1));
    expect(headings).toMatch(/,Section,Final score,Final score 2,Section 2$/);
    expect(points).toMatch(/,10,5,1$/);
  });

  it('gives two classes of one title, on one day, different columns', () => {
    const titles = ['c_abcd1234', 'c_abcd9876'].map((id) => distinctTitle('Lesson', Date.UTC(2026, 9, 2), id));
    expect(titles).toEqual(['Lesson 2026-10-02 1234', 'Lesson 2026-10-02 9876']);
  });
});

it('gives Moodle scores out of 100, and a dash for an absent student', async () => {
  const lines = linesOf(await rosterIn(textOf(TABLES.moodle)));
  expect(lines.map((line) => line.split(',').at(-1))).toEqual(['Chip game 2026 (out of 100)', '66.67', '-', '0']);
});

it('gives Blackboard its usernames and a new column, in quotation marks', async () => {
  expect(linesOf(await rosterIn(textOf(TABLES.blackboard)))[0]).toBe(
    '\ufeff"Last Name","First Name","Username","Student ID","Last Access","Availability","Chip game 2026 [Total Pts: 10 Score]"',
  );
});

it('gives Brightspace its keys first, a points grade and the end of each line', async () => {
  expect(linesOf(await rosterIn(readFileSync('tests/roster/files/d2l.csv'))).slice(0, 3)).toEqual([
    'OrgDefinedId,Username,Last Name,First Name,Email,Chip game 2026 Points Grade,End-of-Line Indicator',
    '#00731001,#mquill,Quill,Mara,mara.quill@example.edu,6.67,#',
    '#00731002,#tfenwick,Fenwick,Tobin,tobin.fenwick@example.edu,,#',
  ]);
});

it('gives Sakai the id and the name first, and points in brackets after a title that is no remark', async () => {
  const roster = await rosterIn(filled('Student ID,Name,Student Number,Essay [10]\n$U,"$L, $F",$I,8'));
  expect(linesOf(roster, column('#1 [chips]')).slice(0, 2)).toEqual([
    'Student ID,Name,# Student Number,1 chips [10]',
    'mquill,"Quill, Mara",0731001,6.67',
  ]);
});

it.each(SOURCES)('writes a %s gradebook that reads back as the same roster', async (source) => {
  const roster = await rosterIn(textOf(TABLES[source]));
  expect(await rosterIn(gradebook(roster, [column()], 'game').bytes)).toEqual(roster);
});

it('guards a formula, leaves out someone forgotten, and marks the file as UTF-8 for Excel', async () => {
  const roster = withoutRow(await rosterIn('=SUM(A1) x\nAnn Example\nSample, Bo'), 1);
  expect(linesOf(roster)).toEqual(['\ufeffName,Chip game 2026 (out of 10)', "'=SUM(A1) x,6.67", '"Sample, Bo",0']);
});

it('names the file safely', () => {
  expect(gradebook(canvas, [column()], '../Négociation 1').fileName).toBe('negociation-1-grades.csv');
});
