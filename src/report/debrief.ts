import type { Dataset } from '../analysis/dataset.js';
import { findingsOf } from '../analysis/debrief/findings.js';
import { slidePng } from './bar-png.js';
import { deckOf } from './deck.js';
import { pageOf } from './page.js';
import { pooledArms, sentences } from './slides/wording.js';
import type { Picture } from './svg.js';

export interface Headline extends Picture {
  /** A file name, such as `gap.png`. */
  readonly name: string;
  /** Plain text to post with the picture. Like `alt`, it holds nothing that a host or a player typed. */
  readonly sentence: string;
}

export interface Debrief {
  readonly html: string;
  /** Up to three. None where no game has an offer or a result to chart. */
  readonly headlines: Headline[];
}

export function debriefPage(dataset: Dataset): string {
  const findings = findingsOf(dataset);
  return pageOf(findings, deckOf(findings));
}

export function debriefOf(dataset: Dataset): Debrief {
  const findings = findingsOf(dataset);
  const deck = deckOf(findings);
  const pictures = deck.headlines.map((slide, at) => ({
    name: `${slide.id}.png`,
    ...slidePng(slide, findings.simulated),
    sentence: sentences(
      findings.simulated && 'Simulated data.',
      at === 0 && pooledArms(findings.arms),
      `${slide.title}.`,
      slide.sentence,
      slide.caveat,
    ),
  }));
  return { html: pageOf(findings, deck), headlines: pictures };
}
