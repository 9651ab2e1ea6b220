import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findRows, matchRoster } from '../../src/roster/match.js';
import { withoutRow } from '../../src/roster/roster.js';
import { rosterIn, TABLES, textOf } from './samples.js';

const roster = await rosterIn(
  'Name,ID,Email\nZoë Exemple,007,zoe@example.edu\nSam Sample,008,\nSam Sample,009,\nJosé María Prueba,010,\n,,ann.example@example.edu',
);
const playersCalled = (...names: string[]) =>
  names.map((name, index) => ({ personId: `p${index}`, name, userId: `U0${index}` }));

describe('matching players', () => {
  it('ignores case, accents, order and pronouns, and says who is missing or unknown', () => {
    expect(matchRoster(roster, playersCalled('EXEMPLE zoe (she/her)', 'Ann Example', 'Stranger', '🎲'), {})).toEqual({
      matched: { p0: 0, p1: 4 },
      ambiguous: [],
      unmatched: ['p2', 'p3'],
      missing: [1, 2, 3],
    });
  });

  it.each([
    ['two rows share the name', ['Sam Sample'], [[1, 2]]],
    ['two players share the name', ['Zoë Exemple', 'Zoe Exemple'], [[0], [0]]],
    ['the name is only alike', ['José Prueba', 'Zoë'], [[3], [0]]],
  ])('does not guess when %s', (_why, names, rows) => {
    const match = matchRoster(roster, playersCalled(...names), {});
    expect([match.matched, match.ambiguous.map((each) => each.rows)]).toEqual([{}, rows]);
  });

  it('lets a claim beat a name, and leaves the other namesake the other row', () => {
    const match = matchRoster(roster, playersCalled('Sam Sample', 'Sam Sample', 'Zoë Exemple', 'zz'), { p0: 2, p3: 0 });
    expect(match).toMatchObject({ matched: { p0: 2, p1: 1, p3: 0 }, unmatched: ['p2'] });
  });

  it('gives a row that two people claim to neither', () => {
    const match = matchRoster(roster, playersCalled('x', 'y'), { p0: 0, p1: 0 });
    expect([match.matched, match.ambiguous.length]).toEqual([{}, 2]);
  });

  it('goes by account in a Slack export, and only suggests a name on another account', async () => {
    const match = matchRoster(await rosterIn(textOf(TABLES.slack)), playersCalled("Sam O'Sample", 'Anything'), {});
    expect(match).toMatchObject({ matched: { p1: 0 }, ambiguous: [{ personId: 'p0', rows: [1] }] });
  });

  it('places every player once and gives no row twice, in whatever order they joined', () => {
    const names = fc.array(fc.constantFrom('Sam Sample', 'Sam', 'Zoë Exemple', '007', 'Nobody'), { maxLength: 6 });
    const claims = fc.dictionary(fc.constantFrom('p0', 'p1', 'p2', 'p9'), fc.integer({ min: -1, max: 6 }));
    const property = fc.property(names, claims, (called, claimed) => {
      const players = playersCalled(...called);
      const { matched, ambiguous, unmatched, missing } = matchRoster(roster, players, claimed);
      const placed = [...Object.keys(matched), ...ambiguous.map(({ personId }) => personId), ...unmatched];
      expect(placed.sort()).toEqual(players.map(({ personId }) => personId));
      const rows = [...Object.values(matched), ...missing, ...new Set(ambiguous.flatMap((each) => each.rows))];
      expect(rows.sort()).toEqual([0, 1, 2, 3, 4]);
      expect(matchRoster(roster, players.toReversed(), claimed).matched).toEqual(matched);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

it.each([
  [' ZOE@example.edu ', [0]],
  ['9', [2]],
  ['Sample, Sam', [1, 2]],
  ['jose prueba', [3]],
  ['Zoë', []],
  ['other@example.edu', []],
  ['', []],
])('finds the rows for %j', (typed, rows) => {
  expect(findRows(roster, typed)).toEqual(rows);
});

it('forgets a person wholly, and moves nobody else', () => {
  const after = withoutRow(roster, 0);
  expect(JSON.stringify(after)).not.toMatch(/zo[eë]|007/i);
  expect(findRows(after, '010')).toEqual([3]);
  expect(matchRoster(after, playersCalled('Zoë Exemple'), { p0: 0 })).toMatchObject({
    unmatched: ['p0'],
    missing: [1, 2, 3, 4],
  });
});
