import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CODED_EXITS } from '../../src/classroom/prolific/terms.js';
import { scratchFolder } from '../store/databases.js';
import { chiptable, sheet } from './binary.js';

function rehearse(options: string, folder = scratchFolder()) {
  const result = chiptable(folder, ['rehearse', ...options.split(' '), '--out', 'out']);
  expect(result.status, result.stderr).toBe(0);
  return { ...result, folder, out: join(folder, 'out') };
}

describe('chiptable rehearse', () => {
  it('marks its data as simulated, says that it thinks less, touches no database, and repeats from a seed', () => {
    const [first, second] = [
      rehearse('--players 4 --preset workshop --seed 3'),
      rehearse('--players 4 --preset workshop --seed 3'),
    ];
    const read = ({ out }: typeof first, name: string) => readFileSync(join(out, name), 'utf8');
    expect(first.stderr).toContain('of its usual search budget');
    expect(existsSync(join(first.folder, 'data'))).toBe(false);
    expect(JSON.parse(read(first, 'manifest.json')).simulated).toBe(true);
    expect(read(first, 'debrief.html')).toMatch(/simulated/i);
    expect(Object.keys(JSON.parse(read(first, 'summary.json')).modes).sort()).toEqual(['all', 'none']);
    expect(read(second, 'events.jsonl')).toBe(read(first, 'events.jsonl'));
  });

  it('counts one game in the singular', () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'one.json'), JSON.stringify({ modes: ['none'] }));
    expect(rehearse('--players 3 --protocol one.json', folder).stdout).toContain('1 simulated game to');
  });

  it('plays a Prolific study as one in a room, says so, and points to its results', () => {
    const folder = scratchFolder();
    const exits = Object.fromEntries(CODED_EXITS.map((exit) => [exit, { code: exit }]));
    const pay = { baseCents: 900, bonus: 'mean', rate: 1 };
    const protocol = { preset: 'study', modes: ['none'], colors: 2, pay, prolific: { trios: 81, exits } };
    writeFileSync(join(folder, 'mine.json'), JSON.stringify(protocol));
    const { stdout, stderr } = rehearse('--players 3 --protocol mine.json', folder);
    expect(stdout).toMatch(/1 simulated game to.*results\.html/);
    expect(stderr).toContain('Prolific');
  });

  it('has nobody ask for a hint that came unasked', () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'mine.json'), JSON.stringify({ modes: ['hint'], colors: 2, advice: 'unasked' }));
    const { out } = rehearse('--players 3 --protocol mine.json', folder);
    const chosen = sheet(out, 'decisions.csv').filter(({ actor }) => actor === 'player');
    expect(new Set(chosen.map((row) => `${row.help_used} ${row.hint_asked}`))).toEqual(new Set(['hint false']));
  });

  it('rehearses homework, in which a dropout’s game is cut short at the due time', { tags: 'slow' }, () => {
    const { out } = rehearse('--players 3 --dropouts 1 --homework');
    const games = sheet(out, 'games.csv');
    expect(games.map(({ had_bot }) => had_bot)).not.toContain('false');
    expect(games.filter(({ completed }) => completed === 'false')).toHaveLength(1);
    expect(games.filter(({ completed }) => completed === 'true').length).toBeGreaterThanOrEqual(4);
  });

  it('rehearses a course, with a bundle for each week and one gradebook', { tags: 'slow' }, () => {
    const { out } = rehearse('--players 3 --preset workshop --course');
    expect([1, 2, 3].map((week) => sheet(join(out, `week-${week}`), 'games.csv').length)).toEqual([2, 6, 2]);
    expect(sheet(out, 'simulated-grades.csv').map((row) => Object.values(row).slice(1))).toEqual(
      Array(3).fill(['10', '10', '10']),
    );
    expect(readFileSync(join(out, 'weeks.txt'), 'utf8')).toMatch(
      /Simulated course[\s\S]*Week 2\n3 students against bots · score/,
    );
  });

  it('takes a protocol file, late arrivals and dropouts', { tags: 'slow' }, () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'mine.json'), JSON.stringify({ colors: 2, modes: ['none', 'delegate'] }));
    const { out } = rehearse('--players 8 --late 2 --dropouts 1 --protocol mine.json', folder);
    expect(new Set(sheet(out, 'games.csv').map(({ colors, completed }) => colors + completed))).toEqual(
      new Set(['2true']),
    );
    expect(sheet(out, 'decisions.csv').map(({ actor }) => actor)).toEqual(
      expect.arrayContaining(['player', 'delegate', 'timeout', 'stand_in', 'bot']),
    );
    expect(sheet(out, 'participants.csv').filter((row) => row.joined_late === 'true')).toHaveLength(2);
  });
});
