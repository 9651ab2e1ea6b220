import type { Estimate } from '../analysis/estimate.js';
import type { Markup } from './markup.js';

/** `rate` is so many of `n`, `share` a mean of fractions, `points` a difference of two, and `cents` a sum of money. */
export type Unit = 'rate' | 'share' | 'points' | 'cents';

export type Figure = Pick<Estimate, 'n' | 'estimate' | 'interval'> & Partial<Pick<Estimate, 'clusters'>>;

export interface Bar {
  readonly label: string;
  /** Null is withheld for privacy. */
  readonly figure: Figure | null;
  /** What `n` counts, where it differs from the panel's. */
  readonly noun?: Noun;
  /** A figure to compare with, drawn as a diamond. The panel says whose it is. */
  readonly reference?: number | undefined;
  /** The bar that the title is about is `lead`. A published figure is `quiet`. */
  readonly tone?: 'lead' | 'plain' | 'quiet';
}

export type Noun = readonly [one: string, many: string];

/** One bar chart, which both the page and the PNGs can draw. */
export interface Panel {
  readonly title: string;
  readonly unit: Unit;
  readonly noun: Noun;
  readonly bars: readonly Bar[];
  /** Whose figures the diamonds are. */
  readonly source?: string;
}

/** A term and what it means. */
export type Gloss = readonly [term: string, meaning: string];

export interface Slide {
  readonly id: string;
  /** The question that the slide asks. */
  readonly topic: string;
  /** Its answer, as far as the figures give one. */
  readonly title: string;
  /** Anything but a bar chart. It stands before the panels. */
  readonly figure?: Markup | null;
  readonly panels?: readonly Panel[];
  readonly sentence?: string;
  /** The ideas from negotiation that this class's play has just shown. */
  readonly ideas?: readonly Gloss[];
  /** What the figures cannot settle or prove. */
  readonly caveat?: string;
  /** Small print. */
  readonly note?: string;
  /** The terms that no earlier slide has used. The deck fills these in. */
  readonly terms?: readonly Gloss[];
  /** The finding in brief, for the opening slide. */
  readonly summary?: readonly [figure: string, words: string];
  /** A question that follows from it, for the closing discussion. */
  readonly discussion?: Discussion;
  /** For the teacher alone. */
  readonly speakerNotes: readonly string[];
  /** The names of slides that are left out, whose links open this one. */
  readonly standsFor?: readonly string[];
}

export interface Discussion {
  readonly finding: string;
  readonly question: string;
  readonly goodAnswer: string;
}

export type ChartSlide = Slide & { readonly panels: readonly Panel[]; readonly sentence: string };
