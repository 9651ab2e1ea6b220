/** The human filter: what people did with advice, and what that cost or earned. */
import type { Override } from '../../analysis/debrief/assistance.js';
import { FEWEST_IN_POOL, FEWEST_ON_A_SIDE } from '../../analysis/debrief/crowd.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { count, dollars, listOf, percent } from '../format.js';
import { html } from '../markup.js';
import type { Bar, ChartSlide, Panel, Slide } from '../slide.js';
import {
  ANSWERS,
  estimateFor,
  figureFor,
  hasFigure,
  MOVES,
  OFFERS,
  sentences,
  sideOf,
  smallSample,
  unlikePaper,
} from './wording.js';

export const WITHHELD = 'A figure is left out where too few people stand on either side of it to hide who used the AI.';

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
    caveat: sentences(smallSample(figureFor(advised, 'followed') ?? keptAfterCoach[kind]), unlikePaper(body)),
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
    sentence: `Going against the assistant ${count(all.n, 'time')} ${verb} the class an expected ${total} in all, judged on what each player knew then.`,
    caveat: sentences(
      sideOf(all) === null && 'This class is too small to settle it: overriding may have helped or hurt.',
      sideOf(all) === 'above' && 'Unlike in the paper, your changes improved on the assistant.',
    ),
    note: sentences(
      'The built-in planner is the judge, and may favour moves like its own.',
      shown.some(({ key }) => key === 'revised') &&
        'A revision is set against your first draft, the rest against the suggestion.',
      shown.length < overrides.length && 'Kinds too rare to hide who made them are left out.',
    ),
  };
}

/** Its words are the same whether few used the AI or nearly all did, so that it gives away neither. */
export function privacySlide(missing: readonly string[]): Slide {
  const facts = [
    [percent(STUDY.followedAdvisor), 'of the Advisor’s offers went out unchanged'],
    [percent(STUDY.keptAfterCoach.offer), 'of people’s own offers stayed the same after coaching'],
    [percent(STUDY.used.offer.delegate), 'of offers were handed to the Delegate, where there was one'],
  ] as const;
  return {
    id: 'privacy',
    topic: 'Who used the AI?',
    title: 'That stays private',
    body: html`<div><h3>What the paper found, with ${STUDY.people} people</h3>
      <ul class="cards">${facts.map(([figure, words]) => html`<li><b>${figure}</b>${words}</li>`)}</ul></div>`,
    sentence: `This class’s figures on ${listOf(missing)} are left out: with so few people behind them, you could work out what someone else did.`,
    note: `A figure on use of AI needs at least ${FEWEST_IN_POOL} people, with ${FEWEST_ON_A_SIDE} or more on each side of it. Your private review covers your own moves.`,
  };
}
