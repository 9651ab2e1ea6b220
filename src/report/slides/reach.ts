/** How far the assistant reached: who used it, who gained without it, and the offers that it wrote. */

import type { Author } from '../../analysis/debrief/assistance.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import type { AiMode } from '../../analysis/effects.js';
import { listOf, percent } from '../format.js';
import type { Bar, ChartSlide, Panel } from '../slide.js';
import { WITHHELD } from './filter.js';
import {
  ANSWERS,
  differencesFromPaper,
  estimateFor,
  hasFigure,
  intervalNote,
  MODE_LABELS,
  MODE_PHRASES,
  moreOrLess,
  OFFERS,
  sentences,
  sideOf,
  smallSample,
} from './wording.js';

function withheldIn(panels: readonly Panel[]): string | false {
  return panels.some((panel) => panel.bars.some((bar) => bar.figure === null)) && WITHHELD;
}

export function uptakeSlide({ uptake, adviceUnasked }: Findings): ChartSlide | null {
  const unasked = (mode: AiMode): boolean => mode === 'advisor' && adviceUnasked;
  const panel = (kind: 'offer' | 'answer'): Panel => ({
    title: `Share of ${kind}s made with help`,
    unit: 'share',
    noun: kind === 'offer' ? OFFERS : ANSWERS,
    bars: uptake[kind].map(({ key, figure }) => ({
      label: unasked(key) ? 'Advisor (followed)' : MODE_LABELS[key],
      figure,
      paper: key === 'all' || unasked(key) ? undefined : STUDY.used[kind][key],
      tone: kind === 'offer' ? 'lead' : 'plain',
    })),
  });
  const body = [panel('offer'), panel('answer')];
  if (!hasFigure(body)) return null;
  const kind = hasFigure(body.slice(0, 1)) ? 'offer' : 'answer';
  const shown = uptake[kind].flatMap(({ key, figure }) =>
    figure === null ? [] : [{ key, figure, share: figure.estimate ?? 0 }],
  );
  const [least, most] = [Math.min, Math.max].map((pick) => percent(pick(...shown.map(({ share }) => share))));
  const each = shown.map(({ key, share }) => `${percent(share)} with ${MODE_PHRASES[key]}`);
  return {
    id: 'uptake',
    topic: 'How often did you take help?',
    title: `You took help on ${least === most ? most : `${least} to ${most}`} of ${kind}s`,
    body,
    sentence: `The share of ${kind}s made with help was ${listOf(each)}. In the paper, people wanted help more for offers than for answers.`,
    caveat: sentences(
      smallSample(shown[0]?.figure ?? null),
      differencesFromPaper(body, (label, { noun }) => `${label} ${noun[1]}`),
    ),
    note: sentences(
      'Timeouts, bots and stand-ins are not counted.',
      adviceUnasked && 'Advice that came unasked counts when your move matched it.',
      withheldIn(body),
    ),
  };
}

export function spilloverSlide({ spillover, adviceUnasked }: Findings): ChartSlide | null {
  // Unasked advice reaches everyone, which leaves nobody for it to spill over to.
  const rows = spillover.rows.filter(({ key }) => !(adviceUnasked && (key === 'advisor' || key === 'all')));
  const [best] = rows
    .flatMap(({ key, figure }) => (figure === null ? [] : [{ key, figure, effect: figure.estimate ?? 0 }]))
    .sort((a, b) => b.effect - a.effect);
  if (best === undefined) return null;
  const base = spillover.baseline === 'no_ai_arm' ? 'in your games with no AI' : 'in the paper’s games with no AI';
  const bars = rows.map(
    ({ key, figure }): Bar => ({
      label: MODE_LABELS[key],
      figure,
      paper: key === 'all' ? undefined : STUDY.spillover[key],
      tone: key === best.key ? 'lead' : 'plain',
    }),
  );
  const body: Panel[] = [
    { title: 'Gain of players who took no help, against no AI', unit: 'points', noun: ['player', 'players'], bars },
  ];
  const side = sideOf(best.figure);
  const titles = { above: 'Even those who took no help gained', below: 'Those who took no help fell behind' };
  return {
    id: 'spillover',
    topic: 'Did it spill over?',
    title: side === null ? 'No clear spillover to those who took no help' : titles[side],
    body,
    sentence: sentences(
      `At tables with ${MODE_PHRASES[best.key]}, those who wrote every offer alone won ${moreOrLess(best.effect)}`,
      `of the possible gain than a player ${base}.`,
    ),
    caveat: sentences(
      side === null && 'This class is too small to settle it: the gap could be chance.',
      differencesFromPaper(body),
    ),
    note: sentences(
      'People chose whether to take help, so those who did not may differ in other ways. Tables with bots are not counted.',
      withheldIn(body),
    ),
  };
}

const AUTHORS: Readonly<Record<Author, string>> = {
  hand: 'You alone',
  assisted: 'You with the AI',
  advisor: 'You with the Advisor',
  coach: 'You with the Coach',
  delegate: 'The Delegate',
};

export function marketSlide({ market: { rows, lead } }: Findings): ChartSlide | null {
  if (lead === null || lead.estimate === null) return null;
  const bars = rows.map(
    ({ key, figure }): Bar => ({ label: AUTHORS[key], figure, tone: key === 'hand' ? 'plain' : 'lead' }),
  );
  const side = sideOf(lead);
  const titles = {
    above: 'The AI found more deals that suit both sides',
    below: 'Alone, you found more deals that suit both sides',
  };
  return {
    id: 'market',
    topic: 'Who made the market?',
    title: side === null ? 'No clear winner at finding deals that suit both sides' : titles[side],
    body: [{ title: 'Offers that would profit both sides, by who wrote them', unit: 'share', noun: OFFERS, bars }],
    sentence: sentences(
      `${percent(estimateFor(rows, 'hand') ?? 0)} of the offers that you wrote alone would have profited both sides.`,
      `With help it was ${moreOrLess(lead.estimate)} ${intervalNote(lead, OFFERS)}.`,
    ),
    caveat: sentences(
      side === null && 'This class is too small to settle it: the gap could be chance.',
      side === 'below' && 'That goes against the paper, where the AI made the market.',
    ),
    note: 'An offer counts if it would profit its proposer and at least one player who could pay, accepted or not.',
  };
}
