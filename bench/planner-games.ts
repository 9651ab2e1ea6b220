/** The games of the planner's benchmark. They run in worker threads. */

import { think } from '../src/agents/think.js';
import type { Question, SearchPolicy, Style } from '../src/agents/thought.js';
import { searchPlayer } from '../src/arena/batch.js';
import { type Match, type Player, playMatch } from '../src/arena/match.js';
import { STANDARD_RULES } from '../src/game/rule-set.js';
import { scoreGame, totalGain } from '../src/game/score.js';
import { type BySeat, bySeat, othersOf, type Seat } from '../src/game/seat.js';
import { haggler } from './planner-haggler.js';

export const playerOf = (policy: SearchPolicy): Player =>
  searchPlayer({ kind: 'search', name: policy, policy, style: 'balanced' }, 1);

const OPPONENTS = { bayesian: playerOf('bayesian'), 'human-like': playerOf('human-like'), haggler };

/** In self-play all three seats are planners. `announced` also tells each that the others are. */
export type Company = keyof typeof OPPONENTS | 'planners' | 'announced planners';

export interface Job {
  readonly style: Style;
  readonly company: Company;
  readonly colors: number;
  readonly seed: number;
  readonly effort: number;
  readonly from: number;
  readonly to: number;
}

export interface Outcome {
  readonly own: number;
  readonly others: number;
  readonly scaled: number | null;
}

/** One deal, played once with the planner and once with the Bayesian agent in its place. */
export interface Pair {
  readonly colors: number;
  readonly planner: Outcome;
  readonly bayesian: Outcome;
  /** For each of the planner's offers, the chance it gave and whether a trade followed. */
  readonly forecasts: readonly (readonly [number, boolean])[];
}

function outcomeOf({ deal, turns }: Match, seat: Seat): Outcome {
  const { gains, scaledSurplus } = scoreGame(deal, turns, STANDARD_RULES);
  return { own: gains[seat], others: totalGain(gains) - gains[seat], scaled: scaledSurplus };
}

function tableOf(player: Player, seat: Seat, company: Company): BySeat<Player> {
  return bySeat((each) =>
    each === seat || company === 'planners' || company === 'announced planners' ? player : OPPONENTS[company],
  );
}

export async function playPairs({ style, company, colors, seed, effort, from, to }: Job): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (let game = from; game < to; game++) {
    const seat = (game % 3) as Seat;
    const chances = new Map<number, number>();
    const planner: Player = {
      name: 'planner',
      move(view, luck) {
        const bots: Question['bots'] =
          company === 'announced planners' ? othersOf(view.seat).map((bot) => ({ seat: bot, policy: 'planner' })) : [];
        const { move, chance } = think({ policy: 'planner', style, view, seed: luck, effort, bots }).choice;
        if (chance !== null) chances.set(view.turns.length, chance);
        return move;
      },
    };
    const played = await playMatch(tableOf(planner, seat, company), colors, seed, game);
    const baseline = await playMatch(tableOf(OPPONENTS.bayesian, seat, company), colors, seed, game);
    const forecasts = [...chances].map(([turn, chance]) => [chance, played.turns[turn]?.partner !== null] as const);
    pairs.push({ colors, planner: outcomeOf(played, seat), bayesian: outcomeOf(baseline, seat), forecasts });
  }
  return pairs;
}

export interface Timing {
  readonly offering: boolean;
  readonly wallMs: number;
  /** Of the whole process, so nothing else in it may be busy. */
  readonly cpuMs: number;
}

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Four colours, against each kind of opponent in turn. The first decision, with nothing compiled yet, counts too. */
export async function timeDecisions({
  games,
  seed,
  effort,
}: {
  games: number;
  seed: number;
  effort: number;
}): Promise<Timing[]> {
  const timings: Timing[] = [];
  const planner: Player = {
    name: 'planner',
    move(view, luck) {
      const [wall, cpu] = [performance.now(), cpuMs()];
      const { move } = think({ policy: 'planner', style: 'balanced', view, seed: luck, effort }).choice;
      timings.push({ offering: view.offer === undefined, wallMs: performance.now() - wall, cpuMs: cpuMs() - cpu });
      return move;
    },
  };
  for (let game = 0; game < games; game++) {
    await playMatch(tableOf(planner, (game % 3) as Seat, game % 2 === 0 ? 'bayesian' : 'human-like'), 4, seed, game);
  }
  return timings;
}
