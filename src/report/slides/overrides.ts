/** The finding `overrideCost`: what it cost to go against a suggestion. */
import type { OverrideKind } from '../../analysis/debrief/assistance.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { count, dollars } from '../format.js';
import type { Bar, ChartSlide, Gloss } from '../slide.js';
import { sentences, sideOf } from './wording.js';

const AVERSION: Gloss = [
  'Algorithm aversion',
  'trusting your own judgement over a machine’s, even where the machine does better.',
];

export function overrideSlide({ overrides, helps, vetoes }: Findings): ChartSlide | null {
  if (overrides === null || overrides.cost.estimate === null) return null;
  const { cost, kinds, unjudged } = overrides;
  const labels: Readonly<Record<OverrideKind, string>> = {
    advisorOffer: 'Of the Advisor’s offer',
    otherOffer: helps.includes('delegate') && vetoes ? 'Of the Coach’s or Delegate’s offer' : 'Of the Coach’s offer',
    answer: 'Of a suggested answer',
  };
  const parts = kinds.map(({ key, figure }): Bar => ({ label: labels[key], figure }));
  const bars: Bar[] =
    parts.length === 1
      ? parts.map((bar) => ({ ...bar, tone: 'lead' }))
      : [{ label: 'Any override', figure: cost, tone: 'lead' }, ...parts];
  const possibleKinds = 1 + Number(helps.includes('advisor')) + Number(helps.includes('coach') || vetoes);
  const each = dollars(Math.abs(overrides.cost.estimate));
  const side = sideOf(cost);
  const titles = {
    above: `Overriding the AI cost you ${each} a time`,
    below: `Overriding the AI earned you ${each} a time`,
  };
  const title = side === null ? 'No clear cost or gain from overriding the AI' : titles[side];
  return {
    id: 'overrides',
    topic: 'What did overriding cost?',
    title,
    ...(side && { summary: [each, `${side === 'above' ? 'given up' : 'gained'} each time that you overrode the AI`] }),
    panels: [{ title: 'Expected gain given up, per override', unit: 'cents', noun: ['override', 'overrides'], bars }],
    sentence: `Each of these ${count(cost.n, 'override')} is set against the suggestion, on what you knew then.`,
    ideas: side === 'above' ? [AVERSION] : [],
    caveat: sentences(
      side === null && 'These games do not settle it: overriding may have helped or hurt.',
      'The planner is the judge here, and may favour moves like its own.',
    ),
    note: sentences(
      kinds.length > 0 && kinds.length < possibleKinds && 'Other kinds of override are left out, for privacy.',
      unjudged && 'Overrides that have not been judged yet are left out.',
    ),
    speakerNotes: [
      'A minute and a half. Ask what made a suggestion look wrong. Do not ask who overrode: use of the AI is private.',
      'The figure is expected gain over the rest of the game, so a lucky or unlucky answer does not move it. The same search grades each student’s review.',
      'Keeping a draft that the Coach approved is no override.',
    ],
    discussion: {
      finding: `${title}.`,
      question: 'What would an assistant have to show you to earn your trust?',
      goodAnswer:
        'Its reasons, its record and how sure it is. Overriding makes sense when you know something that it does not.',
    },
  };
}
