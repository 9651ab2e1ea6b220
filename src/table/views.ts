/** The only ways out of a table's state. Each view is built from the fields that its reader may see. */

import type { CluedRead } from '../agents/thought.js';
import { DAY } from '../base/time.js';
import { type Cents, colorsFor, type Values } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import type { Move, Offer } from '../game/offer.js';
import type { Rules } from '../game/rule-set.js';
import { type Holdings, holdingsAfter, type Turn } from '../game/rules.js';
import { gainOf, type Score, scoreGame } from '../game/score.js';
import { type BySeat, bySeat, type Seat } from '../game/seat.js';
import { isWatched } from './delay.js';
import type { Actor, Away, ClassLink, Draft, Scope } from './events.js';
import { coachingsAllowed } from './help.js';
import { lobbyExpiry } from './lobby.js';
import { type Warning, warningFor } from './moves.js';
import { HELPS, type Help, offersHelp, type TableOptions } from './options.js';
import { showsAdvice, showsHint } from './shown-help.js';
import {
  type Advice,
  type Coaching,
  controllerOf,
  type Decision,
  type Game,
  offerOfDraft,
  optionsAt,
  type SeatChange,
  type Table,
  viewAt,
} from './state.js';

export interface LobbyView {
  readonly id: string;
  readonly rules: Rules;
  readonly options: TableOptions;
  readonly people: readonly string[];
  readonly bots: number;
  readonly expiresAt: number;
  readonly ended: NonNullable<Table['end']>['why'] | null;
}

export interface PublicChair {
  readonly person: string | null;
  readonly alias: string;
  readonly standIn: boolean;
}

export interface PublicView {
  readonly id: string;
  readonly rules: Rules;
  readonly options: TableOptions;
  readonly kind: Table['kind'];
  readonly classLink: Omit<ClassLink, 'arm'> | null;
  readonly chairs: BySeat<PublicChair>;
  readonly turns: readonly Turn[];
  readonly offer: Offer | null;
  readonly holdings: Holdings;
  readonly changes: readonly SeatChange[];
  readonly paused: boolean;
  /** A Delegate here hides behind a person's pace. */
  readonly watched: boolean;
  readonly ended: LobbyView['ended'];
}

export interface PrivateView {
  readonly table: PublicView;
  readonly seat: Seat;
  readonly values: Values;
  readonly gain: Cents;
  readonly helps: readonly Help[];
  /** Their first game, or the first of their class. */
  readonly isFirstGame: boolean;
  readonly delegate: Scope;
  readonly away: Away | null;
}

interface DecisionBase {
  readonly turn: number;
  /** The offer to answer. Null when the seat proposes. */
  readonly offer: Offer | null;
}

export interface OpenDecision extends DecisionBase {
  readonly stage: 'open';
  readonly deadline: number;
  /** The first turn that this seat has had no card about since it ended. */
  readonly recapFrom: number;
  readonly draft: Draft | null;
  readonly draftOffer: Offer | null;
  readonly warning: Warning | null;
  readonly advice: Advice | 'thinking' | null;
  readonly coaching: Coaching | null;
  readonly hint: readonly CluedRead[] | 'thinking' | null;
  readonly canCoach: boolean;
}

export interface DelegatedDecision extends DecisionBase {
  readonly stage: 'delegated';
  /** Shown beforehand only where the player may stop it. */
  readonly veto: { readonly advice: Advice; readonly deadline: number } | null;
}

export interface MadeDecision extends DecisionBase {
  readonly stage: 'made';
  /** Null if the game closed first. */
  readonly made: { readonly move: Move; readonly actor: Actor } | null;
  /** Why the delegate moved as it did. */
  readonly reason: Advice | null;
}

export type DecisionView = OpenDecision | DelegatedDecision | MadeDecision;

export interface Reveal extends Score {
  readonly values: Deal;
}

