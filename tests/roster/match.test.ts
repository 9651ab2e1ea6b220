import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bearsOut, carriedRows, findRows, matchRoster } from '../../src/roster/match.js';
import { withoutRow } from '../../src/roster/roster.js';
import { RosterIndex } from '../../src/roster/roster-index.js';
import { rosterIn, TABLES, textOf } from './samples.js';

const indexOf = async (text: string) => new RosterIndex(await rosterIn(text));
const index = await indexOf(
  'Name,ID,Email\nZoë Exemple,007,zoe@example.edu\nSam Sample,008,\nSam Sample,009,\nJosé María Prueba,010,\n,,ann.example@example.edu',
);
const playersCalled = (...names: string[]) =>
  names.map((name, at) => ({ personId: `p${at}`, name, userId: `U0${at}` }));
const match = (names: string[], taken: number[] = [], within = index) =>
  Object.fromEntries(matchRoster(within, playersCalled(...names), new Set(taken)));

describe('matching players', () => {
  it('ignores case, accents, order and pronouns', () => {
    expect(match(['EXEMPLE zoe (she/her)', 'Ann Example', 'Stranger', '🎲'])).toEqual({ p0: 0, p1: 4 });
  });

  it('ignores the space in a Japanese name', async () => {
    expect(match(['架空花子', '太郎 見本'], [], await indexOf('姓,名\n架空,花子\n見本,太郎'))).toEqual({
      p0: 0,
      p1: 1,
    });
  });

  it.each([
    ['two rows share the name', ['Sam Sample']],
    ['two players share the name', ['Zoë Exemple', 'Zoe Exemple']],
    ['the name is only alike', ['José Prueba', 'Zoë']],
  ])('does not guess when %s', (_why, names) => {
    expect(match(names)).toEqual({});
  });

  it('gives nobody a row that is taken, and leaves a namesake the other row', () => {
    expect(match(['Sam Sample', 'Zoë Exemple'], [2, 0])).toEqual({ p0: 1 });
  });

  it('goes by account in a Slack export, and not by a name on another account', async () => {
    expect(match(["Sam O'Sample", 'Anything'], [], await indexOf(textOf(TABLES.slack)))).toEqual({ p1: 0 });
  });

  it('gives no row twice, in whatever order the players joined', () => {
    const names = fc.array(fc.constantFrom('Sam Sample', 'Sam', 'Zoë Exemple', '007', 'Nobody'), { maxLength: 6 });
    const property = fc.property(names, fc.subarray([0, 1, 2, 3, 4]), (called, taken) => {
      const matched = matchRoster(index, playersCalled(...called), new Set(taken));
      expect(new Set([...matched.values(), ...taken]).size).toBe(matched.size + taken.length);
      expect(matchRoster(index, playersCalled(...called).toReversed(), new Set(taken))).toEqual(matched);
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
  expect(findRows(index, typed)).toEqual(rows);
});

it.each([
  ['Zoë', 0, true],
  ['Sam Sample', 2, true],
  ['Sam', 2, false],
  ['Zoë Exemple', 3, false],
  ['xX_chips_Xx', 0, false],
])('says whether the name %s bears out a claim to row %i', (name, row, verdict) => {
  expect(bearsOut(index, name, row)).toBe(verdict);
});

it('carries rows to a new list by email, id or name, and never to someone else with the same number', async () => {
  const next = await indexOf(
    'Name,ID,Email\nPat Other,010,\nSam Sample,009,\nZoë Mariée,1,zoe@example.edu\nJosé María Prueba,2,',
  );
  expect(Object.fromEntries(carriedRows(index.roster, [0, 2, 3, 4], next))).toEqual({ 0: 2, 2: 1, 3: 3 });
});

it('forgets a person wholly, and moves nobody else', () => {
  const after = new RosterIndex(withoutRow(index.roster, 0));
  expect(JSON.stringify(after.roster)).not.toMatch(/zo[eë]|007/i);
  expect([findRows(after, '010'), findRows(after, 'Zoë Exemple')]).toEqual([[3], []]);
});
