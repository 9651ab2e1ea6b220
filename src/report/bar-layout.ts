/** The scale and the words of a bar chart, shared by the page and the PNGs. */
import type { Interval } from '../analysis/estimate.js';
import { count, dollars, percent, points } from './format.js';
import type { Bar, Figure, Panel, Unit } from './slide.js';

export const FORMATS: Readonly<Record<Unit, (value: number) => string>> = {
  rate: percent,
  share: percent,
  points: (value) => `${points(value)} ${Math.abs(Math.round(value * 100)) === 1 ? 'pt' : 'pts'}`,
  cents: dollars,
};

export interface Scale {
  readonly low: number;
  readonly high: number;
  /** From 0 to 1 along the track. A value beyond the scale stops at its end. */
  readonly at: (value: number) => number;
}

/** A tiny class's interval can be many times its figure, so it is cut off and does not set the scale. */
export function scaleOf({ unit, bars }: Panel): Scale {
  const marks = bars.flatMap(({ figure, reference }) => [figure?.estimate ?? 0, reference ?? 0]);
  const ends = bars.flatMap(({ figure }) => (figure?.interval ? [figure.interval.low, figure.interval.high] : []));
  const step = { rate: 0.25, share: 0.25, points: 0.05, cents: 50 }[unit];
  const reach = 3 * Math.max(step, ...marks.map(Math.abs));
  const shown =
    unit === 'share' || unit === 'rate'
      ? [0, 1]
      : [0, step, ...ends.map((end) => Math.max(-reach, Math.min(reach, end)))];
  const low = Math.floor(Math.min(...marks, ...shown) / step) * step;
  const high = Math.ceil(Math.max(...marks, ...shown) / step) * step;
  return { low, high, at: (value) => Math.max(0, Math.min(1, (value - low) / (high - low))) };
}

/** An interval from two tables runs from about 0% to about 100%, whatever happened. */
export const FEWEST_CLUSTERS = 3;

/** The interval, if it tells a reader anything. A few tables can give one on a share such as −90% to 260%. */
export function usefulInterval(figure: Figure | null, unit: Unit): Interval | null {
  if (!figure?.interval || (figure.clusters ?? FEWEST_CLUSTERS) < FEWEST_CLUSTERS) return null;
  return unit !== 'cents' && figure.interval.high - figure.interval.low > 1 ? null : figure.interval;
}

/** A few tables can put the end of an interval at 113% of the possible gain, so it stops at 100% unless the figure is past it. */
export function whiskerOf({ figure }: Bar, unit: Unit): Interval | null {
  const interval = usefulInterval(figure, unit);
  if (interval === null || unit !== 'share' || (figure?.estimate ?? 0) > 1) return interval;
  return { low: interval.low, high: Math.min(1, interval.high) };
}

/** How many of a rate's `n` it counts. */
export function hits({ estimate, n }: Figure): number {
  return Math.round((estimate ?? 0) * n);
}

export interface Caption {
  /** Empty where there is no figure. */
  readonly value: string;
  /** The count, or why there is no figure. */
  readonly detail: string;
  /** The interval's ends. */
  readonly range: string | null;
  readonly reference: string | null;
}

export function captionOf(bar: Bar, panel: Panel): Caption {
  const { figure, noun } = bar;
  const format = FORMATS[panel.unit];
  const [one, many] = noun ?? panel.noun;
  const reference = bar.reference === undefined ? null : `${panel.source} ${format(bar.reference)}`;
  if (figure === null) return { value: '', detail: 'left out for privacy', range: null, reference };
  if (figure.estimate === null) return { value: '', detail: `no ${many}`, range: null, reference };
  const counted = `${panel.unit === 'rate' ? `${hits(figure).toLocaleString('en-GB')} of ` : ''}${count(figure.n, one, many)}`;
  const end = panel.unit === 'points' ? points : format;
  const whisker = whiskerOf(bar, panel.unit);
  const range = whisker && `${end(whisker.low)} to ${end(whisker.high)}`;
  return { value: format(figure.estimate), detail: counted, range, reference };
}

export function altOf(panel: Panel): string {
  const bars = panel.bars.map((bar) => {
    const { value, detail, range, reference } = captionOf(bar, panel);
    const aside = [detail, range, reference].filter((each) => each !== null).join('; ');
    return `${bar.label}${value && `: ${value}`} (${aside}).`;
  });
  return `Bar chart: ${panel.title}. ${bars.join(' ')}`;
}
