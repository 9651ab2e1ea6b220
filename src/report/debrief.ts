import type { Dataset } from '../analysis/dataset.js';
import { findingsOf } from '../analysis/debrief/findings.js';
import { slidePng } from './bar-png.js';
import { deckOf } from './deck.js';
import { pageOf } from './page.js';
import type { Picture } from './png.js';
import { sentences } from './slides/wording.js';

export interface Headline extends Picture {
  /** A file name, such as `earnings.png`. */
  readonly name: string;
  /** Plain text to post with the picture. Like `alt`, it holds nothing that a host or a player typed. */
  readonly sentence: string;
}

export interface Debrief {
  readonly html: string;
  /** Two or three. None where no game has an offer or a result to chart. */
  readonly headlines: Headline[];
}

export async function debriefOf(dataset: Dataset): Promise<Debrief> {
  const findings = findingsOf(dataset);
  const { slides, headlines } = deckOf(findings);
  const pictures = headlines.map(async (slide) => ({
    name: `${slide.id}.png`,
    ...(await slidePng(slide, findings.simulated)),
    sentence: sentences(findings.simulated && 'Simulated data.', `${slide.title}.`, slide.sentence, slide.caveat),
  }));
  return { html: pageOf(findings, slides), headlines: await Promise.all(pictures) };
}
