/** The class's habits: the offers it made, how it split the gains, and what it regretted. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { PEOPLES_OFFERS } from '../../analysis/debrief/papers.js';
import type { Keyed } from '../../analysis/debrief/ranking.js';
import { percent } from '../format.js';
import type { Bar, ChartSlide, Panel } from '../slide.js';
import { differencesFromPaper, estimateFor, figureFor, MOVES, OFFERS, sentences, smallSample } from './wording.js';

const SIZES = { tiny: '1 or 2 chips', small: '3 to 5 chips', medium: '6 to 9 chips', large: '10 or more chips' };
const RATIOS = { fewer: 'Asked for more', equal: 'One for one', more: 'Asked for fewer' };
const SPLITS = {
  proposer: 'Proposer took most',
  even: 'About even',
  partner: 'Responder took most',
  loss: 'Somebody lost',
};
const STAKES = { nothing: 'Nothing, or a loss', little: 'Up to $0.50', some: '$0.60 to $1.00', much: 'Over $1.00' };
const REGRETS = { none: 'No regret', forced: 'Forced regret', unforced: 'Unforced regret' };

function commonest<K>(rows: readonly Keyed<K>[]): { readonly key: K; readonly share: number } | null {
  const [top] = rows.toSorted((a, b) => (b.figure.estimate ?? 0) - (a.figure.estimate ?? 0));
  return top === undefined || top.figure.estimate === null ? null : { key: top.key, share: top.figure.estimate };
}

function barsOf<K extends string>(rows: readonly Keyed<K>[], labels: Readonly<Record<K, string>>, lead?: K): Bar[] {
  return rows.map(({ key, figure }) => ({ label: labels[key], figure, tone: key === lead ? 'lead' : 'plain' }));
}

export function offersSlide({ bargaining: { sizes, ratios, traded }, colors }: Findings): ChartSlide | null {
  const [size, ratio] = [commonest(sizes), commonest(ratios)];
  if (size === null || ratio === null) return null;
  const paper = PEOPLES_OFFERS.equalCounts[colors];
  const ratioBars = barsOf(ratios, RATIOS, ratio.key).map((bar) =>
    bar.label === RATIOS.equal ? { ...bar, paper } : bar,
  );
  const body: Panel[] = [
    { title: 'Offers by chips given', unit: 'share', noun: OFFERS, bars: barsOf(sizes, SIZES, size.key) },
    { title: 'Offers by chips asked against chips given', unit: 'share', noun: OFFERS, bars: ratioBars },
  ];
  return {
    id: 'offers',
    topic: 'How did you bargain?',
    title: `Your commonest offer was ${SIZES[size.key]}`,
    body,
    sentence: sentences(
      `${percent(estimateFor(sizes, 'tiny') ?? 0)} of offers gave only one or two chips,`,
      `and ${percent(estimateFor(ratios, 'equal') ?? 0)} were one for one.`,
    ),
    caveat: sentences(smallSample(traded), differencesFromPaper(body)),
    note: 'Offers from people’s seats, with or without help. Passes, bots and stand-ins are not counted.',
  };
}

export function fairnessSlide({ bargaining: { splits, acceptance, traded }, colors }: Findings): ChartSlide | null {
  if (traded.estimate === null) return null;
  const split = commonest(splits);
  const overall: Bar = { label: 'All offers', figure: traded, paper: PEOPLES_OFFERS.traded[colors], tone: 'lead' };
  const body: Panel[] = [
    {
      title: 'Offers taken, by what a responder could gain',
      unit: 'share',
      noun: OFFERS,
      bars: [...barsOf(acceptance, STAKES), overall],
    },
    {
      title: 'Trades, by how the gain was split',
      unit: 'share',
      noun: ['trade', 'trades'],
      bars: barsOf(splits, SPLITS, split?.key),
    },
  ];
  const rich = estimateFor(acceptance, 'much');
  return {
    id: 'fairness',
    topic: 'What got a yes?',
    title: `${percent(traded.estimate)} of your offers became trades`,
    body: split === null ? body.slice(0, 1) : body,
    sentence: sentences(
      rich !== null && `${percent(rich)} of offers were taken when someone could gain over a dollar.`,
      split === null
        ? 'There was no trade to split.'
        : `The gain was split about evenly in ${percent(estimateFor(splits, 'even') ?? 0)} of trades.`,
    ),
    caveat: sentences(smallSample(traded), differencesFromPaper(body)),
    note: 'The responder is the one who stood to gain most and could pay. “About even” is 40% to 60% of the joint gain each.',
  };
}

export function regretSlide({ regrets: { rows, publicOnly } }: Findings): ChartSlide | null {
  const [none, forced, unforced] = rows.map(({ figure }) => figure.estimate);
  if (none === null || none === undefined) return null;
  return {
    id: 'regret',
    topic: 'Any regrets?',
    title:
      none === 1
        ? 'Hindsight finds nothing to regret'
        : `With hindsight, ${percent(1 - none)} of moves could have paid more`,
    body: [
      {
        title: 'Moves with a profit on the table',
        unit: 'share',
        noun: MOVES,
        bars: barsOf(rows, REGRETS, (forced ?? 0) > (unforced ?? 0) ? 'forced' : 'unforced'),
      },
    ],
    sentence: sentences(
      `${percent(forced ?? 0)} were forced: the move spent chips that a better offer then asked for.`,
      `${percent(unforced ?? 0)} were unforced: a better trade was there to take, and was turned down.`,
    ),
    caveat: smallSample(figureFor(rows, 'none')),
    note: sentences(
      'Accepted offers, acceptances and declines count if they held a profit.',
      publicOnly && 'Hidden answers are left out, for privacy.',
    ),
  };
}
