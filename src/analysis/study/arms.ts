/** Each arm's effect on each outcome, by intent to treat. A game is one observation, and a trio one cluster. */
import type { Protocol } from '../../classroom/protocol.js';
import type { DecisionRow } from '../decisions.js';
import { isAnalysed } from '../effects.js';
import type { GameRow } from '../games.js';
import { groupBy } from '../regression.js';
import type { Rows } from '../rows.js';
import { againstFirst, correctedWithin, type Level, type Observation } from './levels.js';
import { type Outcome, type OutcomeKey, outcomesOf } from './plan.js';

export interface ArmResults extends Partial<Readonly<Record<OutcomeKey, Level>>> {
  readonly control: boolean;
  readonly games: number;
  readonly analysedGames: number;
}

export function countsTowards({ games }: Outcome, protocol: Protocol, game: GameRow): boolean {
  return isAnalysed(game) && (games === 'all' || game.position === protocol.modes.length);
}

/** The offers that uptake is a share of. */
export function couldHaveHelp({ kind, chosen, game }: DecisionRow): boolean {
  return kind === 'offer' && chosen && game.mode !== 'none';
}

function observationsOf(outcome: Outcome, protocol: Protocol, rows: Omit<Rows, 'seats'>): Observation[] {
  const games = rows.games.filter((game) => countsTowards(outcome, protocol, game));
  if (outcome.measure === 'surplus')
    return games.map((game) => ({ game, cluster: game.cluster, level: game.arm, value: game.scaledSurplus }));
  const offers = groupBy(rows.decisions.filter(couldHaveHelp), (row) => row.game);
  return games.map((game) => {
    const own = offers.get(game);
    const value = own === undefined ? null : own.filter((row) => row.assisted).length / own.length;
    return { cluster: game.cluster, level: game.arm, value };
  });
}

export function armResultsOf(protocol: Protocol, rows: Omit<Rows, 'seats'>): Record<string, ArmResults> {
  const names = protocol.arms.map(({ name }) => name);
  const found = outcomesOf(protocol).map((outcome) => ({
    ...outcome,
    levels: againstFirst(observationsOf(outcome, protocol, rows), names),
  }));
  const tested = found.map(({ key, primary, levels }) => {
    const family = found.filter((other) => other.primary === primary).map((other) => other.levels);
    return { key, levels: correctedWithin(family)(levels) };
  });
  return Object.fromEntries(
    names.map((name, index) => {
      const games = rows.games.filter(({ arm }) => arm === name);
      const outcomes = Object.fromEntries(tested.map(({ key, levels }) => [key, levels[name]]));
      const analysedGames = games.filter(isAnalysed).length;
      return [name, { control: index === 0, games: games.length, analysedGames, ...outcomes }];
    }),
  );
}
