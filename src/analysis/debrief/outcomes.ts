/** What the class preferred and what it earned. Nothing here depends on a private act. */
import type { ClassRecord, Preference } from '../../classroom/record.js';
import { HELPS, type Mode, offersHelp } from '../../table/options.js';
import { differenceOf, type Estimate, meanOf, shareOf } from '../estimate.js';
import type { GameRow } from '../games.js';
import { groupBy } from '../regression.js';
import { differenceWeight, withDealError } from '../shared-deals.js';
import { hasTradeLeft } from './price-zone.js';
import { type Ranking, rankingOf } from './ranking.js';

export type GameFlag = 'early' | 'standIn' | 'bot';

export function flagsOf({ completed, hadStandIn, hadBot }: GameRow): GameFlag[] {
  const flags: GameFlag[] = completed ? [] : ['early'];
  if (hadStandIn) flags.push('standIn');
  if (hadBot) flags.push('bot');
  return flags;
}

/** A game that was cut short had fewer turns to gain in, so it counts only if no game of its mode finished. */
export function countedGames(games: readonly GameRow[]): readonly GameRow[] {
  const finished = new Set(games.filter((game) => game.completed).map((game) => game.mode));
  return games.filter((game) => game.completed || !finished.has(game.mode));
}

export function preferenceOf(record: ClassRecord | undefined, modes: readonly Mode[]): Ranking<Preference> {
  const votes = (record?.participants ?? []).flatMap(({ person, groupId, preferred }) =>
    preferred === null ? [] : [{ cluster: groupId ?? person, preferred }],
  );
  const met = (help: (typeof HELPS)[number]): boolean =>
    modes.some((mode) => offersHelp(mode, help)) || votes.some((vote) => vote.preferred === help);
  const choices: Preference[] = [...HELPS.filter(met), 'none'];
  return rankingOf(
    choices.map((key) => ({ key, figure: shareOf(votes, (vote) => vote.preferred === key) })),
    (a, b) => meanOf(votes, (vote) => Number(vote.preferred === a) - Number(vote.preferred === b)),
  );
}

function surplusOf(game: GameRow): number | null {
  return game.scaledSurplus;
}

/** The scaled group surplus in mode `a`, less that in mode `b`. */
export function modeGap(games: readonly GameRow[], a: Mode, b: Mode): Estimate {
  const both = games.filter(({ mode, scaledSurplus }) => (mode === a || mode === b) && scaledSurplus !== null);
  const weight = differenceWeight(both, ({ mode }) => mode === a);
  const plain = differenceOf(both, surplusOf, ({ mode }) => mode === a);
  return withDealError(
    plain,
    both.map((game) => ({ game })),
    ({ game }) => weight(game),
  );
}

export function earningsOf(games: readonly GameRow[], modes: readonly Mode[]): Ranking<Mode> {
  return rankingOf(
    modes.map((key) => ({ key, figure: meanOf(games, (game) => (game.mode === key ? game.scaledSurplus : null)) })),
    (a, b) => modeGap(games, a, b),
  );
}

export interface Benchmarks {
  /** Over the games that the planners replayed, so that it is set against the same deals. With none, over all. */
  readonly own: Estimate;
  readonly bayesian: Estimate;
  readonly planner: Estimate;
  /** The planners' surplus less the class's, deal by deal. */
  readonly plannerLead: Estimate;
  /** The same two means for each place in the class's order. */
  readonly rounds: readonly { readonly position: number; readonly own: Estimate; readonly planner: number | null }[];
  /** The share of those games that ended with a trade still open that would have profited both sides. */
  readonly tradeLeft: Estimate;
  /** No game was finished, so `own` is of games that ended early, and no agent is set against it. */
  readonly unfinished: boolean;
}

export function benchmarksOf(all: readonly GameRow[]): Benchmarks {
  const scored = all.filter((game) => game.scaledSurplus !== null);
  const finished = scored.filter((game) => game.completed);
  const replayed = finished.filter((game) => game.plannerSurplus !== null);
  const games = [replayed, finished].find((some) => some.length > 0) ?? scored;
  return {
    own: meanOf(games, surplusOf),
    bayesian: meanOf(replayed, (game) => game.bayesianSurplus),
    planner: meanOf(replayed, (game) => game.plannerSurplus),
    plannerLead: meanOf(replayed, (game) => (game.plannerSurplus ?? 0) - (game.scaledSurplus ?? 0)),
    rounds: [...groupBy(games, (game) => game.position)]
      .sort(([a], [b]) => a - b)
      .map(([position, some]) => ({
        position,
        own: meanOf(some, surplusOf),
        planner: meanOf(some, (game) => (game.completed ? game.plannerSurplus : null)).estimate,
      })),
    tradeLeft: shareOf(games, hasTradeLeft),
    unfinished: finished.length === 0,
  };
}
