import { expect, it } from 'vitest';
import { gradebook } from '../../src/roster/gradebook.js';
import { type Roster, withoutRow } from '../../src/roster/roster.js';
import { rosterIn, SOURCES, TABLES, textOf } from './samples.js';

const scores = new Map([
  [0, 20 / 3],
  [2, 0],
]);
const item = { title: 'Chip game (2026)', outOf: 10 };
const linesOf = (roster: Roster) =>
  new TextDecoder()
    .decode(gradebook(roster, scores, item).bytes)
    .trimEnd()
    .split('\n');

it('gives Canvas its columns, the points possible, and a blank for an absent student', async () => {
  expect(linesOf(await rosterIn(textOf(TABLES.canvas, ';')))).toEqual([
    'Student,ID,SIS User ID,SIS Login ID,Section,Chip game 2026',
    '    Points Possible,,,,,10',
    '"Exemple, Zoë",501,00123,zexemple,ECON 101,6.67',
    '"O\'Sample, Sam",502,00456,sosample,ECON 101,',
    '"de Prueba, José María",503,00789,jprueba,ECON 101,0',
  ]);
});

it.each([
  ['moodle', 'First name,Last name,ID number,Institution,Department,Email address,Chip game 2026'],
  [
    'blackboard',
    'Last Name,First Name,Username,Student ID,Last Access,Availability,Chip game 2026 [Total Pts: 10 Score]',
  ],
] as const)('heads the file as %s does', async (source, header) => {
  expect(linesOf(await rosterIn(textOf(TABLES[source])))[0]).toBe(header);
});

it.each(SOURCES)('writes a %s gradebook that reads back as the same roster', async (source) => {
  const roster = await rosterIn(textOf(TABLES[source]));
  expect(await rosterIn(gradebook(roster, scores, item).bytes)).toEqual(roster);
});

it('guards a formula and leaves out someone forgotten', async () => {
  const roster = withoutRow(await rosterIn('=SUM(A1) x\nAnn Example\nSample, Bo'), 1);
  expect(linesOf(roster)).toEqual(['Name,Chip game 2026 (out of 10)', "'=SUM(A1) x,6.67", '"Sample, Bo",0']);
});

it('names the file safely and marks it as UTF-8 for Excel', async () => {
  const { fileName, bytes } = gradebook(await rosterIn('Ann Example'), scores, { title: '../Négociation 1', outOf: 1 });
  expect([fileName, ...bytes.subarray(0, 3)]).toEqual(['negociation-1-grades.csv', 0xef, 0xbb, 0xbf]);
});
