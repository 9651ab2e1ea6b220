import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { TABLES, textOf } from '../roster/samples.js';

const folder = mkdtempSync(join(tmpdir(), 'chiptable-roster-'));
afterAll(() => rmSync(folder, { recursive: true }));

function roster(args: string[], input = '') {
  return spawnSync(process.execPath, ['dist/src/cli/main.js', 'roster', ...args], { input, encoding: 'utf8' });
}

it('prints one person a line from Blackboard’s UTF-16 .xls, with notes kept off standard output', () => {
  const file = join(folder, 'gc_download.xls');
  writeFileSync(file, `\ufeff${textOf(TABLES.blackboard, '\t', true)}`, 'utf16le');
  const { status, stdout, stderr } = roster([file, '--json']);
  const lines = stdout.trimEnd().split('\n');
  expect([status, lines.length, lines[0]]).toEqual([0, 3, '{"name":"Zoë Exemple","id":"00123","email":null}']);
  expect(stderr).toMatch(
    /^Read as UTF-16, with headings on line 1\.\nFirst name: First Name\n.*ID: Student ID\n.*class: line 5\.\n$/s,
  );
});

it('previews a list from standard input', () => {
  expect(roster(['-'], 'Example, Ann <ann@example.edu>').stdout).toBe(
    'Name         ID  Email\nAnn Example  -   ann@example.edu\n\n1 person, from a plain list.\n',
  );
});

it('gives one message and a failing exit for a bad or missing file', () => {
  expect(roster(['-'], 'ann@example')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'Line 1: "ann@example" is not a whole email address.\n',
  });
  expect(roster([join(folder, 'none.csv')])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such file'),
  });
});

it('names the flags where it must ask which column is which, and follows them', () => {
  const list = 'Example,Ann\nSample,Bo';
  expect(roster(['-', '--json'], list)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/--first-name COLUMN and --last-name COLUMN.*\n {2}1\. Example\n {2}2\. Ann\n/),
  });
  const flags = ['--first-name', '2', '--last-name', '1', '--header', '0', '--encoding', 'windows-1252'];
  expect(roster(['-', '--json', ...flags], list)).toMatchObject({
    stdout: expect.stringContaining('"Ann Example"'),
    stderr: expect.stringContaining('Read as windows-1252'),
  });
});
