/** What an estimate takes for granted, and what about one class's design weakens it. */
import type { Dataset } from './dataset.js';
import { type Baseline, isAnalysed } from './effects.js';
import type { GameRow } from './games.js';
import { groupBy } from './regression.js';
import type { Rows } from './rows.js';
import { sharesDeals } from './shared-deals.js';

export const ASSUMPTIONS = {
  sample:
    'Effects use finished games of three people with an optimum above zero. Games with timeouts or stand-ins stay in.',
  intervals:
    'Intervals are 95%, from CR2 errors clustered by group_id, with Satterthwaite degrees of freedom. ' +
    'They take different groups to be independent.',
  intentToTreat:
    'The effect of being offered a mode, whether or not it was used. It is causal if modes were assigned at random ' +
    'and one game does not change how a later mode works. The individual effect is a third of the group effect by ' +
    'construction, so it is not a second finding.',
  adjusted:
    'The intent-to-treat effect over the share of players who had help with at least one offer (a Wald ratio). ' +
    'It assumes that a mode changes surplus only through that help. Spillover to non-users and help with answers ' +
    'both break this, so read it as a rescaling, not as the gain to a user.',
  spillover:
    'Players who never had help with an offer, against the baseline. They chose not to use the AI, so the figure ' +
    'mixes spillover with whatever sets such players apart.',
  jointSurplus:
    'Players chose which offers to get help with, so assisted against manual is a description, not an effect.',
} as const;

export interface Caveat {
  readonly kind: keyof typeof WORDS;
  readonly text: string;
}

const WORDS = {
  simulated: 'The people were simulated. These figures say nothing about real people.',
  nothingAnalysed: 'No game of three people was finished with anything to gain, so there are no effects to estimate.',
  publishedBase:
    'No game without AI could be analysed, so effects are against the people of arXiv 2509.09071. They were other ' +
    'people, on other software, with no clock and no passing. Any such difference is counted as an effect. ' +
    'Differences between modes are free of this.',
  fixedOrder:
    'Every table played the modes in one order, so a mode’s effect cannot be told from practice or tiredness. ' +
    'Read it as before and after, not as cause.',
  sharedDeals:
    'Every table of a round played one deal, chosen for having much to gain. Intervals on effects allow for so few ' +
    'deals. They cannot allow for the choosing, which moved simulated people’s scaled surplus by up to 0.07 from ' +
    'that on random deals, such as the published ones.',
  unevenOrder: 'Some modes were played earlier than others on average, so practice may pass for a mode’s effect.',
  regrouped:
    'People changed groups between games. Intervals treat groups as independent although they share people, ' +
    'so they may be too narrow.',
  pooled:
    'Several runs of one protocol are pooled, with each game weighing the same. Trios were assigned within each run. ' +
    'Intervals speak of these runs, not of how results vary from one run to another.',
  repeaters: 'Some people took part in more than one run. They had practice, and are counted once in each.',
  fewGroups: 'There are fewer than ten groups. Intervals are wide, and lean on the results being roughly normal.',
  cutShort: 'Games that ended early are left out. If one mode is slower, its slowest tables are the ones missing.',
  standIns: 'Some analysed games had an empty seat, which a stand-in played or passed for.',
  unaskedAdvice:
    'Advice was shown unasked, so nearly everyone at an Advisor table counts as helped. There the adjustment for ' +
    'non-use changes little, and spillover has few players or none.',
} as const;

const FEW_GROUPS = 10;
/** In games. Balanced orders differ by much less, even with a last block that is not full. */
const ORDER_GAP = 0.5;

function unevenOrder(games: readonly GameRow[]): boolean {
  const places = [...groupBy(games, (game) => game.mode).values()].map(
    (some) => some.reduce((sum, game) => sum + game.position, 0) / some.length,
  );
  return Math.max(...places) - Math.min(...places) >= ORDER_GAP;
}

export function caveatsOf(dataset: Dataset, rows: Rows, baseline: Baseline): Caveat[] {
  const games = rows.games.filter(isAnalysed);
  const seats = rows.seats.filter((seat) => isAnalysed(seat.game));
  const groups = new Set(games.map((game) => game.cluster)).size;
  const fixed = dataset.classes.some(({ protocol }) => protocol.order === 'fixed' && new Set(protocol.modes).size > 1);
  const byPerson = [...groupBy(seats, ({ game, person }) => `${game.table.classLink?.classId} ${person}`).values()];
  const enrolled = dataset.classes.flatMap(({ participants }) => participants.map(({ person }) => person));
  const applies: Record<Caveat['kind'], boolean> = {
    simulated: dataset.simulated,
    nothingAnalysed: groups === 0,
    publishedBase: groups > 0 && baseline === 'published',
    fixedOrder: fixed,
    sharedDeals: sharesDeals(rows.games),
    unevenOrder: !fixed && unevenOrder(games),
    regrouped: byPerson.some((own) => own.some((seat) => seat.cluster !== own[0]?.cluster)),
    pooled: dataset.classes.length > 1,
    repeaters: new Set(enrolled).size < enrolled.length,
    fewGroups: groups > 0 && groups < FEW_GROUPS,
    cutShort: rows.games.some((game) => !game.completed),
    standIns: games.some((game) => game.hadStandIn),
    unaskedAdvice: rows.decisions.some((row) => row.help === 'advisor_unasked'),
  };
  return (Object.keys(WORDS) as Caveat['kind'][])
    .filter((kind) => applies[kind])
    .map((kind) => ({ kind, text: WORDS[kind] }));
}
