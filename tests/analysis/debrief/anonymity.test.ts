import { describe, expect, it } from 'vitest';
import { isAnonymous } from '../../../src/analysis/debrief/anonymity.js';

/** One string for each person, with an `x` for each move that had help. */
function shown(...people: string[]) {
  const rows = people.flatMap((moves, at) => [...moves].map((move) => ({ person: `p${at}`, used: move === 'x' })));
  return isAnonymous(rows, (row) => row.used);
}
const times = (n: number, moves: string) => Array<string>(n).fill(moves);

describe('a figure on private acts', () => {
  it('needs nine people', () => {
    expect(shown(...times(8, 'x.x'))).toBe(false);
    expect(shown(...times(9, 'x.x'))).toBe(true);
  });

  it('needs five people on each side, however large the class', () => {
    expect(shown(...times(50, '...'))).toBe(false);
    expect(shown(...times(50, 'xxx'))).toBe(false);
    expect(shown(...times(4, 'xxx'), ...times(50, '...'))).toBe(false);
    expect(shown(...times(4, '...'), ...times(50, 'xxx'))).toBe(false);
    expect(shown(...times(5, 'xxx'), ...times(50, '...'))).toBe(true);
  });

  it('is withheld when counting alone proves that everyone took help at least once', () => {
    expect(shown(...times(5, 'xxxxx.'), ...times(10, 'xxxxxx'))).toBe(false);
    expect(shown(...times(7, 'xxxxx.'), ...times(10, 'xxxxxx'))).toBe(true);
  });
});
