/** All that a debrief shows, as plain figures. Slides only word and draw these. */

import type { Preference } from '../../classroom/record.js';
import type { ColorCount } from '../../game/chips.js';
import type { Storied } from '../../game/scenario.js';
import { HELPS, type Help, type Mode, offersHelp } from '../../table/options.js';
import { peopleAt } from '../../table/state.js';
import type { Dataset } from '../dataset.js';
import type { Estimate } from '../estimate.js';
import { hostsAndTableMates, seatsNoneOf } from '../playing-hosts.js';
import { rowsOf } from '../rows.js';
import { sharesDeals } from '../shared-deals.js';
import { type AiFindings, aiFindingsOf } from './ai-findings.js';
import { FEWEST_IN_POOL, peopleIn } from './anonymity.js';
import { type Bargaining, bargainingOf, type Regrets, regretSharesOf } from './bargaining.js';
import { type Comments, commentsOf } from './comments.js';
import {
  type Benchmarks,
  benchmarksOf,
  countedGames,
  earningsOf,
  flagsOf,
  type GameFlag,
  modeGap,
  preferenceOf,
} from './outcomes.js';
import { type Refusals, refusalsOf } from './price-zone.js';
import type { Ranking } from './ranking.js';
import { type Replay, replaysOf } from './replay.js';
import { type ValueSplit, valueSplitOf } from './value.js';

/** A small team has time to go through more of its deals than one. */
const MOST_TEAM_REPLAYS = 3;

export interface TableResult {
  /** Null in a workshop, which ranks nobody, and where a table is one person. */
  readonly number: number | null;
  readonly mode: Mode;
  readonly share: number | null;
  readonly flags: readonly GameFlag[];
}

export interface Findings extends AiFindings {
  /** Untrusted text. */
  readonly title: string;
  /** Untrusted text. It gives the slides their names for the colours. */
  readonly story: Storied;
  readonly simulated: boolean;
  readonly heldAt: number;
  readonly people: number;
  /** Too few people for any figure on use of AI. */
  readonly smallTeam: boolean;
  /** The trios or tables that the intervals treat as independent. */
  readonly clusters: number;
  /** Everyone played alone against two bots, as in homework. */
  readonly alone: boolean;
  /** How many of a study's arms the figures pool. Zero or one pools nothing. */
  readonly arms: number;
  readonly sharedDeals: boolean;
  /** Null where arms differ in it. */
  readonly colors: ColorCount | null;
  readonly modes: readonly Mode[];
  readonly helps: readonly Help[];
  /** Every table met the modes in one order, so practice cannot be told from a mode's effect. */
  readonly oneOrder: boolean;
  /** The Advisor spoke without being asked. */
  readonly adviceUnasked: boolean;
  /** A player could stop the Delegate's move. */
  readonly vetoes: boolean;
  readonly tables: readonly TableResult[];
  /** The modes whose figures come from games that ended early, since none finished. */
  readonly unfinished: readonly Mode[];
  readonly preference: Ranking<Preference>;
  readonly earnings: Ranking<Mode>;
  /** After less before, where everyone played with no AI and then in one other mode. */
  readonly change: Estimate | null;
  readonly benchmarks: Benchmarks;
  readonly bargaining: Bargaining;
  readonly refusals: Refusals;
  readonly value: ValueSplit;
  readonly regrets: Regrets;
  readonly replays: readonly Replay[];
  readonly comments: Comments | null;
}

export function findingsOf({ tables, classes: [record], simulated, madeAt }: Dataset): Findings {
  const rows = rowsOf(tables.filter((table) => table.game.turns.length > 0));
  const { games, seats, decisions } = rows;
  const protocol = record?.protocol;
  const played = new Set(games.map((game) => game.mode));
  const modes = [...new Set([...(protocol?.modes ?? []), ...played])].filter((mode) => played.has(mode));
  const counted = countedGames(games);
  const chosen = decisions.filter((row) => row.chosen);
  // A host can export every other table, and so subtract their way to the private acts that their export leaves out.
  const excluded = hostsAndTableMates(record?.hosts ?? [], tables.map(peopleAt));
  const withoutHosts =
    excluded.size === 0
      ? rows
      : rowsOf(games.map(({ table }) => table).filter((table) => seatsNoneOf(excluded, table)));
  const benchmarks = benchmarksOf(games);
  const places = new Set(games.map(({ mode, position }) => `${position} ${mode}`));
  const [before, after] = modes;
  const beforeAndAfter = protocol?.order === 'fixed' && modes.length === 2 && before === 'none' && after !== undefined;
  const people = peopleIn(seats);
  const [colors = null, ...otherColors] = new Set(games.map((game) => game.colors));
  const alone = games.length > 0 && games.every(({ table }) => peopleAt(table).length === 1);
  const numbered = protocol?.preset !== 'workshop' && !alone;
  const smallTeam = people < FEWEST_IN_POOL;
  return {
    ...aiFindingsOf(
      rows,
      withoutHosts,
      // A rate of use in a chosen game would tell what its players had picked.
      modes.filter((mode) => mode !== 'none' && mode !== 'chosen'),
    ),
    simulated,
    modes,
    benchmarks,
    people,
    smallTeam,
    title: protocol?.title ?? 'Chip bargaining',
    story: { scenario: protocol?.scenario },
    heldAt: record?.startedAt ?? madeAt,
    colors: otherColors.length > 0 ? null : colors,
    helps: HELPS.filter((help) => modes.some((mode) => offersHelp(mode, help))),
    oneOrder: modes.length > 1 && places.size === new Set(games.map((game) => game.position)).size,
    clusters: new Set(games.map((game) => game.cluster)).size,
    alone,
    arms: new Set(games.flatMap(({ arm }) => arm ?? [])).size,
    sharedDeals: sharesDeals(games),
    adviceUnasked: games.some(({ mode, table }) => offersHelp(mode, 'advisor') && table.options.advice === 'unasked'),
    vetoes: games.some(({ table }) => table.options.vetoMs > 0),
    tables: games.map((game) => ({
      number: numbered ? (game.table.classLink?.number ?? null) : null,
      mode: game.mode,
      share: game.scaledSurplus,
      flags: flagsOf(game).filter((flag) => !alone || flag !== 'bot'),
    })),
    unfinished: modes.filter((mode) => counted.some((game) => game.mode === mode && !game.completed)),
    preference: preferenceOf(record, modes),
    earnings: earningsOf(counted, modes),
    change: beforeAndAfter ? modeGap(counted, after, before) : null,
    bargaining: bargainingOf(chosen),
    refusals: refusalsOf(chosen),
    value: valueSplitOf(seats.filter(({ game }) => game.completed || benchmarks.unfinished)),
    regrets: regretSharesOf(withoutHosts.games),
    replays: replaysOf(games, benchmarks.own.estimate ?? 0, numbered, smallTeam ? MOST_TEAM_REPLAYS : 1),
    comments: commentsOf(record),
  };
}

/** The three that a class of about 40 can settle. Each is positive when the AI did better, and null where withheld. */
export type KeyFindings = Readonly<Record<'aiAdvantage' | 'overrideCost' | 'plannerGap', Estimate | null>>;

export function keyFindingsOf({ authorship, overrides, benchmarks }: Findings): KeyFindings {
  return {
    aiAdvantage: authorship.earned?.lead ?? null,
    overrideCost: overrides?.cost ?? null,
    plannerGap: benchmarks.plannerLead,
  };
}
