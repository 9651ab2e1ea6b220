import { expect, it } from 'vitest';
import { leaderboardOf, statsOf } from '../../src/analysis/stats.js';
import { answered, DEAL, lot, scripted } from './scripted-game.js';
import { casualGame, simulatedClass } from './simulated-class.js';

const games = (count: number, people: string[], from = 0, conduct = {}) =>
  Array.from({ length: count }, (_, index) => casualGame(from + index, people, {}, conduct).table);
const passes = Array.from({ length: 8 }, () => ({ offer: null, partner: null }));
const oneTrade = (words: string, values = DEAL, decisions = {}) =>
  scripted([{ offer: lot(words), partner: 1, decisions }, ...passes], {}, values);
const [withPeople, withBots] = [games(5, ['a', 'b', 'c']), games(4, ['a'], 10)];

it('keeps games with bots apart, and lists the latest games first', () => {
  const { tallies, recent } = statsOf([...withPeople, ...withBots], 'a');
  expect([tallies.people.games, tallies.bots.games]).toEqual([5, 4]);
  expect(recent.map(({ company }) => company)).toEqual(['bots', 'bots', 'bots', 'bots', 'people']);
});

it('ranks only those who opted in and have played enough', () => {
  const board = leaderboardOf([...withPeople, ...withBots], ['a', 'c', 'stranger']);
  expect(board.people.map(({ person }) => person).sort()).toEqual(['a', 'c']);
  expect(board.people.map(({ rank }) => rank)).toEqual([1, 2]);
  expect(board.people[0].score).toBeGreaterThan(board.people[1].score);
  expect(board.bots).toEqual([]);
});

it('scores the same gain higher on a thinner deal', () => {
  const thin = [DEAL[0], { green: 50, red: 70 }, { green: 50, red: 80 }] as const;
  const [rich, poor] = [DEAL, thin].map(
    (values) => statsOf([oneTrade('3 green for 2 red', values)], 'a').tallies.people,
  );
  expect(poor.meanGain).toBe(rich.meanGain);
  expect(poor.score).toBeGreaterThan(2 * rich.score);
});

it('gives nobody a stand-in’s winnings, and counts that game as one with bots for the others', () => {
  const table = oneTrade('3 green for 4 red', DEAL, { 1: answered(true, 'stand_in') });
  expect(statsOf([table], 'b').tallies.people).toMatchObject({ games: 1, score: 0 });
  expect(statsOf([table], 'a').tallies).toMatchObject({ people: null, bots: { games: 1 } });
});

it('shows the same leaderboard whether a person or their Delegate moved', () => {
  const board = (actor) =>
    leaderboardOf(Array(5).fill(oneTrade('3 green for 4 red', DEAL, { 1: answered(true, actor) })), ['a', 'b']);
  expect(board('player').people).toHaveLength(2);
  expect(board('delegate')).toEqual(board('player'));
});

it('leaves out class games, whose results may not be out yet, and games that ended early', () => {
  const tables = [...simulatedClass({ players: 3 }).dataset.tables, ...games(1, ['p1x1'], 20, { endsAt: 4 })];
  expect(statsOf(tables, 'p1x1')).toMatchObject({ tallies: { people: null, bots: null }, recent: [] });
});
