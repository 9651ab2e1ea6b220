/** Words that several slides share. */
import type { Findings } from '../../analysis/debrief/findings.js';
import type { GameFlag } from '../../analysis/debrief/outcomes.js';
import type { Estimate } from '../../analysis/estimate.js';
import type { Mode } from '../../table/options.js';
import { FEWEST_CLUSTERS, FORMATS, hits, usefulInterval } from '../bar-layout.js';
import { count, listOf, points, signedDollars } from '../format.js';
import type { Figure, Noun, Panel } from '../slide.js';

export const MODE_LABELS: Readonly<Record<Mode, string>> = {
  advisor: 'Advisor',
  coach: 'Coach',
  delegate: 'Delegate',
  hint: 'Hints',
  all: 'Any help',
  chosen: 'Own choice',
  none: 'No AI',
};

/** As in "you preferred ...". */
export const MODE_PHRASES: Readonly<Record<Mode, string>> = {
  advisor: 'the Advisor',
  coach: 'the Coach',
  delegate: 'the Delegate',
  hint: 'hints',
  all: 'a choice of help',
  chosen: 'the help that each had picked',
  none: 'no AI',
};

export const FLAG_LABELS: Readonly<Record<GameFlag, string>> = {
  early: 'ended early',
  standIn: 'had a stand-in',
  bot: 'had a bot',
};

export const GAMES: Noun = ['game', 'games'];
export const OFFERS: Noun = ['offer', 'offers'];
export const ANSWERS: Noun = ['answer', 'answers'];
export const MOVES: Noun = ['move', 'moves'];

type Part = string | false | null | undefined;

export function sentences(...parts: readonly Part[]): string {
  return parts.filter(Boolean).join(' ');
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function phrases(modes: readonly Mode[]): string {
  return listOf(modes.map((mode) => MODE_PHRASES[mode]));
}

export function figureFor<K, F>(rows: readonly { readonly key: K; readonly figure: F }[], key: K): F | null {
  return rows.find((row) => row.key === key)?.figure ?? null;
}

export function estimateFor<K>(
  rows: readonly { readonly key: K; readonly figure: Estimate | null }[],
  key: K,
): number | null {
  return figureFor(rows, key)?.estimate ?? null;
}

/** Which side of `mark` the whole interval lies on. Null if it straddles it, or there is none worth showing. */
export function sideOf(figure: Figure | null, mark = 0): 'above' | 'below' | null {
  if (!figure?.interval || (figure.clusters ?? FEWEST_CLUSTERS) < FEWEST_CLUSTERS) return null;
  return figure.interval.low > mark ? 'above' : figure.interval.high < mark ? 'below' : null;
}

/** In whole points: the gap between two shares as a reader would work it out from the rounded figures. */
export function pointsBetween(one: number, other: number): number {
  return Math.round(one * 100) - Math.round(other * 100);
}

/** As in "won 3 points more than", or "won as much as". */
export function moreOrLessThan(gap: number): string {
  return gap === 0 ? 'as much as' : `${count(Math.abs(gap), 'point')} ${gap < 0 ? 'less' : 'more'} than`;
}

/** The interval of a difference that no bar shows, as a sentence. */
export function intervalOfGap(gap: Estimate, unit: 'points' | 'cents'): string {
  const interval = usefulInterval(gap, unit);
  if (interval === null) return '';
  const end = unit === 'points' ? points : signedDollars;
  return `The gap’s 95% interval is ${end(interval.low)} to ${end(interval.high)}.`;
}

/** As in "46 of 120 offers". */
export function soMany(rate: Figure, [one, many]: Noun): string {
  return `${hits(rate).toLocaleString('en-GB')} of ${count(rate.n, one, many)}`;
}

/** A published figure, for the keys that have one. */
export function publishedFor(figures: Readonly<Partial<Record<string, number>>>, key: string): number | undefined {
  return figures[key];
}

/** Squares an average over fewer games with the count on the first slide. `kept` are the modes whose early ends count. */
export function earlyEndsLeftOut({ tables }: Pick<Findings, 'tables'>, kept: readonly Mode[] = []): string {
  const left = tables.filter(({ mode, flags }) => flags.includes('early') && !kept.includes(mode)).length;
  return left === 0 ? '' : `${count(left, 'game')} that ended early ${left === 1 ? 'is' : 'are'} left out.`;
}

export const WITH_BOTS = '“You” is the whole table: one person and two bots.';

export function pooledArms(arms: number): string {
  return arms > 1 ? `Tables played ${arms} versions of the game, the study’s arms. Every figure pools them.` : '';
}

export const COULD_BE_CHANCE = 'These games do not settle it: the gap could be chance.';

/** Fewer independent tables than this give intervals too wide to tell much. */
const FEW_CLUSTERS = 5;

export function smallSample(figure: Pick<Estimate, 'clusters'> | null): string {
  if (figure === null || figure.clusters === 0 || figure.clusters >= FEW_CLUSTERS) return '';
  if (figure.clusters === 1) return 'One table gives no interval: this is what happened, not what to expect.';
  return `With only ${count(figure.clusters, 'table')}, this is what happened, not what to expect.`;
}

/** Published figures have noise of their own, so a smaller gap than this is not worth a remark. */
const NOTABLE_GAP = 0.05;

/** Names the first figures whose intervals, as printed, leave out the published one. */
export function differencesFromStudy(
  panels: readonly Panel[],
  name: (label: string, panel: Panel) => string = (label) => label,
): string {
  const gaps = panels.flatMap((panel) =>
    panel.bars.flatMap(({ label, figure, reference }) => {
      const far = reference !== undefined && Math.abs((figure?.estimate ?? reference) - reference) >= NOTABLE_GAP;
      const side = far ? sideOf(figure, reference) : null;
      const nearEnd = side === 'above' ? figure?.interval?.low : figure?.interval?.high;
      const [own, theirs, end] = [figure?.estimate, reference, nearEnd].map((value) => FORMATS[panel.unit](value ?? 0));
      return side === null || end === theirs ? [] : [`${name(label, panel)} (${own} against ${theirs})`];
    }),
  );
  const rest = gaps.length > 2 ? [`${gaps.length - 2} more`] : [];
  const study = panels.find(({ source }) => source)?.source;
  return gaps.length === 0 ? '' : `You differ from ${study} on ${listOf([...gaps.slice(0, 2), ...rest])}.`;
}

export function hasFigure(panels: readonly Panel[]): boolean {
  return panels.some((panel) => panel.bars.some(({ figure }) => (figure?.estimate ?? null) !== null));
}
