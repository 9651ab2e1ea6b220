/** Which mode paid most is a question that few classes can settle. A workshop asks before against after. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import type { Estimate } from '../../analysis/estimate.js';
import type { Mode } from '../../table/options.js';
import { FEWEST_CLUSTERS } from '../bar-layout.js';
import { listOf, percent } from '../format.js';
import { ZHU } from '../glossary.js';
import type { ChartSlide, Panel } from '../slide.js';
import {
  COULD_BE_CHANCE,
  capital,
  differencesFromStudy,
  earlyEndsLeftOut,
  figureFor,
  GAMES,
  intervalOfGap,
  MODE_LABELS,
  MODE_PHRASES,
  moreOrLessThan,
  phrases,
  pointsBetween,
  publishedFor,
  sentences,
  sideOf,
  smallSample,
  soMany,
} from './wording.js';

const STUDIED = ['advisor', 'coach', 'delegate', 'none'] as const;
const SHARE = 'Share of the possible gain';

export function stageLabel({ change }: Findings, mode: Mode): string {
  if (change === null) return MODE_LABELS[mode];
  return mode === 'none' ? 'Before: no AI' : `After: ${mode === 'all' ? 'with AI' : MODE_LABELS[mode]}`;
}

/** Bare, “no AI led” would read as if none had. */
function choices(modes: readonly Mode[]): string {
  return listOf(modes.map((mode) => (mode === 'none' ? '“No AI”' : MODE_PHRASES[mode])));
}

function votesSentence({ preference: { rows, leaders }, helps }: Findings): string {
  const top = leaders[0] && figureFor(rows, leaders[0]);
  if (helps.length === 0 || !top) return '';
  const votes = soMany(top, ['vote', 'votes']);
  return leaders.length > 1
    ? `In the poll, ${choices(leaders)} tied, with ${votes} each.`
    : `In the poll, ${choices(leaders)} led, with ${votes}.`;
}

export function preferenceSlide(findings: Findings): ChartSlide | null {
  const { preference, helps } = findings;
  const { rows, leaders, settled } = preference;
  if (votesSentence(findings) === '') return null;
  // The study's shares are of a choice among just these.
  const comparable = helps.join() === 'advisor,coach,delegate';
  const bars = rows.map(({ key, figure }) => ({
    label: MODE_LABELS[key],
    figure,
    reference: comparable ? publishedFor(STUDY.preferred, key) : undefined,
    tone: leaders.includes(key) ? ('lead' as const) : ('plain' as const),
  }));
  const panel: Panel = {
    title: 'The help you would want next time',
    unit: 'rate',
    noun: ['vote', 'votes'],
    source: ZHU,
    bars,
  };
  return {
    id: 'preference',
    topic: 'Which help did you prefer?',
    title: leaders.length > 1 ? 'The vote was tied' : `${capital(choices(leaders))} got the most votes`,
    panels: [panel],
    sentence: sentences(votesSentence(findings), comparable && `In ${ZHU}, the Advisor led.`),
    caveat: sentences(
      smallSample(rows[0]?.figure ?? null) ||
        (!settled && leaders.length === 1 && 'Another class could well vote otherwise.'),
      differencesFromStudy([panel]),
    ),
    speakerNotes: [
      'Everyone voted before seeing any results. One assistant stood behind every kind of help: only the control differed.',
    ],
  };
}

function earlyEnds({ unfinished }: Findings): string | false {
  return unfinished.length > 0 && `Every game with ${phrases(unfinished)} ended early, with fewer turns to gain in.`;
}

