/** One student's class, from the public turns and their own decisions alone, so that it tells nothing of another's. */

import type { Cents, Values } from '../game/chips.js';
import type { Storied } from '../game/scenario.js';
import type { Seat } from '../game/seat.js';
import type { Mode } from '../table/options.js';
import type { EndedTable } from './dataset.js';
import { overrideCostOf } from './debrief/assistance.js';
import { gainFromOffer } from './debrief/authorship.js';
import { type DecisionRow, decisionRowsOf } from './decisions.js';
import { gameRowOf } from './games.js';
import { type CostlyMove, costlyMoves, type Trait, takeawaysOf } from './habits.js';
import { reviewedMove } from './reviewed-move.js';

export interface GameSummary {
  readonly position: number;
  readonly mode: Mode;
  readonly completed: boolean;
  readonly gain: Cents;
  readonly scaledSurplus: number | null;
  /** What a planner gained in this seat, against two others. Null for a game that ended early. */
  readonly plannerGain: Cents | null;
}

/** How many there were, and their mean in cents. */
export interface Tally {
  readonly count: number;
  readonly mean: Cents;
}

export interface OwnUseOfHelp {
  /** The moves that they made or delegated where help was on offer, and those on which they asked for it. */
  readonly moves: number;
  readonly asked: number;
  /** What their offers earned, by who wrote them. */
  readonly aiOffers: Tally;
  readonly ownOffers: Tally;
  /** The expected gain that their overrides gave up. */
  readonly overrides: Tally;
}

export interface StudentSummary {
  /** Untrusted text. */
  readonly title: string;
  readonly story: Storied;
  readonly games: readonly GameSummary[];
  /** Null if none of their games had help. */
  readonly help: OwnUseOfHelp | null;
  /** How many of their own moves were judged. */
  readonly judged: number;
  readonly costliest: { readonly position: number; readonly values: Values; readonly move: CostlyMove } | null;
  /** The kinds of fault that cost them most. Null is a move that was simply not the best. */
  readonly toPractise: readonly (Trait | null)[];
}

function tallyOf(amounts: readonly Cents[]): Tally {
  return { count: amounts.length, mean: amounts.reduce((sum, each) => sum + each, 0) / Math.max(1, amounts.length) };
}

function helpIn(rows: readonly DecisionRow[]): OwnUseOfHelp {
  const offers = rows.filter((row) => row.kind === 'offer' && row.offer !== null);
  return {
    moves: rows.length,
    asked: rows.filter(({ help }) => help !== 'none' && help !== 'advisor_unasked').length,
    aiOffers: tallyOf(offers.filter((row) => row.byAi).map(gainFromOffer)),
    ownOffers: tallyOf(offers.filter((row) => !row.byAi).map(gainFromOffer)),
    overrides: tallyOf(rows.flatMap((row) => overrideCostOf(row) ?? [])),
  };
}

export function studentSummaryOf(title: string, played: readonly { table: EndedTable; seat: Seat }[]): StudentSummary {
  const games = played.map(({ table, seat }) => ({ seat, game: gameRowOf(table) }));
  const rows = games.flatMap(({ game, seat }) => decisionRowsOf(game).filter((row) => row.seat === seat));
  const rowOf = new Map(rows.map((row) => [reviewedMove(row), row]));
  const moves = [...rowOf.keys()];
  const [worst] = costlyMoves(moves);
  const where = worst && rowOf.get(worst);
  return {
    title,
    games: games.map(({ seat, game: { position, mode, completed, gains, scaledSurplus, table } }) => ({
      position,
      mode,
      completed,
      scaledSurplus,
      gain: gains[seat],
      plannerGain: completed ? (table.game.replay?.planner[seat] ?? null) : null,
    })),
    help: games.some(({ game }) => game.mode !== 'none')
      ? helpIn(rows.filter((row) => row.chosen && row.game.mode !== 'none'))
      : null,
    story: { scenario: played[0]?.table.options.scenario },
    judged: moves.filter(({ judgement }) => judgement !== null).length,
    costliest:
      worst && where
        ? { position: where.game.position, values: where.game.table.game.chairs[where.seat].values, move: worst }
        : null,
    toPractise: takeawaysOf(moves).map(({ trait }) => trait),
  };
}
