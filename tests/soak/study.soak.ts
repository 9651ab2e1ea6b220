import { beforeAll, describe, expect, it } from 'vitest';
import { compareWithR } from '../analysis/r-agreement.js';
import { chiptable, sheet } from '../cli/binary.js';
import { needs } from '../needs.js';
import { scratchFolder } from '../store/databases.js';

describe('a rehearsed study of 81 trios', () => {
  const out = scratchFolder();
  beforeAll(() => {
    const { status, stderr } = chiptable(out, ['rehearse', '--players', '243', '--preset', 'study', '--out', '.']);
    expect(status, stderr).toBe(0);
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
