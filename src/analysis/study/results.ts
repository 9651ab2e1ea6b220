/** All that a study adds to `summary.json`. `bundle/r-study.ts` repeats each figure in R. */
import type { Protocol } from '../../classroom/protocol.js';
import type { Dataset } from '../dataset.js';
import { type Baseline, type GroupEffects, groupEffectsOf, isAnalysed } from '../effects.js';
import { exclusionsIn, withoutExcluded } from '../exclusions.js';
import type { Rows } from '../rows.js';
import { type ArmResults, armResultsOf } from './arms.js';
import { type Levels, testedAgainstFirst } from './levels.js';
import { type Balance, balanceOf, type Flow, flowOf } from './participants.js';
import { isStudy } from './plan.js';
import { type PreferenceResults, preferenceResultsOf } from './preference.js';

/** The figures that are given both with and without the exclusions. */
export interface SampleResults {
  readonly arms?: Readonly<Record<string, ArmResults>>;
  readonly preference: PreferenceResults;
  /** Scaled surplus by the game's place, from 1. */
  readonly order: Levels;
}

export interface StudyResults extends SampleResults {
  readonly flow: Flow;
  readonly balance?: Balance;
  /** Null where the protocol has no exclusion rules. */
  readonly afterExclusions: (SampleResults & { readonly analysedGames: number; readonly modes: GroupEffects }) | null;
}

/** Null unless the dataset is of a study. Its classes are taken to be runs of one protocol. */
export function studyProtocol({ classes: [first] }: Dataset): Protocol | null {
  return first !== undefined && isStudy(first.protocol) ? first.protocol : null;
}

function sampleResultsOf(protocol: Protocol, dataset: Dataset, rows: Rows): SampleResults {
  const byPlace = rows.games
    .filter(isAnalysed)
    .map((game) => ({ game, cluster: game.cluster, level: String(game.position), value: game.scaledSurplus }));
  const places = protocol.modes.map((_, index) => String(index + 1));
  return {
    ...(protocol.arms.length > 0 && { arms: armResultsOf(protocol, rows) }),
    preference: preferenceResultsOf(dataset, rows.seats),
    order: testedAgainstFirst(byPlace, places),
  };
}

function afterExclusions(
  protocol: Protocol,
  dataset: Dataset,
  rows: Rows,
  baseline: Baseline,
): StudyResults['afterExclusions'] {
  if (Object.keys(protocol.exclusions).length === 0) return null;
  const { games: out } = exclusionsIn(dataset);
  const kept = {
    games: rows.games.filter(({ table }) => !out.has(table.id)),
    seats: rows.seats.filter(({ game }) => !out.has(game.table.id)),
    decisions: rows.decisions.filter(({ game }) => !out.has(game.table.id)),
  };
  return {
    analysedGames: kept.games.filter(isAnalysed).length,
    modes: groupEffectsOf(kept, baseline),
    ...sampleResultsOf(protocol, withoutExcluded(dataset), kept),
  };
}

export function studyResultsOf(protocol: Protocol, dataset: Dataset, rows: Rows, baseline: Baseline): StudyResults {
  return {
    flow: flowOf(protocol, dataset),
    ...(protocol.arms.length > 0 && { balance: balanceOf(protocol, dataset) }),
    ...sampleResultsOf(protocol, dataset, rows),
    afterExclusions: afterExclusions(protocol, dataset, rows, baseline),
  };
}
