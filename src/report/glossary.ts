/** Each term is explained on the first slide that uses it. */
import { STUDY } from '../analysis/debrief/papers.js';
import { whiskerOf } from './bar-layout.js';
import type { Gloss, Slide } from './slide.js';

/** The two published studies, by the names that slides call them. */
export const QIAN = 'Qian et al.';
export const ZHU = 'Zhu et al.';
export const INTERVAL = '95% interval';

const GLOSSARY: readonly (readonly [...Gloss, use: RegExp])[] = [
  ['Possible gain', 'the most that a table could gain with nobody worse off', /possible gain/i],
  ['Planner', 'a computer player that looks ahead, and knows only its own values', /planner/i],
  ['Override', 'a move other than the one the AI suggested', /overr[io]d/i],
  ['Advisor', 'suggests a move', /Advisor/],
  ['Coach', 'comments on your move', /Coach/],
  ['Delegate', 'moves for you', /Delegate/],
  ['Stand-in', 'plays for someone who is away', /stand-in/i],
  ['Bayesian agent', 'a computer player that does not look ahead', /Bayesian/],
  [INTERVAL, 'how far chance alone could move a figure', /95% interval/],
  [QIAN, 'a study of people and AI agents playing this game', /Qian/],
  [ZHU, `a study of ${STUDY.people} people playing it with AI help`, /Zhu/],
];

/** The words that a slide shows, apart from those that a host or a player typed. */
function wordsOf({ id, topic, title, figure, panels = [], sentence, ideas = [], caveat, note }: Slide): string {
  const charts = panels.flatMap((panel) => [
    panel.title,
    ...panel.bars.flatMap((bar) => [
      bar.label,
      bar.reference !== undefined && panel.source,
      whiskerOf(bar, panel.unit) && INTERVAL,
    ]),
  ]);
  const drawn = id === 'comments' ? '' : figure?.text.replace(/<[^>]*>/g, ' ');
  return [topic, id !== 'opening' && title, drawn, ...charts, sentence, ...ideas.flat(), caveat, note].join(' ');
}

export function termsIn(slide: Slide): Gloss[] {
  const words = wordsOf(slide);
  return GLOSSARY.filter(([, , use]) => use.test(words)).map(([term, meaning]) => [term, meaning]);
}

export function withTerms(slides: readonly Slide[]): Slide[] {
  const explained = new Set<string>();
  return slides.map((slide) => {
    const terms = termsIn(slide).filter(([term]) => !explained.has(term));
    for (const [term] of terms) explained.add(term);
    return { ...slide, terms };
  });
}
