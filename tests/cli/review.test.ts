import { expect, it } from 'vitest';
import { trade } from '../agents/views.js';
import { chiptable } from './binary.js';

const values = [90, 20, 50].map((red) => ({ green: 50, red }));
const traded = { offer: trade(3, 'green', 4, 'red'), partner: 1 };
const refused = { offer: trade(1, 'red', 9, 'green'), partner: null };

function review(games: object[], ...flags: string[]) {
  const input = games.map((game) => JSON.stringify(game)).join('\n');
  const { stdout, stderr, status } = chiptable('.', ['review', '-', '--effort', '0.2', ...flags], { input });
  const lines = stdout.split('\n').filter(Boolean);
  return { games: lines.map((line) => JSON.parse(line).moves), stderr, status };
}

it('grades the moves that the rules make known, and each on what its seat could know', () => {
  const turns = [traded, refused, { offer: null, partner: null }];
  const redealt = [values[0], { green: 50, red: 10 }, { green: 50, red: 100 }];
  const { games } = review([
    { values, turns },
    { values: redealt, turns: [{ ...traded, answers: [null, true, true] }, refused] },
  ]);
  const [known, recorded] = games;
  expect(known.map(({ turn, seat, kind, move }) => [turn, seat, kind, move])).toEqual([
    [1, 0, 'offer', traded.offer],
    [1, 1, 'answer', true],
    [2, 1, 'offer', refused.offer],
    [2, 2, 'answer', false],
    [3, 2, 'offer', null],
  ]);
  expect(Object.keys(known[0])).toEqual('turn seat kind move chance best loss grade reads'.split(' '));
  expect(known[2].chance).toBeLessThan(0.2);
  expect(known[2].loss).toBeGreaterThan(0);
  expect(recorded[0]).toEqual(known[0]);
  expect(recorded[2]).toMatchObject({ seat: 2, move: true, best: false, chance: null });
});

it.each([
  [{ ...traded, answers: [true, true, false] }, 'seat 0 proposes, so its answer must be null'],
  [{ ...traded, answers: [null, false, true] }, 'seat 1 traded, so it cannot have declined'],
  [{ ...refused, answers: [null, false, true] }, 'seat 2 accepted, so there must be a partner'],
  [{ ...traded, answers: [true] }, 'answers'],
  [{ ...traded, partner: 0 }, 'the proposer cannot be the partner'],
])('refuses an impossible turn by its line and number: %#', (turn, cause) => {
  expect(review([{ values, turns: [turn] }])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Line 1, turn 1: ${cause}`),
  });
});
