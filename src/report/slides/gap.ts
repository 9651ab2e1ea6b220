/** The finding `plannerGap`: what the class left on the table. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { hits } from '../bar-layout.js';
import { count, percent } from '../format.js';
import type { ChartSlide, Gloss, Panel } from '../slide.js';
import {
  COULD_BE_CHANCE,
  earlyEndsLeftOut,
  GAMES,
  intervalOfGap,
  moreOrLessThan,
  pointsBetween,
  sentences,
  sideOf,
  smallSample,
  soMany,
  WITH_BOTS,
} from './wording.js';

function panelsOf({ benchmarks: { own, planner, rounds } }: Findings): Panel[] {
  const overall: Panel = {
    title: 'Share of the possible gain',
    unit: 'share',
    noun: GAMES,
    bars: [
      { label: 'You', figure: own, tone: 'lead' },
      ...(planner.n > 0 ? [{ label: 'Planners', figure: planner }] : []),
    ],
  };
  const byRound: Panel = {
    title: 'Your share, round by round',
    unit: 'share',
    noun: GAMES,
    source: 'planners',
    bars: rounds.map((round) => ({
      label: `Round ${round.position}`,
      figure: round.own,
      reference: round.planner ?? undefined,
    })),
  };
  return rounds.length > 1 ? [overall, byRound] : [overall];
}

export function gapSlide(findings: Findings): ChartSlide | null {
  const { own, planner, plannerLead, tradeLeft, unfinished, rounds } = findings.benchmarks;
  if (own.estimate === null) return null;
  const won = percent(own.estimate);
  const pareto: Gloss = [
    'Pareto efficiency',
    `no trade is left that would profit both sides. In ${soMany(tradeLeft, GAMES)}, one was still there at the end.`,
  ];
  const base = {
    id: 'gap',
    topic: 'What did you leave on the table?',
    panels: panelsOf(findings),
    ideas: hits(tradeLeft) > 0 ? [pareto] : [],
    note: sentences(findings.alone && WITH_BOTS, !unfinished && earlyEndsLeftOut(findings)),
    speakerNotes: [
      'One minute. Ask how this compares with what they guessed.',
      sentences(
        'Say: everyone valued things differently, so trading could make a whole table richer.',
        '100% needs everyone’s values in the open, so the fair mark is the planner, which had to guess as you did.',
      ),
      sentences(
        'Games with a bot or a stand-in count.',
        rounds.length > 1 && 'Rounds had different deals, so a rise from one to the next need not be learning.',
      ),
    ],
    discussion: {
      finding: `You won ${won} of the possible gain.`,
      question: 'What would you have needed to know to win more, and what stops people sharing it?',
      goodAnswer:
        'What the others valued most. Telling them yours lets them charge you more, so creating value pulls against claiming it.',
    },
  };
  if (planner.estimate === null) {
    return {
      ...base,
      title: `You won ${won} of the possible gain`,
      summary: [won, 'of the possible gain was won'],
      sentence: unfinished
        ? 'Every game ended early, so none is set against planners that had all their turns.'
        : 'The planners have not played your deals yet. Ask for the debrief again in a minute.',
      caveat: smallSample(own),
    };
  }
  const gap = pointsBetween(planner.estimate, own.estimate);
  const doubt = smallSample(own) || (sideOf(plannerLead) === null && gap !== 0 ? COULD_BE_CHANCE : '');
  return {
    ...base,
    title: `You won ${won} of the possible gain. Planners won ${percent(planner.estimate)}`,
    summary:
      gap > 0
        ? [
            count(gap, 'point'),
            `behind the planners, who won ${percent(planner.estimate)} of the possible gain to your ${won}`,
          ]
        : [won, `of the possible gain was won, against ${percent(planner.estimate)} for planners`],
    sentence: sentences(
      `On your own deals, three planners won ${moreOrLessThan(gap)} you.`,
      intervalOfGap(plannerLead, 'points'),
    ),
    caveat: doubt,
  };
}
