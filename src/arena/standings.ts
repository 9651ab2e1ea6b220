import type { ColorCount } from '../game/chips.js';
import { PUBLISHED_SURPLUS, type Published } from '../game/published.js';
import { SEATS, type Seat } from '../game/seat.js';
import type { ModelUse } from './model-player.js';
import { type Habit, PEOPLE } from './people.js';
import { type Estimate, estimateOf, meanOf } from './tally.js';
import type { Results, Tournament } from './tournament.js';

interface AgentStanding {
  readonly agent: string;
  /** Null when seats rotate. */
  readonly seat: Seat | null;
  /** In cents. */
  readonly gain: Estimate;
  readonly scaledGain: Estimate;
  readonly passRate: number | null;
  /** The share of its offers that became trades. */
  readonly acceptanceRate: number | null;
  /** The share of the offers it could pay for that it accepted. */
  readonly yesRate: number | null;
  readonly tradeRatio: number | null;
  readonly modelUse: ModelUse | null;
}

/** What `simulate --json` prints. */
export interface Standings {
  readonly colors: ColorCount;
  readonly games: number;
  readonly seed: number;
  readonly effort: number;
  readonly scaledSurplus: Estimate;
  readonly totalGain: Estimate;
  readonly acceptanceRate: number | null;
  /** The mean of chips given over chips asked. */
  readonly tradeRatio: { readonly accepted: number | null; readonly refused: number | null };
  readonly seats: readonly AgentStanding[];
  readonly published: Readonly<Record<string, Published>>;
}

export function standingsOf(
  { lineup, colors, games, seed, effort, rotate }: Tournament,
  { tally, modelUse }: Results,
): Standings {
  const { group, agents } = tally;
  return {
    colors,
    games,
    seed,
    effort,
    scaledSurplus: estimateOf(group.scaledSurplus),
    totalGain: estimateOf(group.totalGain),
    acceptanceRate: meanOf(group.traded),
    tradeRatio: { accepted: meanOf(group.ratioAccepted), refused: meanOf(group.ratioRefused) },
    seats: SEATS.map((place) => ({
      agent: lineup[place].name,
      seat: rotate ? null : place,
      gain: estimateOf(agents[place].gain),
      scaledGain: estimateOf(agents[place].scaledGain),
      passRate: meanOf(agents[place].passed),
      acceptanceRate: meanOf(agents[place].traded),
      yesRate: meanOf(agents[place].accepted),
      tradeRatio: meanOf(agents[place].ratioAccepted),
      modelUse: modelUse[place],
    })),
    published: Object.fromEntries(Object.entries(PUBLISHED_SURPLUS).map(([name, row]) => [name, row[colors]])),
  };
}

const NONE = 'n/a';
const fixed = (value: number | null | undefined, digits: number): string => value?.toFixed(digits) ?? NONE;
const percent = (share: number | null | undefined): string =>
  typeof share === 'number' ? `${Math.round(share * 100)}%` : NONE;
const dollars = (cents: number | null): string =>
  cents === null ? NONE : `${cents < 0 ? '-' : ''}$${(Math.abs(cents) / 100).toFixed(2)}`;
const span = ({ interval }: Estimate, show: (value: number) => string): string =>
  interval?.map(show).join(' to ') ?? NONE;

/** The first `labels` columns are set left, and the figures right. */
export function columns(rows: readonly (readonly string[])[], labels = 1): string {
  const width = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  const set = (cell: string, at: number): string => (at < labels ? cell.padEnd(width(at)) : cell.padStart(width(at)));
  return rows.map((row) => row.map(set).join('  ').trimEnd()).join('\n');
}

function modelNote({ agent, modelUse }: AgentStanding, place: number): string[] {
  if (modelUse === null) return [];
  const { model, decisions, fallbacks, causes } = modelUse;
  const why = Object.entries(causes).map(([cause, count]) => `${cause} ${count}`);
  const counted = `Agent ${place + 1}, ${agent} on ${model}: ${fallbacks} of ${decisions} decisions fell back${fallbacks > 0 ? ` (${why.join(', ')})` : ''}.`;
  if (agent.startsWith('hybrid'))
    return [`${counted} The planner chooses all of hybrid's moves, so this is the planner's score.`];
  return [fallbacks === 0 ? counted : `${counted} The planner made those moves, so this is NOT the model's own score.`];
}

export function describeStandings(standings: Standings): string {
  const { colors, games, seed, effort, scaledSurplus, tradeRatio, seats } = standings;
  const people = (habit: Habit): number | undefined => PEOPLE[habit][colors - 2];
  const unscored = games - scaledSurplus.count;
  const paragraphs = [
    `${games} simulated ${games === 1 ? 'game' : 'games'}, ${colors} colours, seed ${seed}${effort === 1 ? '' : `, effort ${effort}`}`,
    columns([
      ['Scaled surplus', 'Mean', 's.e.', '95% interval'],
      [
        'This line-up',
        fixed(scaledSurplus.mean, 3),
        fixed(scaledSurplus.error, 3),
        span(scaledSurplus, (end) => end.toFixed(3)),
      ],
      ...Object.entries(standings.published).map(([name, { mean, error }]) => [
        `${name} (published)`,
        fixed(mean, 2),
        fixed(error, 2),
      ]),
    ]),
    columns(
      [
        ['Seat', 'Agent', 'Gain', '95% interval', 'Scaled', 'Offers taken', 'Said yes', 'Passed'],
        ...seats.map(({ seat, agent, gain, scaledGain, acceptanceRate, yesRate, passRate }) => [
          String(seat ?? 'each'),
          agent.length > 32 ? `${agent.slice(0, 31)}…` : agent,
          dollars(gain.mean),
          span(gain, dollars),
          fixed(scaledGain.mean, 3),
          ...[acceptanceRate, yesRate, passRate].map(percent),
        ]),
      ],
      2,
    ),
    columns([
      ['', 'This line-up', 'People (published)'],
      ['Acceptance rate of offers', percent(standings.acceptanceRate), percent(people('Offers that became trades'))],
      [
        'Trade ratio (given ÷ asked), accepted',
        fixed(tradeRatio.accepted, 2),
        fixed(people('Given ÷ asked, accepted'), 2),
      ],
      [
        'Trade ratio (given ÷ asked), refused',
        fixed(tradeRatio.refused, 2),
        fixed(people('Given ÷ asked, refused'), 2),
      ],
    ]),
    [
      'Published: Qian et al., arXiv 2509.09071, 48 games a row with all three seats alike.',
      ...(unscored > 0 ? [`Scaled figures leave out ${unscored} of the games, in which the optimum was zero.`] : []),
      ...seats.flatMap(modelNote),
    ].join('\n'),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
