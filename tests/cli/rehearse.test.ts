import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { compareWithR } from '../analysis/r-agreement.js';
import { needs } from '../needs.js';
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

  it('takes a protocol file, late arrivals and dropouts', () => {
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

describe('a rehearsed study of 81 trios', () => {
  let out = '';
  beforeAll(() => {
    ({ out } = rehearse('--players 243 --preset study'));
  }, 600_000);

  it('gives 243 games, 2,187 turns and 6,561 decisions, all by people or their Delegates', () => {
    expect(['games', 'turns', 'decisions'].map((name) => sheet(out, `${name}.csv`).length)).toEqual([243, 2187, 6561]);
    expect(new Set(sheet(out, 'decisions.csv').map(({ actor }) => actor))).toEqual(
      new Set(['player', 'delegate', 'forced']),
    );
    const games = sheet(out, 'games.csv');
    for (const { position, mode } of games)
      expect(games.filter((row) => row.position === position && row.mode === mode)).toHaveLength(27);
  });

  it.runIf(needs('r', 'the estimators on a rehearsed study'))(
    'has estimates that agree with R’s to three decimals',
    () => {
      expect(compareWithR(out).disagreements).toEqual([]);
    },
  );
});
