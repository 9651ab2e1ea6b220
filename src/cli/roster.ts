import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { MOST_ROSTER_BYTES, peopleOf, type Roster, type RosterSource } from '../roster/roster.js';
import { requireFile } from './bad-input.js';

const SOURCES: Readonly<Record<RosterSource, string>> = {
  canvas: 'a Canvas gradebook',
  moodle: 'a Moodle export',
  blackboard: 'a Blackboard export',
  slack: 'a Slack member list',
  table: 'a table',
  list: 'a plain list',
};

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
    `${people.length} ${people.length === 1 ? 'person' : 'people'}, from ${SOURCES[roster.source]}.`,
  ];
}

export function addRoster(program: Command): void {
  program
    .command('roster')
    .description('show who a class list holds')
    .argument('<file>', 'a Canvas, Moodle, Blackboard or Slack export, an .xlsx, a plain list, or - for standard input')
    .option('--json', 'print one {"name","id","email"} a line')
    .action(async (file: string, { json = false }: { json?: boolean }): Promise<void> => {
      if (file !== '-') await requireFile(file);
      const { readRoster } = await import('../roster/read-roster.js');
      const reading = await readRoster(await readStart(file), file);
      if (reading.kind === 'fault') throw new UserError(reading.message);
      const { roster, notes } = reading;
      const lines = json
        ? peopleOf(roster).map(({ name, id, email }) => JSON.stringify({ name, id, email }))
        : preview(roster);
      process.stdout.write(`${lines.join('\n')}\n`);
      for (const note of notes) process.stderr.write(`${note}\n`);
    });
}
