/** Made-up class lists, in the shapes that each system exports. */
import { strToU8, zipSync } from 'fflate';
import type { Corrections } from '../../src/roster/layout.js';
import { readRoster } from '../../src/roster/read-roster.js';
import { peopleOf } from '../../src/roster/roster.js';

const split = (...lines: string[]) => lines.map((line) => line.split('\t'));

export const TABLES = {
  canvas: split(
    'Student\tID\tSIS User ID\tSIS Login ID\tSection\tQuiz (12345)',
    '\t\t\t\t\tManual Posting',
    '    Points Possible\t\t\t\t\t10.00',
    'Exemple, Zoë\t501\t00123\tzexemple\tECON 101\t7.25',
    "O'Sample, Sam\t502\t00456\tsosample\tECON 101\t",
    'de Prueba, José María\t503\t00789\tjprueba\tECON 101\t9.75',
    'Student, Test\t599\t\t0123456789abcdef0123456789abcdef01234567\tECON 101\t',
  ),
  moodle: split(
    'First name\tLast name\tID number\tInstitution\tDepartment\tEmail address\tQuiz: Week 1 (Real)',
    'Zoë\tExemple\t00123\tExample U\tEconomics\tzoe@example.edu\t7.25',
    "Sam\tO'Sample\t\tExample U\t\tsam@example.edu\t-",
    'José María\tde Prueba\t00789\t\t\tjose@example.edu\t9.75',
  ),
  blackboard: split(
    'Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\tQuiz [Total Pts: 10] |664617',
    'Exemple\tZoë\tzexemple\t00123\t2026-01-05 09:00:00\tYes\t7.25',
    "O'Sample\tSam\tsosample\t00456\t\tYes\t",
    'de Prueba\tJosé María\tjprueba\t00789\t\tYes\t9.75',
    'Host_PreviewUser\tPat\tphost_previewuser\t\t\tYes\t',
  ),
  slack: split(
    'username\temail\tstatus\tbilling-active\thas-2fa\thas-sso\tuserid\tfullname\tdisplayname',
    'zoe\tzoe@example.edu\tAdmin\t1\t0\t0\tU01\tZoë Exemple\tzo',
    'helper\tbot@example.edu\tBot\t0\t0\t0\tU09\tHelper\t',
    "sam\tsam@example.edu\tMember\t1\t0\t0\tU02\t\tSam O'Sample",
    'gone\tgone@example.edu\tDeactivated\t0\t0\t0\tU08\tGone Away\t',
    'jose\tjose@example.edu\tMember\t1\t0\t0\tU03\t\t',
  ),
  table: split(
    'Student email\tMark\tName\tStudent no.',
    'Zoe@Example.edu\t7.25\tZoë Exemple\t00123',
    "sam@example.edu\t\tO'Sample, Sam\t",
    '\t9.75\tJosé María de Prueba\t00789',
  ),
};

const [zoe, sam, jose] = ['Zoë Exemple', "Sam O'Sample", 'José María de Prueba'];
const withIds = [
  [zoe, '00123', null],
  [sam, '00456', null],
  [jose, '00789', null],
];
export const PEOPLE = {
  canvas: withIds,
  moodle: [
    [zoe, '00123', 'zoe@example.edu'],
    [sam, null, 'sam@example.edu'],
    [jose, '00789', 'jose@example.edu'],
  ],
  blackboard: withIds,
  slack: [
    [zoe, 'U01', 'zoe@example.edu'],
    [sam, 'U02', 'sam@example.edu'],
    [null, 'U03', 'jose@example.edu'],
  ],
  table: [
    [zoe, '00123', 'zoe@example.edu'],
    [sam, null, 'sam@example.edu'],
    [jose, '00789', null],
  ],
};
export const SOURCES = Object.keys(TABLES) as (keyof typeof TABLES)[];

export function textOf(rows: string[][], separator = ',', quoteAll = false) {
  const quote = (cell: string) => (quoteAll || cell.includes(separator) ? `"${cell}"` : cell);
  return `${rows.map((row) => row.map(quote).join(separator)).join('\n')}\n`;
}

export function rowsXml(rows: string[][]) {
  const cell = (text: string, place: string) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const cells = (row: string[], at: number) =>
    row.map((text, index) => cell(text, `${'ABCDEFGHIJ'[index]}${at}`)).join('');
  return rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1)}</row>`).join('');
}

/** Each sheet is the XML of its rows. Cell style 1 shows five digits. */
export function workbookOf(...sheets: string[]) {
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (make: (n: number) => string) => sheets.map((_, index) => make(index + 1)).join('');
  const names = each((n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="rId${n}"/>`);
  const links = each(
    (n) => `<Relationship Id="rId${n}" Type="${office}/worksheet" Target="worksheets/sheet${n}.xml"/>`,
  );
  const styles =
    '<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>';
  const parts = [
    ['xl/workbook.xml', `<workbook ${main} xmlns:r="${office}"><sheets>${names}</sheets></workbook>`],
    ['xl/_rels/workbook.xml.rels', `<Relationships>${links}</Relationships>`],
    ['xl/styles.xml', `<styleSheet ${main}>${styles}</styleSheet>`],
    ...sheets.map((rows, index) => [
      `xl/worksheets/sheet${index + 1}.xml`,
      `<worksheet ${main}><sheetData>${rows}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)])), { mtime: '2026-01-05' });
}

export function read(file: string | Uint8Array, name = '', corrections: Corrections = {}) {
  return readRoster({ bytes: typeof file === 'string' ? strToU8(file) : file, name, corrections });
}

export async function rosterIn(file: string | Uint8Array, corrections: Corrections = {}) {
  const reading = await read(file, '', corrections);
  if (reading.kind !== 'roster') throw new Error(reading.message);
  return reading.roster;
}

export async function peopleIn(file: string | Uint8Array, corrections: Corrections = {}) {
  return peopleOf(await rosterIn(file, corrections)).map(({ name, id, email }) => [name, id, email]);
}
