import { createReadStream } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { UserError } from '../chat/user-error.js';
import type { Corrections, Doubt, Layout } from '../roster/layout.js';
import { MOST_ROSTER_BYTES, peopleOf, type Roster } from '../roster/roster.js';
import { readAs, roleLines, SOURCE_WORDS } from '../screens/class/list-words.js';
import { requireFile } from './bad-input.js';

interface RosterOptions extends Omit<Corrections, 'columns'> {
  readonly json?: boolean;
  readonly name?: string;
  readonly firstName?: string;
  readonly lastName?: string;
  readonly id?: string;
  readonly email?: string;
}

const FLAGS: Readonly<Record<Doubt, string>> = {
  name: '--name COLUMN, or --first-name COLUMN and --last-name COLUMN (also --id and --email)',
  id: '--id COLUMN, or --id none',
  email: '--email COLUMN, or --email none',
  header: '--header LINE',
  sheet: '--sheet NAME',
  encoding: '--encoding NAME',
};
const MOST_COLUMNS_SHOWN = 30;

/** Stops just past the limit, so that a huge file is refused without being read. */
async function readStart(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_ROSTER_BYTES) break;
  }
  return Buffer.concat(chunks);
}

function preview(roster: Roster): string[] {
  const people = peopleOf(roster);
  const rows = [
    ['Name', 'ID', 'Email'],
    ...people.map(({ name, id, email }) => [name ?? '-', id ?? '-', email ?? '-']),
  ];
  const widths = [0, 1].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return [
    ...lines,
    '',
    `${people.length} ${people.length === 1 ? 'person' : 'people'}, from ${SOURCE_WORDS[roster.source]}.`,
  ];
}

function columnLines({ columns }: Layout): string[] {
  return columns
    .slice(0, MOST_COLUMNS_SHOWN)
    .map(({ heading, example }, index) => `  ${index + 1}. ${[heading, example].filter(Boolean).join(': ')}`);
}

function lineNumber(typed: string): number {
  if (!/^\d{1,5}$/.test(typed)) throw new InvalidArgumentError('Give a line number, or 0 for no headings.');
  return Number(typed);
}

async function showRoster(file: string, options: RosterOptions): Promise<void> {
  if (file !== '-') await requireFile(file);
  const { json, name, firstName: first, lastName: last, id, email, ...rest } = options;
  const corrections = { ...rest, columns: { name, first, last, id, email } };
  const { readRosterApart } = await import('../workers/roster-thread.js');
  const reading = await readRosterApart({ bytes: await readStart(file), name: file, corrections });
  if (reading.kind === 'fault') throw new UserError(reading.message);
  if (reading.kind === 'question') {
    const { message, about, layout } = reading;
    throw new UserError([`${message} Say with ${FLAGS[about]}.`, ...columnLines(layout)].join('\n'));
  }
  const { roster, layout, notes } = reading;
  const lines = json
    ? peopleOf(roster).map(({ name, id, email }) => JSON.stringify({ name, id, email }))
    : preview(roster);
  process.stdout.write(`${lines.join('\n')}\n`);
  process.stderr.write(`${[readAs(layout), ...roleLines(layout), ...notes].join('\n')}\n`);
}

export function addRoster(program: Command): void {
  program
    .command('roster')
    .description('show who a class list holds, and how it was read')
    .argument('<file>', 'a gradebook, an attendance report, any table or list of people, or - for standard input')
    .option('--json', 'print one {"name","id","email"} a line')
    .option('--name <column>', 'the column of whole names: its heading, its number from 1, or none')
    .option('--first-name <column>', 'the column of first names')
    .option('--last-name <column>', 'the column of surnames')
    .option('--id <column>', 'the column of IDs')
    .option('--email <column>', 'the column of emails')
    .option('--header <line>', 'the line of the headings, or 0 if there are none', lineNumber)
    .option('--sheet <name>', 'the sheet of a workbook, by name or number')
    .option('--encoding <name>', 'such as UTF-8, Windows-1252, Windows-1250 or Shift_JIS')
    .action(showRoster);
}
