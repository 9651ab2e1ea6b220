import { expect, it } from 'vitest';
import { playBatch, searchPlayer } from '../../src/arena/batch.js';
import { type Player, playMatch } from '../../src/arena/match.js';
import { addMatch, emptyTally, estimateOf, meanOf } from '../../src/arena/tally.js';
import { PUBLISHED_SURPLUS } from '../../src/game/published.js';
import type { SeatView } from '../../src/game/view.js';
import { trade } from '../agents/views.js';

const SERIES = { seed: 1, rotate: false, effort: 1, from: 0 };
const eager: Player = {
  name: 'eager',
  move: ({ offer }) => (offer ? { accept: true } : { offer: trade(1, 'green', 1, 'red') }),
};
const idle: Player = { name: 'idle', move: ({ offer }) => (offer ? { accept: false } : { offer: null }) };

async function selfPlay(policy: 'bayesian' | 'human-like', colors: 2 | 3 | 4) {
  const player = searchPlayer({ kind: 'search', name: policy, policy, style: 'balanced' }, 1);
  return meanOf((await playBatch([player, player, player], { ...SERIES, colors, to: 600 })).group.scaledSurplus) ?? 0;
}

it.each([2, 3, 4] as const)('comes near the published Bayesian and human rows with %i colours', async (colors) => {
  const { Bayesian, People } = PUBLISHED_SURPLUS;
  expect(Math.abs((await selfPlay('bayesian', colors)) - Bayesian[colors].mean)).toBeLessThan(
    3 * Bayesian[colors].error,
  );
  expect(Math.abs((await selfPlay('human-like', colors)) - People[colors].mean)).toBeLessThan(0.06);
});

it('shows a player its own values and the public turns, and nothing else', async () => {
  const views: SeatView[] = [];
  const spy: Player = {
    name: 'spy',
    move(view, seed) {
      views.push(view);
      return eager.move(view, seed);
    },
  };
  const { deal, turns } = await playMatch([eager, spy, eager], 3, 1, 0);
  expect(views).toEqual(
    turns.map(({ offer }, turn) => ({
      seat: 1,
      values: deal[1],
      turns: turns.slice(0, turn),
      ...(turn % 3 === 1 ? {} : { offer }),
    })),
  );
});

it('gives every line-up the same deals and seeds, whatever is played', async () => {
  const luckOf = async (other: Player) => {
    const seeds: number[] = [];
    const last: Player = {
      name: 'last',
      move: (view, seed) => (view.offer || seeds.push(seed)) && idle.move(view, seed),
    };
    return { deal: (await playMatch([other, other, last], 4, 5, 17)).deal, seeds };
  };
  expect(await luckOf(eager)).toEqual(await luckOf(idle));
});

it('draws fairly between two takers', async () => {
  const matches = await Promise.all(
    Array.from({ length: 1000 }, (_, game) => playMatch([eager, eager, eager], 2, 1, game)),
  );
  expect(Math.abs(matches.filter(({ turns }) => turns[0]?.partner === 1).length - 500)).toBeLessThan(50);
});

it('never asks a player who cannot pay', async () => {
  const greedy: Player = { name: 'greedy', move: () => ({ offer: trade(1, 'green', 11, 'red') }) };
  const { turns, answers } = await playMatch([greedy, greedy, greedy], 2, 1, 0);
  expect([turns.map(({ partner }) => partner), answers.flat()]).toEqual([Array(9).fill(null), []]);
});

it('follows an agent round the table when seats rotate', async () => {
  const seats = new Set<number>();
  const rover: Player = { name: 'rover', move: (view, seed) => seats.add(view.seat) && idle.move(view, seed) };
  const { agents } = await playBatch([eager, rover, eager], { ...SERIES, colors: 2, rotate: true, to: 3 });
  expect([...seats]).toEqual([1, 2, 0]);
  expect(agents.map(({ passed }) => meanOf(passed))).toEqual([0, 1, 0]);
});

it('tallies gains, rates and ratios, and leaves an optimum of zero out of the scaled mean', () => {
  const tally = emptyTally();
  const red = (value: number) => ({ green: 50, red: value });
  const turns = [
    { offer: trade(3, 'green', 4, 'red'), partner: 1 },
    { offer: trade(2, 'red', 4, 'green'), partner: null },
  ] as const;
  addMatch(tally, { deal: [red(90), red(20), red(50)], turns, answers: [[{ seat: 1, accept: true }], []] }, [0, 1, 2]);
  addMatch(tally, { deal: [red(70), red(70), red(70)], turns: [], answers: [] }, [0, 1, 2]);
  const { scaledSurplus, traded, ratioAccepted, ratioRefused } = tally.group;
  expect([scaledSurplus, traded, ratioAccepted, ratioRefused].map(meanOf)).toEqual([280 / 940, 0.5, 0.75, 0.5]);
  expect(estimateOf(tally.agents[0].gain)).toMatchObject({ mean: 105, error: 105, count: 2 });
});

it('widens the interval of a short series as Student’s t does', () => {
  // One to ten: R's t.test gives 3.334 to 7.666.
  const { interval } = estimateOf({ count: 10, sum: 55, squares: 385 });
  expect(interval).toEqual([expect.closeTo(3.334, 2), expect.closeTo(7.666, 2)]);
  expect(estimateOf({ count: 1, sum: 3, squares: 9 })).toEqual({ mean: 3, error: null, interval: null, count: 1 });
});
