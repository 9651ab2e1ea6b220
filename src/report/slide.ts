import type { Estimate } from '../analysis/estimate.js';
import type { Markup } from './markup.js';

/** `share` is a fraction, `points` a difference of two, and `cents` a signed sum of money. */
export type Unit = 'share' | 'points' | 'cents';

export interface Bar {
  readonly label: string;
  /** Null is withheld for privacy. */
  readonly figure: Pick<Estimate, 'n' | 'estimate' | 'interval'> | null;
  /** What `n` counts, where it differs from the panel's. */
  readonly noun?: Noun;
  /** The paper's figure, drawn as a diamond. */
  readonly paper?: number | undefined;
  /** The bar that the headline is about is `lead`. A published figure is `quiet`. */
  readonly tone?: 'lead' | 'plain' | 'quiet';
}

export type Noun = readonly [one: string, many: string];

/** One chart, which both the page and the PNGs can draw. */
export interface Panel {
  readonly title: string;
  readonly unit: Unit;
  readonly noun: Noun;
  readonly bars: readonly Bar[];
}

export interface Slide {
  readonly id: string;
  /** The question that the slide asks. */
  readonly topic: string;
  /** Its answer, from the data. */
  readonly title: string;
  readonly body: readonly Panel[] | Markup;
  readonly sentence?: string;
  /** What the class is too small to settle, or where it parts from the paper. */
  readonly caveat?: string;
  /** Small print: definitions and method. */
  readonly note?: string;
}

export type ChartSlide = Slide & { readonly body: readonly Panel[]; readonly sentence: string };