export function lobbyView(table: Table): LobbyView {
  const { id, rules, options, lobby, bots, end } = table;
  return { id, rules, options, people: lobby, bots, expiresAt: lobbyExpiry(table), ended: end?.why ?? null };
}

function withoutArm({ arm: _, ...link }: ClassLink): PublicView['classLink'] {
  return link;
}

export function publicView(table: Table, game: Game): PublicView {
  return {
    id: table.id,
    rules: game.rules,
    options: table.options,
    kind: table.kind,
    classLink: table.classLink && withoutArm(table.classLink),
    chairs: bySeat((seat) => {
      const { person, alias, away } = game.chairs[seat];
      return { person, alias, standIn: away !== null };
    }),
    turns: game.turns,
    offer: game.offer,
    holdings: holdingsAfter(colorsFor(table.options.colors), game.turns, game.rules),
    changes: game.changes,
    watched: isWatched(table, game),
    paused: table.pausedAt !== null,
    ended: table.end?.why ?? null,
  };
}

export function privateView(table: Table, game: Game, seat: Seat): PrivateView {
  const { person, values, delegate, away } = game.chairs[seat];
  const helps = HELPS.filter((help) => offersHelp(optionsAt(table, seat).mode, help));
  return {
    table: publicView(table, game),
    seat,
    values,
    gain: gainOf(seat, values, game.turns, game.rules),
    helps,
    isFirstGame: table.classLink ? table.classLink.position === 1 : table.newcomers.some((each) => each === person),
    delegate,
    away,
  };
}

/** A clock that has not started is shown as if it started `now`. */
export function decisionView(table: Table, game: Game, decision: Decision, now: number): DecisionView {
  const { turn, seat, made, advice } = decision;
  const options = optionsAt(table, seat);
  const view = viewAt(game, decision);
  const base = { turn, offer: view.offer ?? null };
  if (made !== null || table.end !== null) {
    const reason = made?.actor === 'delegate' ? advice : null;
    return { ...base, stage: 'made', made: made && { move: made.move, actor: made.actor }, reason };
  }
  if (controllerOf(game, decision) === 'delegate') {
    const deadline = Math.min(
      decision.veto?.deadline ?? now + options.vetoMs,
      decision.clock?.deadline ?? Number.POSITIVE_INFINITY,
    );
    return { ...base, stage: 'delegated', veto: options.vetoMs > 0 && advice !== null ? { advice, deadline } : null };
  }
  const draftOffer = offerOfDraft(decision.draft);
  const earlier = game.decisions.findLast(
    (each) => each.seat === seat && each.turn < turn && each.made?.actor !== 'forced',
  );
  return {
    ...base,
    stage: 'open',
    deadline: decision.clock?.deadline ?? now + decision.allowance,
    recapFrom: earlier?.turn ?? 0,
    draft: decision.draft,
    draftOffer,
    warning: draftOffer && warningFor(view, draftOffer),
    advice: showsAdvice(table, decision) ? (advice ?? 'thinking') : null,
    coaching: decision.coaching.at(-1) ?? null,
    hint: showsHint(table, decision) ? (decision.hint ?? 'thinking') : null,
    canCoach: offersHelp(options.mode, 'coach') && decision.coaching.length < coachingsAllowed(options.coachOnce),
  };
}

export function dealOf(game: Game): Deal {
  return bySeat((seat) => game.chairs[seat].values);
}

/** Others can play a daily deal until its day ends, in UTC, so its values stay hidden that long. Zero for any other table. */
export function hiddenUntil({ kind, openedAt }: Table): number {
  return kind === 'daily' ? (Math.floor(openedAt / DAY) + 1) * DAY : 0;
}

/** Null until the game has ended. A class's table, or a daily one, is revealed later and only in its review. */
export function revealOf({ end, kind, game }: Table): Reveal | null {
  if (end === null || kind !== 'casual' || game === null) return null;
  return { values: dealOf(game), ...scoreGame(dealOf(game), game.turns, game.rules) };
}
