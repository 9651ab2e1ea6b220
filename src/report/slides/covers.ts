/** The first slide, the appendix's list of contents, and the last slide. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { FEWEST_CLUSTERS } from '../bar-layout.js';
import { count, listOf } from '../format.js';
import { QIAN, ZHU } from '../glossary.js';
import { html } from '../markup.js';
import type { Slide } from '../slide.js';
import { flagCounts } from './standing.js';
import { capital, pooledArms, sentences } from './wording.js';

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const MOST_SUMMARIES = 3;

export function openingSlide(
  { title, heldAt, people, tables, sharedDeals, alone, arms, omissions, smallTeam }: Findings,
  slides: readonly Slide[],
): Slide {
  const flagged = flagCounts(tables);
  const facts = [
    count(people, 'person', 'people'),
    count(tables.length, 'game'),
    ...(alone ? ['one person and two bots in each'] : []),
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
    caveat: sentences(flagged.length > 0 && `${capital(listOf(flagged))}.`, pooledArms(arms)),
    speakerNotes: [
      'Before you show this, ask the room to guess what share of the possible gain it won.',
      'Half a minute. The slides up to the questions take about 15 minutes. The appendix after them is for whatever the room asks.',
      'Who used the AI is private. Talk about the class as a whole, and let people volunteer their own stories.',
      ...(!smallTeam && omissions.some(({ topic }) => topic === 'market' || topic === 'overrides')
        ? ['A finding on the AI is missing for this class. “What is left out?” in the appendix says why.']
        : []),
      ...(arms > 1 ? ['To compare the arms, press Data on your desk and open results.html.'] : []),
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

function intervalBasis({ clusters, alone }: Findings): string {
  const [why, unit] = alone
    ? ['One person’s moves tend to be alike', count(clusters, 'person', 'people')]
    : ['People at one table affect each other', count(clusters, 'table')];
  return clusters < FEWEST_CLUSTERS
    ? `${why}, and with ${unit} there is too little for an interval.`
    : `${why}, so the intervals rest on your ${unit}, not on single moves.`;
}

export function methodSlide(findings: Findings): Slide {
  const { sharedDeals, alone } = findings;
  const entries = [
    [
      'Gain',
      'What your holdings were worth to you at the end, less what they were worth at the start. A point is one hundredth of the possible gain, or of a share.',
    ],
    ['Intervals', intervalBasis(findings)],
    [
      'Deals',
      sharedDeals
        ? 'Every table of a round played one deal, chosen for having much to gain. The figures speak of these deals.'
        : 'Each game had a deal of its own.',
    ],
    [
      'Which games count',
      sentences(
        alone
          ? 'A table’s gain includes what its two bots gained.'
          : 'Games with a bot count, as do those that someone left.',
        'A game that ended early counts in averages only where none finished.',
      ),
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
