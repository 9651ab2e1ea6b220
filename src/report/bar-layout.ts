/** The scale and the words of a bar chart, shared by the page and the PNGs. */
import type { Interval } from '../analysis/estimate.js';
import { count, percent, points, signedDollars } from './format.js';
import type { Bar, Panel, Unit } from './slide.js';

export const FORMATS: Readonly<Record<Unit, (value: number) => string>> = {
  share: percent,
  points: (value) => `${points(value)} ${Math.abs(Math.round(value * 100)) === 1 ? 'pt' : 'pts'}`,
  cents: signedDollars,
};

export interface Scale {
  readonly low: number;
  readonly high: number;
  /** From 0 to 1 along the track. A value beyond the scale stops at its end. */
  readonly at: (value: number) => number;
}

/** A tiny class's interval can be many times its figure, so it is cut off and does not set the scale. */
export function scaleOf({ unit, bars }: Panel): Scale {
  const marks = bars.flatMap(({ figure, paper }) => [figure?.estimate ?? 0, paper ?? 0]);
  const ends = bars.flatMap(({ figure }) => (figure?.interval ? [figure.interval.low, figure.interval.high] : []));
  const step = { share: 0.25, points: 0.05, cents: 50 }[unit];
  const reach = 3 * Math.max(step, ...marks.map(Math.abs));
  const shown = unit === 'share' ? [0, 1] : [-step, step, ...ends.map((end) => Math.max(-reach, Math.min(reach, end)))];
  const low = Math.floor(Math.min(...marks, ...shown) / step) * step;
  const high = Math.ceil(Math.max(...marks, ...shown) / step) * step;
  return { low, high, at: (value) => Math.max(0, Math.min(1, (value - low) / (high - low))) };
}

/** Two or three tables can give an interval on a share such as −90% to 260%, whose ends tell a reader nothing. */
export function isVague({ low, high }: Interval, unit: Unit): boolean {
  return unit !== 'cents' && high - low > 1;
}

export interface Caption {
  /** Empty where there is no figure. */
  readonly value: string;
  /** The interval and the n, or why there is no figure. */
  readonly detail: string;
  readonly paper: string | null;
}

export function captionOf({ figure, paper, noun }: Bar, panel: Panel): Caption {
  const format = FORMATS[panel.unit];
  const [one, many] = noun ?? panel.noun;
  const reference = paper === undefined ? null : `paper ${format(paper)}`;
  if (figure === null) return { value: '', detail: 'left out for privacy', paper: reference };
  const { estimate, interval, n } = figure;
  if (estimate === null) return { value: '', detail: `no ${many}`, paper: reference };
  const end = panel.unit === 'points' ? points : format;
  const span =
    interval && (isVague(interval, panel.unit) ? 'very uncertain' : `${end(interval.low)} to ${end(interval.high)}`);
  const range = span ?? 'no interval';
  return { value: format(estimate), detail: `${range} · ${count(n, one, many)}`, paper: reference };
}

export function altOf(panel: Panel): string {
  const bars = panel.bars.map((bar) => {
    const { value, detail, paper } = captionOf(bar, panel);
    const aside = [detail.replace(' ·', ','), paper].filter((each) => each !== null).join('; ');
    return `${bar.label}${value && `: ${value}`} (${aside}).`;
  });
  return `Bar chart: ${panel.title}. ${bars.join(' ')}`;
}
