/** The estimates of Zhu et al. (arXiv 2602.12089) for one class. `bundle/r-script.ts` repeats each of them in R. */
import type { ColorCount } from '../game/chips.js';
import { PUBLISHED_SURPLUS, type Published } from '../game/published.js';
import { MODES, type Mode } from '../table/options.js';
import type { DecisionRow } from './decisions.js';
import {
  type Clustered,
  differenceOf,
  type Estimate,
  meanOf,
  ratioOf,
  ratioOfContrasts,
  shareOf,
  withAddedError,
} from './estimate.js';
import { corrected, type Tested } from './family.js';
import type { GameRow } from './games.js';
import { groupBy } from './regression.js';
import type { Rows, SeatRow } from './rows.js';
import { differenceWeight, withDealError } from './shared-deals.js';

/** People without AI, 48 games each. The four-colour figure is as Zhu et al. quote it, to three decimals. */
export const PUBLISHED_BASE: Readonly<Record<ColorCount, Published>> = {
  ...PUBLISHED_SURPLUS.People,
  4: { mean: 0.537, error: 0.024 },
};
export const PUBLISHED_DF = 47;

export type AiMode = Exclude<Mode, 'none'>;
export type Baseline = 'no_ai_arm' | 'published';

export interface Comparison {
  readonly assisted: Estimate;
  readonly manual: Estimate;
  readonly difference: Estimate;
}

/** What both sides of a trade gained together, in cents. */
export interface JointSurplus {
  /** A refused offer counts as zero. */
  readonly perOffer: Comparison;
  readonly perTrade: Comparison;
}

export interface ModeEffects {
  readonly mode: AiMode;
  /** Intent to treat, on the scaled surplus. Holm's family is the modes. */
  readonly group: Tested;
  readonly individual: Tested;
  /** The share of seats that had the AI's help with at least one offer. */
  readonly uptake: Estimate;
  /** The effects over the uptake: Wald ratios. */
  readonly groupAdjusted: Estimate;
  readonly individualAdjusted: Estimate;
  /** The effect on people who were there throughout and never had help with an offer. */
  readonly spillover: Estimate;
  readonly jointSurplus: JointSurplus;
}

export interface Effects {
  readonly baseline: Baseline;
  /** Only the modes that have an analysed game. */
  readonly modes: readonly ModeEffects[];
  /** Group surplus in the first mode less the second. These need no baseline. */
  readonly between: readonly { readonly first: AiMode; readonly second: AiMode; readonly group: Tested }[];
  /** Over all the modes with AI. */
  readonly jointSurplus: JointSurplus;
}

/** A game with a stand-in stays in: who drops out may depend on the mode. */
export function isAnalysed(game: GameRow): boolean {
  return game.completed && !game.hadBot && game.scaledSurplus !== null;
}

/** A game or a seat. `share` is how much of the table's published surplus would be its own. */
interface Outcome extends Clustered {
  readonly game: GameRow;
  readonly mode: Mode;
  readonly colors: ColorCount;
  readonly surplus: number;
  readonly share: number;
  readonly uptake: number;
}

function outcomeOf(game: GameRow, seats: readonly SeatRow[]): Outcome {
  const { cluster, mode, colors } = game;
  const surplus = seats.reduce((sum, seat) => sum + (seat.scaledGain ?? 0), 0);
  const uptake = seats.filter((seat) => seat.helpedOnOffer).length / seats.length;
  return { game, cluster, mode, colors, surplus, share: seats.length / 3, uptake };
}

function aboveBase({ surplus, share, colors }: Outcome): number {
  return surplus - share * PUBLISHED_BASE[colors].mean;
}

function baseError(outcomes: readonly Outcome[]): number {
  const parts = [...groupBy(outcomes, (each) => each.colors)].map(
    ([colors, some]) =>
      (PUBLISHED_BASE[colors].error * some.reduce((sum, each) => sum + each.share, 0)) / outcomes.length,
  );
  return Math.hypot(...parts);
}

function inModes(outcomes: readonly Outcome[], ...modes: readonly Mode[]): Outcome[] {
  return outcomes.filter((each) => modes.includes(each.mode));
}

/** The effect of `mode` against the other mode in `outcomes`, or with no other against a fixed figure. */
function allowingForDeals(estimate: Estimate, outcomes: readonly Outcome[], mode: Mode, uptake = 1): Estimate {
  const weight = differenceWeight(outcomes, (each) => each.mode === mode);
  return withDealError(estimate, outcomes, (each) => (weight(each) * each.share) / uptake);
}

function gap(outcomes: readonly Outcome[], first: Mode, second: Mode): Estimate {
  const both = inModes(outcomes, first, second);
  return allowingForDeals(
    differenceOf(both, aboveBase, (each) => each.mode === first),
    both,
    first,
  );
}

