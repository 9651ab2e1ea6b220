// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import { enter, gains, type Option, rollOut } from './rollout.js';
import type { World } from './worlds.js';

export interface Track {
  readonly seat: number;
  readonly care: number;
  readonly drawWorld: () => World;
}

export interface Result {
  /** Best first. */
  readonly ranking: readonly Option[];
  readonly rollouts: number;
}

interface Runner {
  readonly option: Option;
  total: number;
  /** By world. */
  readonly scores: number[];
}

/** A rival drops out early once it trails the leader by this many standard errors. */
const CLEAR_LEAD = 3;
/** It needs this many worlds to tell, and is looked for this many times a round. */
const FEWEST_WORLDS = 48;
const LAPS = 4;

function trailsClearly(leader: Runner, rival: Runner): boolean {
  const count = leader.scores.length;
  if (count < FEWEST_WORLDS) return false;
  const gap = (leader.total - rival.total) / count;
  let squares = 0;
  for (let at = 0; at < count; at++) squares += (leader.scores[at]! - rival.scores[at]! - gap) ** 2;
  return gap > (CLEAR_LEAD * Math.sqrt(squares)) / count;
}

/**
 * Successive halving: the options meet the same worlds, and after each round the worse half drops out.
 * Ties go to the earlier option.
 */
export function race({ seat, care, drawWorld }: Track, options: readonly Option[], budget: number): Result {
  let field: Runner[] = options.map((option) => ({ option, total: 0, scores: [] }));
  const out: Runner[] = [];
  const rounds = Math.ceil(Math.log2(options.length));
  let rollouts = 0;
  for (let round = 1; round <= rounds && field.length > 1; round++) {
    const worlds = Math.max(1, Math.ceil(budget / rounds / Math.ceil(options.length / 2 ** (round - 1)) / LAPS));
    for (let lap = 1; lap <= LAPS && field.length > 1; lap++) {
      for (let world = 0; world < worlds; world++) {
        enter(drawWorld());
        for (const runner of field) {
          rollOut(runner.option);
          const score = (1 - care) * gains[seat]! + care * (gains[0]! + gains[1]! + gains[2]!);
          runner.total += score;
          runner.scores.push(score);
        }
      }
      rollouts += worlds * field.length;
      const ranked = field.toSorted((a, b) => b.total - a.total);
      const places = lap === LAPS ? Math.ceil(options.length / 2 ** round) : field.length;
      field = ranked.filter((runner, place) => place < places && !trailsClearly(ranked[0]!, runner));
      out.unshift(...ranked.filter((runner) => !field.includes(runner)));
    }
  }
  return { ranking: [...field, ...out].map(({ option }) => option), rollouts };
}

/** In dimes, from here to the end. Each error is the standard error of that mean less the first option's. */
export interface Appraisal {
  /** The seat's own mean gain. */
  readonly value: number;
  readonly error: number;
  /** The other two seats' mean gain, together. */
  readonly othersValue: number;
  /** For `value` plus the share of `othersValue` that the seat cares about. */
  readonly scoreError: number;
}

/** In dimes. One unseen world is assumed to differ by this much, so that a rare gap that was missed is not called certain. */
const UNSEEN_GAP = 20;

/** Values options in worlds that played no part in choosing them, so that the winner's luck does not flatter it. */
export function appraise({ seat, care, drawWorld }: Track, options: readonly Option[], worlds: number): Appraisal[] {
  const own = new Float64Array(options.length);
  const others = new Float64Array(options.length);
  const ownSquares = new Float64Array(options.length).fill(UNSEEN_GAP ** 2, 1);
  const scoreSquares = ownSquares.slice();
  for (let world = 0; world < worlds; world++) {
    enter(drawWorld());
    let firstOwn = 0;
    let firstScore = 0;
    for (let at = 0; at < options.length; at++) {
      rollOut(options[at]!);
      const mine = gains[seat]!;
      const theirs = gains[0]! + gains[1]! + gains[2]! - mine;
      if (at === 0) {
        firstOwn = mine;
        firstScore = mine + care * theirs;
      }
      own[at]! += mine;
      others[at]! += theirs;
      ownSquares[at]! += (mine - firstOwn) ** 2;
      scoreSquares[at]! += (mine + care * theirs - firstScore) ** 2;
    }
  }
  const errorOf = (squares: number, sum: number): number =>
    Math.sqrt(Math.max(0, squares / worlds - (sum / worlds) ** 2) / (worlds - 1));
  return options.map((_, at) => {
    const ownGap = own[at]! - own[0]!;
    return {
      value: own[at]! / worlds,
      error: errorOf(ownSquares[at]!, ownGap),
      othersValue: others[at]! / worlds,
      scoreError: errorOf(scoreSquares[at]!, ownGap + care * (others[at]! - others[0]!)),
    };
  });
}
