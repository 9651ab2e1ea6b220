/** Words that several slides share. */
import type { GameFlag } from '../../analysis/debrief/outcomes.js';
import type { Estimate } from '../../analysis/estimate.js';
import type { Mode } from '../../table/options.js';
import { FORMATS, isVague } from '../bar-layout.js';
import { count, listOf, points } from '../format.js';
import type { Noun, Panel } from '../slide.js';

export const MODE_LABELS: Readonly<Record<Mode, string>> = {
  advisor: 'Advisor',
  coach: 'Coach',
  delegate: 'Delegate',
  all: 'Any help',
  none: 'No AI',
};

/** As in "you preferred ...". */
export const MODE_PHRASES: Readonly<Record<Mode, string>> = {
  advisor: 'the Advisor',
  coach: 'the Coach',
  delegate: 'the Delegate',
  all: 'a choice of help',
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

/** Which side of `mark` the whole interval lies on. Null if it straddles it, or there is none. */
export function sideOf(figure: Pick<Estimate, 'interval'> | null, mark = 0): 'above' | 'below' | null {
  if (!figure?.interval) return null;
  return figure.interval.low > mark ? 'above' : figure.interval.high < mark ? 'below' : null;
}

/** As in "won 3 points more". */
export function moreOrLess(gap: number): string {
  return `${count(Math.abs(Math.round(gap * 100)), 'point')} ${gap < 0 ? 'less' : 'more'}`;
}

/** The interval and n of a difference in points that no bar shows. */
export function intervalNote({ interval, n }: Estimate, [one, many]: Noun): string {
  const ends = interval && `95% interval ${points(interval.low)} to ${points(interval.high)}, `;
  const range = interval && isVague(interval, 'points') ? 'very uncertain, ' : (ends ?? '');
  return `(${range}${count(n, one, many)})`;
}

/** Fewer independent tables than this give intervals too wide to tell much. */
const FEW_CLUSTERS = 5;

export function smallSample(figure: Pick<Estimate, 'clusters'> | null): string {
  if (figure === null || figure.clusters === 0 || figure.clusters >= FEW_CLUSTERS) return '';
  if (figure.clusters === 1) return 'One table gives no interval: this is what happened, not what to expect.';
  return `With only ${count(figure.clusters, 'table')}, these figures could be far off.`;
}

/** The paper's figures have noise of their own, so a smaller gap than this is not worth a remark. */
const NOTABLE_GAP = 0.05;

/** Names the first figures whose intervals leave out the paper's. */
export function differencesFromPaper(
  panels: readonly Panel[],
  name: (label: string, panel: Panel) => string = (label) => label,
): string {
  const gaps = panels.flatMap((panel) =>
    panel.bars.flatMap(({ label, figure, paper }) => {
      const far = paper !== undefined && Math.abs((figure?.estimate ?? paper) - paper) >= NOTABLE_GAP;
      const side = far ? sideOf(figure, paper) : null;
      const [own, theirs] = [figure?.estimate, paper].map((value) => FORMATS[panel.unit](value ?? 0));
      return side === null ? [] : [`${name(label, panel)} (${own} against ${theirs})`];
    }),
  );
  const rest = gaps.length > 2 ? [`${gaps.length - 2} more`] : [];
  return gaps.length === 0 ? '' : `This differs from the paper: ${listOf([...gaps.slice(0, 2), ...rest])}.`;
}

export function hasFigure(panels: readonly Panel[]): boolean {
  return panels.some((panel) => panel.bars.some(({ figure }) => (figure?.estimate ?? null) !== null));
}
