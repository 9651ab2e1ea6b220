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
  expect(stderr).toBe('Skipped as not a person in the class: line 5.\n');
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
