/** For the appendix: how often people took help, what they did with it, and how those who took none fared. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { listOf, percent } from '../format.js';
import { QIAN, ZHU } from '../glossary.js';
import type { Bar, ChartSlide, Panel } from '../slide.js';
import {
  ANSWERS,
  COULD_BE_CHANCE,
  differencesFromStudy,
  figureFor,
  hasFigure,
  MODE_LABELS,
  MODE_PHRASES,
  moreOrLessThan,
  OFFERS,
  phrases,
  pointsBetween,
  publishedFor,
  sentences,
  sideOf,
  smallSample,
  soMany,
} from './wording.js';

export function uptakeSlide({ uptake, adviceUnasked }: Findings): ChartSlide | null {
  const panel = (kind: 'offer' | 'answer'): Panel => ({
    title: `${kind === 'offer' ? 'Offers' : 'Answers'} on which you asked for help`,
    unit: 'rate',
    noun: kind === 'offer' ? OFFERS : ANSWERS,
    source: ZHU,
    bars: uptake[kind].map(({ key, figure }) => ({
      label: MODE_LABELS[key],
      figure,
      reference: publishedFor(STUDY.used[kind], key),
      tone: kind === 'offer' ? 'lead' : 'plain',
    })),
  });
  const panels = [panel('offer'), panel('answer')];
  if (!hasFigure(panels)) return null;
  const kind = hasFigure(panels.slice(0, 1)) ? 'offer' : 'answer';
  const shown = uptake[kind].flatMap(({ key, figure }) =>
    figure === null ? [] : [{ key, figure, share: figure.estimate ?? 0 }],
  );
  const [least, most] = [Math.min, Math.max].map((pick) => percent(pick(...shown.map(({ share }) => share))));
  const who = shown.length < uptake[kind].length ? `With ${phrases(shown.map(({ key }) => key))}, you` : 'You';
  const range = least === most ? most : `${least} to ${most}`;
  return {
    id: 'uptake',
    topic: 'How often did you ask for help?',
    title: `${who} asked for help on ${range} of ${kind}s`,
    panels,
    sentence: `That was ${listOf(shown.map(({ key, share }) => `${percent(share)} with ${MODE_PHRASES[key]}`))}.`,
    caveat: sentences(
      smallSample(shown[0]?.figure ?? null),
      differencesFromStudy(panels, (label, { noun }) => `${label} ${noun[1]}`),
    ),
    note: adviceUnasked ? 'Games in which the Advisor spoke without being asked are not counted here.' : '',
    speakerNotes: [
      `In ${ZHU}, people wanted help more for offers than for answers. Ask why. Timeouts, bots and stand-ins are not counted.`,
    ],
  };
}

const REACTIONS = { followed: 'Sent as it was', edited: 'Edited', ignored: 'Ignored', changed: 'Edited or ignored' };

export function filterSlide({ filter, helps, adviceUnasked }: Findings): ChartSlide | null {
  const { advised, keptAfterCoach } = filter;
  const advisor: Panel = {
    title: 'What became of the Advisor’s offers',
    unit: 'rate',
    noun: OFFERS,
    source: ZHU,
    bars: advised.map(({ key, figure }) => ({
      label: REACTIONS[key],
      figure,
      // In the study people had to ask, so only those who wanted advice got any.
      ...(key === 'followed' && { tone: 'lead', reference: adviceUnasked ? undefined : STUDY.followedAdvisor }),
    })),
  };
  const coach: Panel = {
    title: 'Drafts kept after hearing the Coach',
    unit: 'rate',
    noun: OFFERS,
    source: ZHU,
    bars: [
      { label: 'Offers kept', figure: keptAfterCoach.offer, reference: STUDY.keptAfterCoach.offer },
      { label: 'Answers kept', figure: keptAfterCoach.answer, reference: STUDY.keptAfterCoach.answer, noun: ANSWERS },
    ],
  };
  const panels = [...(helps.includes('advisor') ? [advisor] : []), ...(helps.includes('coach') ? [coach] : [])];
  if (!hasFigure(panels)) return null;
  const followed = figureFor(advised, 'followed');
  const kind = keptAfterCoach.offer === null ? 'answer' : 'offer';
  const kept = keptAfterCoach[kind];
  return {
    id: 'filter',
    topic: 'Did you listen?',
    title:
      followed === null
        ? `After coaching, you kept ${percent(kept?.estimate ?? 0)} of your ${kind}s`
        : `You sent ${percent(followed.estimate ?? 0)} of the Advisor’s offers as they were`,
    panels,
    sentence: sentences(
      followed &&
        `You overrode the Advisor on ${soMany({ ...followed, estimate: 1 - (followed.estimate ?? 0) }, OFFERS)}.`,
      kept && `After hearing the Coach, you kept ${soMany(kept, kind === 'offer' ? OFFERS : ANSWERS)}.`,
    ),
    caveat: sentences(
      smallSample(followed ?? kept),
      differencesFromStudy(panels, (label) => `“${label.toLowerCase()}”`),
    ),
    note: sentences(
      panels.includes(advisor) && 'An edit keeps what is swapped and changes a count.',
      panels.includes(coach) && 'Kept drafts include those that the Coach approved.',
    ),
    speakerNotes: [`${ZHU} call this the human filter: advice can help only as far as people let it through.`],
  };
}

export function spilloverSlide({ spillover: { rows, baseline } }: Findings): ChartSlide | null {
  const [best] = rows.toSorted((a, b) => (b.figure.estimate ?? 0) - (a.figure.estimate ?? 0));
  if (best === undefined) return null;
  const base = baseline === 'no_ai_arm' ? 'your games with no AI' : `${QIAN}, who had no AI`;
  const bars = rows.map(
    ({ key, figure }): Bar => ({
      label: MODE_LABELS[key],
      figure,
      reference: publishedFor(STUDY.spillover, key),
      tone: key === best.key ? 'lead' : 'plain',
    }),
  );
  const side = sideOf(best.figure);
  const compared = moreOrLessThan(pointsBetween(best.figure.estimate ?? 0, 0));
  const titles = { above: 'Those who took no help were ahead too', below: 'Those who took no help were behind' };
  return {
    id: 'spillover',
    topic: 'Did help spill over to those who took none?',
    title: side === null ? 'No clear gain for those who took no help' : titles[side],
    panels: [
      {
        title: 'Own share of the possible gain, against players with no AI',
        unit: 'points',
        noun: ['player', 'players'],
        source: ZHU,
        bars,
      },
    ],
    sentence: `At tables with ${MODE_PHRASES[best.key]}, those who wrote every offer alone won ${compared} players in ${base}.`,
    caveat: sentences(side === null && COULD_BE_CHANCE, 'The two groups differ in other ways, and played other deals.'),
    speakerNotes: [
      'An AI that finds good trades needs a partner for each, so the others at its table can gain too. Tables with bots are not counted.',
    ],
  };
}
