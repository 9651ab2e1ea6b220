/** The first slide, the last, and the one that stands in for all the rest when there is nothing to chart. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { count, listOf } from '../format.js';
import { html } from '../markup.js';
import type { Slide } from '../slide.js';
import { flagCounts } from './standing.js';
import { capital } from './wording.js';

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function openingSlide({ title, heldAt, people, tables, colors }: Findings, agenda: readonly Slide[]): Slide {
  const marked = flagCounts(tables);
  const facts = [count(people, 'person', 'people'), count(tables.length, 'game'), `${colors} colours`];
  return {
    id: 'opening',
    topic: `Debrief · ${DATE.format(heldAt)}`,
    title,
    body: html`<div><p class="facts">${facts.join(' · ')}</p>
      <ol class="cards">${agenda.map(({ topic }, index) => html`<li><b>${index + 1}</b>${topic}</li>`)}</ol></div>`,
    ...(tables.length === 0
      ? { sentence: 'No game has ended yet, so there are no results. Ask for the debrief again when one has.' }
      : {}),
    caveat: marked.length > 0 ? `${capital(listOf(marked))}.` : '',
  };
}

export function methodSlide({ clusters, regrouped }: Findings): Slide {
  const unit = count(clusters, regrouped ? 'table' : 'trio');
  const basis =
    clusters > 1
      ? `the 95% intervals rest on your ${unit}, not on single moves`
      : 'one table is too few for an interval';
  const entries = [
    ['Gain', 'What your chips were worth to you at the end, less what they were worth at the start.'],
    [
      'Possible gain',
      'The most that a table could gain together, with nobody worse off. Shares of it are averaged over games.',
    ],
    ['Intervals', `People at one table affect each other, so ${basis}.`],
    [
      'Marked games',
      'Games with bots or stand-ins count in average gains. One that ended early counts only if none of its mode finished.',
    ],
    [
      'People and agents',
      'Qian et al., “Strategic Tradeoffs Between Humans and AI in Multi-Agent Bargaining”, arXiv 2509.09071.',
    ],
    [
      'The three modes',
      'Zhu et al., “Choose Your Agent”, arXiv 2602.12089: 243 people. Its lead for the Delegate was itself uncertain.',
    ],
  ] as const;
  return {
    id: 'method',
    topic: 'For reference',
    title: 'How to read these figures',
    body: html`<dl>${entries.map(([term, meaning]) => html`<div><dt>${term}</dt><dd>${meaning}</dd></div>`)}</dl>`,
  };
}
