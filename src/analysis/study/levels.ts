/** Sets each level of a factor, such as an arm or a place in the order, against the first. */

import { type Clustered, differenceOf, type Estimate, meanOf } from '../estimate.js';
import { corrected, type Tested } from '../family.js';
import type { GameRow } from '../games.js';
import { differenceWeight, withDealError } from '../shared-deals.js';

export interface Observation extends Clustered {
  readonly level: string | null;
  readonly value: number | null;
  /** Given where the value is a scaled surplus, which carries the luck of a shared deal. */
  readonly game?: GameRow;
}

export interface Level<E = Tested> {
  readonly mean: Estimate;
  /** Less the first level's mean. Null for the first level. */
  readonly effect: E | null;
}

export type Levels<E = Tested> = Readonly<Record<string, Level<E>>>;

function effectOf(rows: readonly Observation[], level: string): Estimate {
  const holds = (row: Observation): boolean => row.level === level;
  const plain = differenceOf(rows, (row) => row.value, holds);
  const dealt = rows.filter((row): row is Observation & { game: GameRow } => row.game !== undefined);
  return withDealError(plain, dealt, differenceWeight(dealt, holds));
}

export function againstFirst(observations: readonly Observation[], levels: readonly string[]): Levels<Estimate> {
  const within = (...some: readonly (string | undefined)[]): Observation[] =>
    observations.filter(({ level, value }) => value !== null && level !== null && some.includes(level));
  return Object.fromEntries(
    levels.map((level, index) => [
      level,
      {
        mean: meanOf(within(level), (row) => row.value),
        effect: index === 0 ? null : effectOf(within(levels[0], level), level),
      },
    ]),
  );
}

/** Holm's correction, over every effect in all of `family`. Returns what adds it to a member. */
export function correctedWithin(family: readonly Levels<Estimate>[]): (member: Levels<Estimate>) => Levels {
  const effects = family.flatMap((levels) => Object.values(levels).flatMap(({ effect }) => effect ?? []));
  const tested = corrected(effects, (effect) => effect);
  return (member) =>
    Object.fromEntries(
      Object.entries(member).map(([level, { mean, effect }]) => [level, { mean, effect: effect && tested(effect) }]),
    );
}

/** The levels as a family of their own. */
export function testedAgainstFirst(observations: readonly Observation[], levels: readonly string[]): Levels {
  const found = againstFirst(observations, levels);
  return correctedWithin([found])(found);
}
