/** All that a debrief may say, as plain data. It holds no pseudonym, no decision and no figure that must stay private. */
import type { Preference } from '../../classroom/record.js';
import type { ColorCount } from '../../game/chips.js';
import { HELPS, type Help, type Mode, offersHelp } from '../../table/options.js';
import { peopleAt } from '../../table/state.js';
import type { Dataset } from '../dataset.js';
import type { AiMode } from '../effects.js';
import type { Estimate } from '../estimate.js';
import { hostsAndTableMates, seatsNoneOf } from '../playing-hosts.js';
import { rowsOf } from '../rows.js';
import { peopleIn } from './anonymity.js';
import {
  type ByKind,
  type Filter,
  filterOf,
  type Market,
  marketOf,
  type Override,
  overridesOf,
  type PrivateFigure,
  poolable,
  type Spillover,
  spilloverOf,
  uptakeOf,
} from './assistance.js';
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
import type { Ranking } from './ranking.js';
import { type Replay, replayOf } from './replay.js';

export interface TableResult {
  /** Null in a workshop, which ranks nobody. */
  readonly number: number | null;
  readonly mode: Mode;
  readonly share: number | null;
  readonly flags: readonly GameFlag[];
}

export interface Findings {
  /** Untrusted text. */
  readonly title: string;
  readonly simulated: boolean;
  readonly heldAt: number;
  readonly people: number;
  /** The trios or tables that the intervals treat as independent. */
  readonly clusters: number;
  readonly regrouped: boolean;
  readonly colors: ColorCount;
  readonly modes: readonly Mode[];
  readonly helps: readonly Help[];
  /** Every table met the modes in one order, so practice cannot be told from a mode's effect. */
  readonly oneOrder: boolean;
  /** The Advisor spoke without being asked, unlike the paper's. */
  readonly adviceUnasked: boolean;
  readonly tables: readonly TableResult[];
  /** The modes whose figures come from games that ended early, since none finished. */
  readonly unfinished: readonly Mode[];
  readonly preference: Ranking<Preference>;
  readonly earnings: Ranking<Mode>;
  /** After less before, where everyone played with no AI and then in one other mode. */
  readonly change: Estimate | null;
  readonly benchmarks: Benchmarks;
  readonly uptake: ByKind<readonly PrivateFigure<AiMode>[]>;
  readonly filter: Filter;
  readonly overrides: readonly PrivateFigure<Override>[];
  readonly spillover: Spillover;
  readonly market: Market;
  readonly bargaining: Bargaining;
  readonly regrets: Regrets;
  readonly replay: Replay | null;
  readonly comments: Comments | null;
}

export function findingsOf({ tables, classes: [record], simulated, madeAt }: Dataset): Findings {
  const { games, seats, decisions } = rowsOf(tables.filter((table) => table.game.turns.length > 0));
  const protocol = record?.protocol;
  const played = new Set(games.map((game) => game.mode));
  const modes = [...new Set([...(protocol?.modes ?? []), ...played])].filter((mode) => played.has(mode));
  const aiModes = modes.filter((mode) => mode !== 'none');
  const helps = HELPS.filter((help) => modes.some((mode) => offersHelp(mode, help)));
  const colors = protocol?.colors ?? games[0]?.colors ?? 3;
  const counted = countedGames(games);
  const chosen = decisions.filter((row) => row.chosen);
  // A host can export every other table, and so subtract their way to the private acts that their export leaves out.
  const excluded = hostsAndTableMates(record?.hosts ?? [], tables.map(peopleAt));
  const withoutHosts =
    excluded.size === 0
      ? { games, seats, decisions }
      : rowsOf(games.map(({ table }) => table).filter((table) => seatsNoneOf(excluded, table)));
  const poolRows = withoutHosts.decisions.filter((row) => row.chosen);
  const uptake = uptakeOf(poolRows, aiModes);
  const pooled = poolable(poolRows, uptake);
  const benchmarks = benchmarksOf(counted, colors);
  const places = new Set(games.map(({ mode, position }) => `${position} ${mode}`));
  const oneOrder = modes.length > 1 && places.size === new Set(games.map((game) => game.position)).size;
  const [before, after] = modes;
  const beforeAndAfter = protocol?.order === 'fixed' && modes.length === 2 && before === 'none' && after !== undefined;
  const ranked = protocol?.preset !== 'workshop';
  const replay = replayOf(games, benchmarks.own.estimate ?? 0);
  return {
    simulated,
    colors,
    modes,
    helps,
    oneOrder,
    benchmarks,
    uptake,
    title: protocol?.title ?? 'Chip bargaining',
    heldAt: record?.startedAt ?? madeAt,
    people: peopleIn(seats),
    clusters: new Set(games.map((game) => game.cluster)).size,
    regrouped: protocol?.regroup ?? true,
    adviceUnasked: games.some(({ mode, table }) => offersHelp(mode, 'advisor') && table.options.advice === 'unasked'),
    tables: games.map((game) => ({
      number: ranked ? (game.table.classLink?.number ?? null) : null,
      mode: game.mode,
      share: game.scaledSurplus,
      flags: flagsOf(game),
    })),
    unfinished: modes.filter((mode) => counted.some((game) => game.mode === mode && !game.completed)),
    preference: preferenceOf(record, modes),
    earnings: earningsOf(counted, modes),
    change: beforeAndAfter ? modeGap(counted, after, before) : null,
    filter: filterOf(pooled),
    overrides: overridesOf(pooled),
    spillover: spilloverOf(withoutHosts.seats),
    market: marketOf(pooled),
    bargaining: bargainingOf(chosen),
    regrets: regretSharesOf(withoutHosts.games),
    replay: replay && !ranked ? { ...replay, number: null } : replay,
    comments: commentsOf(record),
  };
}
