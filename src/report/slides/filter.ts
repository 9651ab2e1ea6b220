/** The human filter: what people did with advice, and what that cost or earned. */
import type { Override } from '../../analysis/debrief/assistance.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { count, dollars, percent } from '../format.js';
import type { Bar, ChartSlide, Panel } from '../slide.js';
import {
  ANSWERS,
  differencesFromPaper,
  estimateFor,
  figureFor,
  hasFigure,
  MOVES,
  OFFERS,
  sentences,
  sideOf,
  smallSample,
} from './wording.js';

export const WITHHELD = 'A figure is left out if it could show who used the AI.';

const REACTIONS = { followed: 'Followed', edited: 'Edited', ignored: 'Ignored', changed: 'Edited or ignored' };

export function filterSlide({ filter, helps, adviceUnasked }: Findings): ChartSlide | null {
  const { advised, keptAfterCoach } = filter;
  const advisor: Panel = {
    title: 'What became of the Advisor’s offers',
    unit: 'share',
    noun: OFFERS,
    bars: advised.map(({ key, figure }) => ({
      label: REACTIONS[key],
      figure,
      ...(key === 'followed' ? { paper: STUDY.followedAdvisor, tone: 'lead' } : {}),
    })),
  };
  const coach: Panel = {
    title: 'Drafts kept after hearing the Coach',
    unit: 'share',
    noun: OFFERS,
    bars: [
      { label: 'Offers kept', figure: keptAfterCoach.offer, paper: STUDY.keptAfterCoach.offer },
      { label: 'Answers kept', figure: keptAfterCoach.answer, paper: STUDY.keptAfterCoach.answer, noun: ANSWERS },
    ],
  };
  const body = [...(helps.includes('advisor') ? [advisor] : []), ...(helps.includes('coach') ? [coach] : [])];
  if (!hasFigure(body)) return null;
  const followed = estimateFor(advised, 'followed');
  const kind = keptAfterCoach.offer === null ? 'answer' : 'offer';
  const kept = keptAfterCoach[kind]?.estimate ?? null;
  return {
    id: 'filter',
    topic: 'Did you listen?',
    title:
      followed === null
        ? `After coaching, you kept ${percent(kept ?? 0)} of your ${kind}s`
        : `You overrode ${percent(1 - followed)} of the Advisor’s offers`,
    body,
    sentence: sentences(
      followed !== null && `${percent(followed)} of the Advisor’s offers went out as suggested.`,
      kept !== null && `After hearing the Coach, people sent ${percent(kept)} of their own ${kind}s unchanged.`,
    ),
    caveat: sentences(smallSample(figureFor(advised, 'followed') ?? keptAfterCoach[kind]), differencesFromPaper(body)),
    note: sentences(
      'An edit keeps the two colours and changes a count.',
      adviceUnasked && 'Here advice came unasked; in the paper, people had to ask.',
      body.some((panel) => panel.bars.some((bar) => bar.figure === null)) && WITHHELD,
    ),
  };
}

const OVERRIDES: Readonly<Record<Override, string>> = {
  any: 'Any override',
  edited: 'Edited its offer',
  ignored: 'Ignored its offer',
  answer: 'Reversed its answer',
  revised: 'Revised after coaching',
};

export function overrideSlide({ overrides }: Findings): ChartSlide | null {
  const all = figureFor(overrides, 'any');
  if (all === null || all.estimate === null) return null;
  const mean = Math.round(all.estimate);
  const shown = overrides.filter(({ figure }) => figure !== null);
  const bars = shown.map(
    ({ key, figure }): Bar => ({ label: OVERRIDES[key], figure, tone: key === 'any' ? 'lead' : 'plain' }),
  );
  const verb = mean < 0 ? 'cost' : 'earned';
  const total = dollars(Math.abs(all.estimate * all.n));
  return {
    id: 'overrides',
    topic: 'What did overriding cost?',
    title:
      mean === 0
        ? 'Overriding the assistant made no difference'
        : `Each override ${verb} you ${dollars(Math.abs(mean))} on average`,
    body: [{ title: 'Change in your expected gain, per move', unit: 'cents', noun: MOVES, bars }],
    sentence: `Judged on what each player knew then, these ${count(all.n, 'override')} ${verb} the class an expected ${total}.`,
    caveat: sentences(
      sideOf(all) === null && 'This class is too small to settle it: overriding may have helped or hurt.',
      sideOf(all) === 'above' && 'That goes against the paper: your changes improved on the assistant.',
    ),
    note: sentences(
      'The built-in planner is the judge, and may favour moves like its own.',
      shown.some(({ key }) => key === 'revised') &&
        'A revision is set against your first draft, the rest against the suggestion.',
      shown.length < overrides.length && 'Kinds too rare to hide who made them are left out.',
    ),
  };
}
