/** What the class preferred and what it earned. Nothing here depends on a private act. */
import type { ClassRecord, Preference } from '../../classroom/record.js';
import type { ColorCount } from '../../game/chips.js';
import { HELPS, type Mode, offersHelp } from '../../table/options.js';
import { PUBLISHED_BASE, PUBLISHED_DF } from '../effects.js';
import { differenceOf, type Estimate, meanOf, shareOf, withAddedError } from '../estimate.js';
import type { GameRow } from '../games.js';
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
  const both = games.filter(({ mode }) => mode === a || mode === b);
  return differenceOf(both, surplusOf, ({ mode }) => mode === a);
}

export function earningsOf(games: readonly GameRow[], modes: readonly Mode[]): Ranking<Mode> {
  return rankingOf(
    modes.map((key) => ({ key, figure: meanOf(games, (game) => (game.mode === key ? game.scaledSurplus : null)) })),
    (a, b) => modeGap(games, a, b),
  );
}

export interface Benchmarks {
  readonly own: Estimate;
  readonly bayesian: Estimate;
  readonly planner: Estimate;
  /** The class's surplus less that of the paper's people, allowing for the noise in both. */
  readonly overPeople: Estimate;
  /** The planner's surplus less the class's, deal by deal. */
  readonly plannerLead: Estimate;
}

export function benchmarksOf(games: readonly GameRow[], colors: ColorCount): Benchmarks {
  const { mean, error } = PUBLISHED_BASE[colors];
  const over = meanOf(games, ({ scaledSurplus }) => (scaledSurplus === null ? null : scaledSurplus - mean));
  return {
    own: meanOf(games, surplusOf),
    overPeople: withAddedError(over, { error, df: PUBLISHED_DF }),
    bayesian: meanOf(games, (game) => game.bayesianSurplus),
    planner: meanOf(games, (game) => game.plannerSurplus),
    plannerLead: meanOf(games, ({ plannerSurplus, scaledSurplus }) =>
      plannerSurplus === null || scaledSurplus === null ? null : plannerSurplus - scaledSurplus,
    ),
  };
}
