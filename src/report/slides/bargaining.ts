/** The class's habits: the offers it made, how it split the gains, and what it regretted. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { PEOPLES_OFFERS } from '../../analysis/debrief/papers.js';
import type { Keyed } from '../../analysis/debrief/ranking.js';
import { hits } from '../bar-layout.js';
import { count, percent } from '../format.js';
import { QIAN } from '../glossary.js';
import type { Bar, ChartSlide, Gloss, Panel } from '../slide.js';
import { differencesFromStudy, estimateFor, MOVES, OFFERS, sentences } from './wording.js';

const SIZES = { tiny: '1 or 2', small: '3 to 5', medium: '6 to 9', large: '10 or more' };
const RATIOS = { fewer: 'Asked for more', equal: 'One for one', more: 'Asked for fewer' };
const SPLITS = {
  proposer: 'Proposer took most',
  even: 'About even',
  partner: 'Responder took most',
  loss: 'Somebody lost',
};
const STAKES = { nothing: 'Nothing, or a loss', little: 'Up to $0.50', some: '$0.60 to $1.00', much: 'Over $1.00' };
const REGRETS = { none: 'No regret', forced: 'Forced regret', unforced: 'Unforced regret' };

/** A habit is named as an idea once this share of offers shows it. */
const COMMON = 0.2;

function barsOf<K extends string>(rows: readonly Keyed<K>[], labels: Readonly<Record<K, string>>, lead?: K): Bar[] {
  return rows.map(({ key, figure }) => ({ label: labels[key], figure, tone: key === lead ? 'lead' : 'plain' }));
}

export function offersSlide({ bargaining: { sizes, ratios, traded, revealing }, colors }: Findings): ChartSlide | null {
  if (traded.estimate === null) return null;
  const [tiny, equal] = [estimateFor(sizes, 'tiny') ?? 0, estimateFor(ratios, 'equal') ?? 0];
  const reference = colors === null ? undefined : PEOPLES_OFFERS.equalCounts[colors];
  const ratioBars = barsOf(ratios, RATIOS, 'equal').map((bar) =>
    bar.label === RATIOS.equal ? { ...bar, reference } : bar,
  );
  const fixedPie: Gloss = [
    'Fixed-pie bias',
    'assuming that their gain is your loss. Small or one-for-one offers can be a sign of it.',
  ];
  const signalling: Gloss = [
    'Signalling',
    `an offer shows what you want. ${percent(revealing.estimate ?? 0)} of yours asked for something that you valued above what you gave.`,
  ];
  return {
    id: 'offers',
    topic: 'How did you bargain?',
    title: `${percent(equal)} of your offers were one for one`,
    summary: [percent(equal), 'of your offers were one for one'],
    panels: [
      {
        title: 'Offers, by the number asked against the number given',
        unit: 'rate',
        noun: OFFERS,
        source: QIAN,
        bars: ratioBars,
      },
      { title: 'Offers, by the number given', unit: 'rate', noun: OFFERS, bars: barsOf(sizes, SIZES, 'tiny') },
    ],
    sentence: `One for one means equal counts, such as 4 for 4. In ${percent(tiny)} of offers, you gave only one or two.`,
    ideas: [
      ...(Math.max(tiny, equal) >= COMMON ? [fixedPie] : []),
      ...((revealing.estimate ?? 0) > 0.5 ? [signalling] : []),
    ],
    speakerNotes: [
      'One minute. Ask: is an equal count fair when you value things differently? It only looks fair. And with three offers each, a small trade wastes a turn.',
      'Ask what an offer or a refusal told them about the others. These are all offers from people’s seats, including those that the AI wrote.',
    ],
  };
}

export function fairnessSlide({ bargaining: { splits, acceptance, traded }, colors }: Findings): ChartSlide | null {
  if (traded.estimate === null) return null;
  const even = estimateFor(splits, 'even');
  const reference = colors === null ? undefined : PEOPLES_OFFERS.traded[colors];
  const overall: Bar = { label: 'All offers', figure: traded, reference, tone: 'lead' };
  const panels: Panel[] = [
    {
      title: 'Offers taken, by what a responder could gain',
      unit: 'rate',
      noun: OFFERS,
      source: QIAN,
      bars: [...barsOf(acceptance, STAKES), overall],
    },
    {
      title: 'Trades, by how the gain was split',
      unit: 'rate',
      noun: ['trade', 'trades'],
      bars: barsOf(splits, SPLITS, 'even'),
    },
  ];
  const rich = estimateFor(acceptance, 'much');
  return {
    id: 'fairness',
    topic: 'What got a yes?',
    title: `${percent(traded.estimate)} of your offers became trades`,
    panels: even === null ? panels.slice(0, 1) : panels,
    sentence: sentences(
      rich !== null && `${percent(rich)} were taken when someone could gain over a dollar.`,
      even === null ? 'There was no trade to split.' : `The gain was split about evenly in ${percent(even)} of trades.`,
    ),
    caveat: differencesFromStudy(panels, () => 'offers taken'),
    note: 'The proposer made the offer. An offer counts under the most that anyone who could pay stood to gain. “About even” is 40% to 60% each.',
    speakerNotes: [
      'Nobody could see the split while playing. Ask whether they would have refused a profit, had they known that the other side made more.',
    ],
  };
}

export function regretSlide({ regrets: { rows, publicOnly } }: Findings): ChartSlide | null {
  const [none, forced, unforced] = rows.map(({ figure }) => figure);
  if (!none || !forced || !unforced || none.estimate === null) return null;
  const regretted = hits(forced) + hits(unforced);
  return {
    id: 'regret',
    topic: 'Any regrets?',
    title:
      regretted === 0
        ? 'Hindsight finds nothing to regret'
        : `With hindsight, ${regretted.toLocaleString('en-GB')} of ${count(none.n, 'move')} could have paid more`,
    panels: [{ title: 'Moves with a profit on the table', unit: 'rate', noun: MOVES, bars: barsOf(rows, REGRETS) }],
    sentence:
      'Forced regret: the move spent what a better offer then asked for. Unforced regret: a better trade was there to take, and was turned down.',
    note: sentences(
      'Accepted offers, acceptances and declines count if they held a profit.',
      publicOnly && 'Answers that the table never saw are left out, for privacy.',
    ),
    speakerNotes: [
      'Regret uses hindsight, so a regretted move need not have been a mistake. Each student’s review judges on what they knew then.',
    ],
  };
}
