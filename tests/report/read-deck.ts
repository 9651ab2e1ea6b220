import type { Dataset } from '../../src/analysis/dataset.js';
import { findingsOf } from '../../src/analysis/debrief/findings.js';
import { captionOf } from '../../src/report/bar-layout.js';
import { deckOf } from '../../src/report/deck.js';
import { pageOf } from '../../src/report/page.js';
import { type ClassPlan, simulatedClass } from '../analysis/simulated-class.js';

const classes = new Map<string, Dataset>();

/** Each class is played once, however many tests read it. */
export function classOf(plan: ClassPlan) {
  const key = JSON.stringify(plan);
  if (!classes.has(key)) classes.set(key, simulatedClass(plan).dataset);
  return classes.get(key);
}

export function read(dataset: Dataset) {
  const findings = findingsOf(dataset);
  const deck = deckOf(findings);
  const slides = [...deck.main, ...deck.appendix];
  const html = pageOf(findings, deck);
  const slide = (id) => slides.find((each) => each.id === id);
  /** A bar's printed value and the small print beside it. */
  const bar = (id, label, panel = 0) => {
    const chart = slide(id).panels[panel];
    const found = chart.bars.find((each) => each.label === label);
    return found && { ...captionOf(found, chart), figure: found.figure };
  };
  const words = html.slice(html.indexOf('<main>'), html.indexOf('</main>'));
  /** What a slide puts on the projector. */
  const shown = (id) =>
    words
      .split('<section ')
      .find((section) => section.startsWith(`id="${id}"`))
      .replace(/<aside.*<\/footer>/s, '')
      .replace(/^[^>]*>|<[^>]*>/g, ' ');
  return { ...deck, findings, slides, html, words, slide, bar, shown, ids: slides.map(({ id }) => id) };
}