function beforeAndAfter(findings: Findings, change: Estimate): ChartSlide {
  const { earnings, benchmarks, sharedDeals } = findings;
  const [before = 0, after = 0] = earnings.rows.map(({ figure }) => figure.estimate ?? 0);
  const bars = earnings.rows.map(({ key, figure }, at) => ({
    label: stageLabel(findings, key),
    figure,
    reference: benchmarks.rounds.find(({ position }) => position === at + 1)?.planner ?? undefined,
    tone: at === 1 ? ('lead' as const) : ('plain' as const),
  }));
  const title = `You won ${percent(before)} without AI, then ${percent(after)} with it`;
  const gap = pointsBetween(after, before);
  const [first, second] = bars.map(({ reference }) => reference);
  return {
    id: 'earnings',
    topic: 'Before and after',
    title,
    summary: [percent(after), `of the possible gain with AI, after ${percent(before)} without`],
    panels: [{ title: SHARE, unit: 'share', noun: GAMES, source: 'planners', bars }],
    sentence: sentences(
      `In the second round you won ${moreOrLessThan(gap)} in the first.`,
      intervalOfGap(change, 'points'),
      first !== undefined &&
        second !== undefined &&
        `On the same deals, planners won ${percent(first)}, then ${percent(second)}.`,
    ),
    note: earlyEndsLeftOut(findings, findings.unfinished),
    caveat: sentences(
      earlyEnds(findings),
      gap !== 0 && sideOf(change) === null && COULD_BE_CHANCE,
      `The second round also had practice, and ${sharedDeals ? 'another deal' : 'other deals'}.`,
    ),
    speakerNotes: [
      'A minute and a half. Ask what else changed between the rounds, besides the AI.',
      'The planners’ mark shows how hard each round’s deal was. If it moved as much as the class did, the deal explains the change.',
    ],
    discussion: {
      finding: `${title}.`,
      question: 'How would you tell the AI’s part from practice and luck?',
      goodAnswer: 'Give the AI to half of the tables, chosen at random, on the same deal at the same time.',
    },
  };
}

function studyPanel(modes: readonly Mode[]): Panel {
  const bars = STUDIED.filter((mode) => mode === 'none' || modes.includes(mode)).map((mode) => ({
    label: MODE_LABELS[mode],
    figure: { n: STUDY.games[mode], estimate: STUDY.surplus[mode], interval: null },
    tone: 'quiet' as const,
  }));
  return { title: `The same in ${ZHU}, on other deals`, unit: 'share', noun: GAMES, bars };
}

function ranking(findings: Findings): ChartSlide | null {
  const { earnings, oneOrder, modes, unfinished } = findings;
  const known = earnings.rows.filter(({ figure }) => figure.estimate !== null);
  if (known.length < 2) return null;
  const settled = earnings.settled && unfinished.length === 0 && findings.clusters >= FEWEST_CLUSTERS;
  const studied = modes.includes('delegate') && (modes.includes('advisor') || modes.includes('coach'));
  const bars = known.map(({ key, figure }) => ({
    label: MODE_LABELS[key],
    figure,
    tone: settled && earnings.leaders.includes(key) ? ('lead' as const) : ('plain' as const),
  }));
  const results = listOf(known.map(({ key, figure }) => `${percent(figure.estimate ?? 0)} with ${MODE_PHRASES[key]}`));
  const oneHelp = known.filter(({ key }) => key !== 'none').length === 1;
  const question = oneHelp ? 'Does help pay?' : 'Which kind of help pays most?';
  return {
    id: 'earnings',
    topic: settled ? question : 'An open question',
    title: settled ? `In this class, tables won most with ${phrases(earnings.leaders)}` : question,
    panels: [
      { title: `Your ${SHARE.toLowerCase()}`, unit: 'share', noun: GAMES, bars },
      ...(studied ? [studyPanel(modes)] : []),
    ],
    sentence: sentences(`You won ${results}.`, votesSentence(findings)),
    caveat: sentences(
      earlyEnds(findings),
      !settled && `Your games do not settle ${oneHelp ? 'it' : 'which is best'}.`,
      oneOrder && 'Everyone played these in one order, so practice counts too.',
      studied && `The Delegate led in ${ZHU}, and even there the lead was uncertain.`,
    ),
    note: earlyEndsLeftOut(findings, unfinished),
    speakerNotes: [
      'One minute. Ask for a guess before you show this. Unless the title names a winner, do not name one: it takes hundreds of players to tell.',
      `In ${ZHU}, the Advisor got the most votes, yet tables won most with the Delegate. One assistant stood behind both. Ask why that could be.`,
      'A game counts under its kind of help whether or not anyone used it.',
    ],
    discussion: {
      finding: votesSentence(findings) || 'You could take the AI’s help or leave it.',
      question: 'Which decisions would you hand over, and which would you keep even at a price?',
      goodAnswer: 'It names what control buys: learning, responsibility, or goals that the AI does not know of.',
    },
  };
}

export function earningsSlide(findings: Findings): ChartSlide | null {
  const { change } = findings;
  return change !== null && change.estimate !== null ? beforeAndAfter(findings, change) : ranking(findings);
}
