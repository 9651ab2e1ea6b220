import { CLASS_MODES, type Mode } from '../../table/options.js';
import { ASSUMPTIONS, type Caveat, caveatsOf } from '../caveats.js';
import type { Dataset } from '../dataset.js';
import { findingsOf, type KeyFindings, keyFindingsOf } from '../debrief/findings.js';
import { type Effects, effectsOf, isAnalysed, type ModeEffects, PUBLISHED_BASE } from '../effects.js';
import { type Estimate, type Interval, meanOf } from '../estimate.js';
import type { GameRow } from '../games.js';
import type { Rows } from '../rows.js';
import { type StudyResults, studyProtocol, studyResultsOf } from '../study/results.js';

export interface ModeSummary extends Partial<Omit<ModeEffects, 'mode'>> {
  /** These two are over every game in the mode, with bots and early ends too. The rest are over analysed games. */
  readonly games: number;
  readonly meanScaledSurplus: number | null;
  readonly scaledSurplus: Estimate;
}

interface FindingSummary extends Interval {
  readonly estimate: number;
  readonly n: number;
}

export interface Summary extends Omit<Effects, 'modes'>, Partial<StudyResults> {
  readonly simulated: boolean;
  readonly games: number;
  readonly analysedGames: number;
  /** By the number of colours. Null where effects are against the class's own games without AI. */
  readonly publishedBase: typeof PUBLISHED_BASE | null;
  readonly modes: Readonly<Partial<Record<Mode, ModeSummary>>>;
  /** The debrief's three findings. Null where one is withheld for privacy, or has no interval. */
  readonly findings: Readonly<Record<keyof KeyFindings, FindingSummary | null>>;
  readonly assumptions: typeof ASSUMPTIONS;
  readonly caveats: readonly Caveat[];
}

function modeSummary(games: readonly GameRow[], effects: ModeEffects | undefined): ModeSummary {
  const { mode: _, ...estimates } = effects ?? {};
  return {
    games: games.length,
    meanScaledSurplus: meanOf(games, (game) => game.scaledSurplus).estimate,
    scaledSurplus: meanOf(games.filter(isAnalysed), (game) => game.scaledSurplus),
    ...estimates,
  };
}

function findingSummary(figure: Estimate | null | undefined): FindingSummary | null {
  return figure?.interval && figure.estimate !== null
    ? { estimate: figure.estimate, ...figure.interval, n: figure.n }
    : null;
}

export function summaryOf(dataset: Dataset, rows: Rows): Summary {
  const { baseline, modes, between, jointSurplus } = effectsOf(rows);
  // A debrief, and what it withholds, belongs to one class.
  const found = dataset.classes.length > 1 ? null : keyFindingsOf(findingsOf(dataset));
  const study = studyProtocol(dataset);
  const played = CLASS_MODES.flatMap((mode) => {
    const games = rows.games.filter((game) => game.mode === mode);
    const effects = modes.find((each) => each.mode === mode);
    return games.length === 0 ? [] : [[mode, modeSummary(games, effects)] as const];
  });
  return {
    simulated: dataset.simulated,
    games: rows.games.length,
    analysedGames: rows.games.filter(isAnalysed).length,
    baseline,
    publishedBase: baseline === 'published' ? PUBLISHED_BASE : null,
    caveats: caveatsOf(dataset, rows, baseline),
    findings: {
      aiAdvantage: findingSummary(found?.aiAdvantage),
      overrideCost: findingSummary(found?.overrideCost),
      plannerGap: findingSummary(found?.plannerGap),
    },
    modes: Object.fromEntries(played),
    between,
    jointSurplus,
    ...(study !== null && studyResultsOf(study, dataset, rows, baseline)),
    assumptions: ASSUMPTIONS,
  };
}
