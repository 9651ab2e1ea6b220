/** Which figures on use of AI are left out, and why. */

import type { Omission, PrivateTopic } from '../../analysis/debrief/ai-findings.js';
import { FEWEST_IN_POOL } from '../../analysis/debrief/anonymity.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { groupBy } from '../../analysis/regression.js';
import { count, listOf, percent } from '../format.js';
import { ZHU } from '../glossary.js';
import { html, type Markup } from '../markup.js';
import type { Slide } from '../slide.js';
import { capital } from './wording.js';

const NAMES: Readonly<Record<PrivateTopic, string>> = {
  market: 'what the AI’s offers earned',
  overrides: 'what overriding cost',
  uptake: 'how often you asked for help',
  filter: 'what you did with advice',
  spillover: 'how those who took no help fared',
};

const PUBLISHED = [
  [percent(STUDY.used.offer.delegate), 'of offers were handed to the Delegate, where there was one'],
  [percent(STUDY.followedAdvisor), 'of the Advisor’s offers went out unchanged'],
  [percent(STUDY.keptAfterCoach.offer), 'of people’s own offers were kept after hearing the Coach'],
] as const;

/** A class can have the number and still fall short, since only these count. */
function whoCounts(topic: PrivateTopic): string {
  if (topic === 'spillover') return 'who finished a game with the same kind of help and no bot';
  return topic === 'market'
    ? `in games with help, and ${FEWEST_IN_POOL} for each kind that it counts`
    : 'who played with the same kind of help';
}

function reasonFor(omission: Omission & { readonly topic: PrivateTopic }): string {
  switch (omission.why) {
    case 'fewPeople':
      return `This needs at least ${omission.least} people ${whoCounts(omission.topic)}. With fewer, you could work out what someone else did.`;
    case 'hostPlayed':
      return `A host played. The games of those they played with cannot count, which leaves fewer than the ${omission.least} people needed.`;
    case 'oneSided':
      return 'Too few people fall on one side of the comparison. To say which side would show who used the AI.';
    case 'unjudged':
      return 'The moves have not been judged yet. Ask for the debrief again in a minute.';
    case 'vague':
      return 'It rests on so few players that it is too uncertain to tell you anything.';
  }
}

function reasonsOf({ omissions }: Findings): Markup {
  const entries = [...groupBy(omissions, reasonFor)].map(
    ([reason, some]) =>
      html`<div><dt>${capital(listOf(some.map(({ topic }) => NAMES[topic])))}</dt><dd>${reason}</dd></div>`,
  );
  return html`<dl class="reasons">${entries}</dl>`;
}

export function privacySlide(findings: Findings): Slide | null {
  const { omissions, smallTeam, people } = findings;
  if (omissions.length === 0) return null;
  const base = { id: 'privacy', standsFor: omissions.map(({ topic }) => topic) };
  if (!smallTeam) {
    return {
      ...base,
      topic: 'What is left out?',
      title: `${omissions.length === 1 ? 'One comparison is' : 'Some figures are'} left out, and here is why`,
      figure: reasonsOf(findings),
      speakerNotes: ['Each student can see their own use of help, with the button My page on their last card.'],
    };
  }
  return {
    ...base,
    topic: 'How did you use the AI?',
    title: 'That is on your own private card',
    figure: html`<div><h3>For comparison: what people did in ${ZHU}</h3>
      <ul class="cards">${PUBLISHED.map(([figure, words]) => html`<li><b>${figure}</b>${words}</li>`)}</ul></div>`,
    sentence:
      'Your card shows how often you took help, what those offers earned, and what overriding cost you. Share as much of it as you like.',
    note: `A figure for the group needs at least ${FEWEST_IN_POOL} people. With ${count(people, 'person', 'people')}, it could show what someone else did.`,
    speakerNotes: [
      'Two minutes. The card is “Your use of help”. Anyone who lacks it can press My page on their last card. Give them a minute to read it.',
      'Ask what surprised them, and let people volunteer. A few moves each prove nothing about the AI.',
    ],
  };
}