function effect(outcomes: readonly Outcome[], mode: AiMode, baseline: Baseline): Estimate {
  if (baseline === 'no_ai_arm') return gap(outcomes, mode, 'none');
  const own = inModes(outcomes, mode);
  return withAddedError(allowingForDeals(meanOf(own, aboveBase), own, mode), {
    error: baseError(own),
    df: PUBLISHED_DF,
  });
}

function adjustedEffect(outcomes: readonly Outcome[], mode: AiMode, baseline: Baseline): Estimate {
  const own = inModes(outcomes, mode);
  const uptake = own.reduce((sum, each) => sum + each.uptake, 0) / own.length;
  if (baseline === 'no_ai_arm') {
    const both = inModes(outcomes, mode, 'none');
    const rows = both.map((each) => ({
      cluster: each.cluster,
      x: [1, Number(each.mode === mode)],
      y: aboveBase(each),
      per: each.uptake,
    }));
    return allowingForDeals(ratioOfContrasts(rows, [0, 1]), both, mode, uptake);
  }
  const ratio = allowingForDeals(
    ratioOf(own, aboveBase, (each) => each.uptake),
    own,
    mode,
    uptake,
  );
  return withAddedError(ratio, { error: baseError(own) / uptake, df: PUBLISHED_DF });
}

function compared(offers: readonly DecisionRow[]): Comparison {
  return {
    assisted: meanOf(offers, (row) => (row.assisted ? row.jointGain : null)),
    manual: meanOf(offers, (row) => (row.assisted ? null : row.jointGain)),
    difference: differenceOf(
      offers,
      (row) => row.jointGain,
      (row) => row.assisted,
    ),
  };
}

function jointSurplusOf(offers: readonly DecisionRow[]): JointSurplus {
  return { perOffer: compared(offers), perTrade: compared(offers.filter((row) => row.traded)) };
}

function isNonUser(seat: SeatRow): boolean {
  return !seat.helpedOnOffer && seat.decisions.every((row) => row.actor !== 'stand_in');
}

function gameOutcomes(seats: readonly SeatRow[]): Outcome[] {
  return [...groupBy(seats, (seat) => seat.game)].map(([game, trio]) => outcomeOf(game, trio));
}

function modesIn(games: readonly Outcome[]): Mode[] {
  return MODES.filter((mode) => games.some((game) => game.mode === mode));
}

export type GroupEffects = Readonly<Partial<Record<Mode, Pick<ModeEffects, 'group'>>>>;

/** For part of a study, against the same kind of baseline as the whole. */
export function groupEffectsOf(rows: Pick<Rows, 'seats'>, baseline: Baseline): GroupEffects {
  const games = gameOutcomes(rows.seats.filter((seat) => isAnalysed(seat.game)));
  const modes = modesIn(games).filter((mode) => mode !== 'none');
  const group = corrected(modes, (mode) => effect(games, mode, baseline));
  return Object.fromEntries(modes.map((mode) => [mode, { group: group(mode) }]));
}

export function effectsOf(rows: Pick<Rows, 'seats'>): Effects {
  const seats = rows.seats.filter((seat) => isAnalysed(seat.game));
  const games = gameOutcomes(seats);
  const people = seats.map((seat) => outcomeOf(seat.game, [seat]));
  const nonUsers = seats.filter(isNonUser).map((seat) => outcomeOf(seat.game, [seat]));
  const offers = seats
    .flatMap((seat) => seat.decisions)
    .filter((row) => row.kind === 'offer' && row.chosen && row.offer !== null && row.game.mode !== 'none');

  const played = modesIn(games);
  const modes = played.filter((mode) => mode !== 'none');
  const baseline = played.includes('none') ? 'no_ai_arm' : 'published';
  const group = corrected(modes, (mode) => effect(games, mode, baseline));
  const individual = corrected(modes, (mode) => effect(people, mode, baseline));
  const pairs = modes.flatMap((second, index) => modes.slice(index + 1).map((first) => ({ first, second })));
  const between = corrected(pairs, ({ first, second }) => gap(games, first, second));
  return {
    baseline,
    modes: modes.map((mode) => ({
      mode,
      group: group(mode),
      individual: individual(mode),
      uptake: shareOf(inModes(people, mode), (each) => each.uptake === 1),
      groupAdjusted: adjustedEffect(games, mode, baseline),
      individualAdjusted: adjustedEffect(people, mode, baseline),
      spillover: effect(nonUsers, mode, baseline),
      jointSurplus: jointSurplusOf(offers.filter((row) => row.game.mode === mode)),
    })),
    between: pairs.map((pair) => ({ ...pair, group: between(pair) })),
    jointSurplus: jointSurplusOf(offers),
  };
}
