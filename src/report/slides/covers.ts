/** The first slide, the appendix's list of contents, and the last slide. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { count, listOf } from '../format.js';
import { QIAN, ZHU } from '../glossary.js';
import { html } from '../markup.js';
import type { Slide } from '../slide.js';
import { flagCounts } from './standing.js';
import { capital } from './wording.js';

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const MOST_SUMMARIES = 3;

export function openingSlide(
  { title, heldAt, people, tables, sharedDeals }: Findings,
  slides: readonly Slide[],
): Slide {
  const flagged = flagCounts(tables);
  const facts = [
    count(people, 'person', 'people'),
    count(tables.length, 'game'),
    ...(sharedDeals ? ['the same deals at every table'] : []),
  ];
  const summaries = slides.flatMap(({ summary }) => (summary ? [summary] : [])).slice(0, MOST_SUMMARIES);
  return {
    id: 'opening',
    topic: `Debrief · ${DATE.format(heldAt)}`,
    title,
    figure: html`<div><p class="facts">${facts.join(' · ')}</p>
      <ul class="cards">${summaries.map(([figure, words]) => html`<li><b>${figure}</b>${words}</li>`)}</ul></div>`,
    sentence:
      tables.length === 0
        ? 'No game has ended yet, so there are no results. Ask for the debrief again when one has.'
        : '',
    caveat: flagged.length > 0 ? `${capital(listOf(flagged))}.` : '',
    speakerNotes: [
      'Before you show this, ask the room to guess what share of the possible gain it won.',
      'Half a minute. The slides up to the questions take about 15 minutes. The appendix after them is for whatever the room asks.',
      'Who used the AI is private. Talk about the class as a whole, and let people volunteer their own stories.',
    ],
  };
}

export function appendixSlide(slides: readonly Slide[], absent: readonly string[]): Slide {
  return {
    id: 'appendix',
    topic: 'Appendix',
    title: 'More, if you want it',
    figure: html`<ul class="contents">${slides.map(({ id, topic }) => html`<li><a href="#${id}">${topic}</a></li>`)}</ul>`,
    note: 'A slide with nothing to show for this class is left out.',
    speakerNotes: ['Choose a line to jump to its slide.'],
    standsFor: absent,
  };
}

export function methodSlide({ clusters, regrouped, sharedDeals }: Findings): Slide {
  const unit = count(clusters, regrouped ? 'table' : 'trio');
  const basis =
    clusters > 1 ? `the intervals rest on your ${unit}, not on single moves` : 'one table is too few for an interval';
  const entries = [
    [
      'Gain',
      'What your holdings were worth to you at the end, less what they were worth at the start. A point is one hundredth of the possible gain, or of a share.',
    ],
    ['Intervals', `People at one table affect each other, so ${basis}.`],
    [
      'Deals',
      sharedDeals
        ? 'Every table of a round played one deal, chosen for having much to gain. The figures speak of these deals.'
        : 'Each game had a deal of its own.',
    ],
    [
      'Which games count',
      'Games with a bot count, as do those that someone left. One that ended early counts in averages only where none finished.',
    ],
    [QIAN, '“Strategic Tradeoffs Between Humans and AI in Multi-Agent Bargaining”, arXiv 2509.09071.'],
    [ZHU, '“Choose Your Agent”, arXiv 2602.12089.'],
  ] as const;
  return {
    id: 'method',
    topic: 'How were these figures made?',
    title: 'Method and sources',
    figure: html`<dl>${entries.map(([term, meaning]) => html`<div><dt>${term}</dt><dd>${meaning}</dd></div>`)}</dl>`,
    speakerNotes: [
      'No study shows that skill at this game carries over to real negotiation. Use it to make the ideas concrete.',
    ],
  };
}
