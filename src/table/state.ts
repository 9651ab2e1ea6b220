import type { CluedRead, Thought } from '../agents/thought.js';
import type { Venue } from '../base/place.js';
import type { Cents, Values } from '../game/chips.js';
import type { Move, Offer } from '../game/offer.js';
import { isStandard, type Rules } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import { type BySeat, SEATS, type Seat } from '../game/seat.js';
import type { SeatView } from '../game/view.js';
import type { Actor, Away, Closing, Draft, Route, Scope, TableKind } from './events.js';
import type { OwnMode, TableOptions } from './options.js';

export interface Chair {
  /** Null for a bot. */
  readonly person: string | null;
  readonly alias: string;
  readonly values: Values;
  /** A secret seed, for the seat's searches and its Delegate's delays. */
  readonly luck: number;
  /** Why a stand-in holds the seat. */
  readonly away: Away | null;
  /** Timeouts in a row. */
  readonly misses: number;
  readonly delegate: Scope;
  /** A private message to this seat has failed. */
  readonly unreachable: boolean;
}

export interface Advice {
  readonly thought: Thought;
  /** A model's words. Null leaves the built-in ones. */
  readonly words: string | null;
  /** A model has yet to be asked to put this advice in its own words. */
  readonly wording: boolean;
}

export interface Coaching {
  readonly draft: Move;
  readonly advice: Advice | null;
}

export interface Clock {
  readonly setAt: number;
  /** What the card says. It is written before the card is sent, so it can be a little before `expiresAt`. */
  readonly deadline: number;
  readonly expiresAt: number;
}

/** One seat's part in one turn. */
export interface Decision {
  readonly turn: number;
  readonly seat: Seat;
  readonly kind: 'offer' | 'answer';
  readonly openedAt: number;
  /** When it opened, moved on by any pause. */
  readonly runningSince: number;
  /** The length of its clock. Time with the Delegate is used up, or a long turn would give the Delegate away. */
  readonly allowance: number;
  /** When its clock would run out had it started as the decision opened. It binds a Delegate, whose card starts no clock. */
  readonly latest: number;
  /** The player has had the extra time for taking it back, which is given once. */
  readonly extended: boolean;
  readonly delivery: { readonly at: number; readonly route: Route } | null;
  readonly clock: Clock | null;
  readonly reminded: boolean;
  readonly draft: Draft | null;
  readonly adviceAsked: boolean;
  /** One answer serves both Advisor and Delegate. */
  readonly advice: Advice | null;
  readonly coaching: readonly Coaching[];
  readonly hintAsked: boolean;
  readonly hint: readonly CluedRead[] | null;
  readonly whyAsked: boolean;
  readonly veto: Clock | null;
  readonly vetoed: boolean;
  /** What the bot or stand-in means to do. */
  readonly botThought: Thought | null;
  readonly made: { readonly move: Move; readonly actor: Actor; readonly at: number } | null;
  /** The search that the review grades the move on, where the assistant's own did not cover it. */
  readonly appraisal: Thought | null;
  /** When the player was told what the assistant would have done. */
  readonly counterfactualAt: number | null;
}

export interface SeatChange {
  readonly turn: number;
  readonly seat: Seat;
  readonly change: Away | 'back' | 'seated';
}

export interface Game {
  readonly rules: Rules;
  readonly dealtAt: number;
  readonly chairs: BySeat<Chair>;
  readonly turns: readonly Turn[];
  /** The offer that is waiting for answers. */
  readonly offer: Offer | null;
  /** In the order they opened. */
  readonly decisions: readonly Decision[];
  readonly changes: readonly SeatChange[];
  /** What three agents of one kind gained on this deal. */
  readonly replay: {
    readonly bayesian: BySeat<Cents>;
    readonly planner: BySeat<Cents>;
    /** Empty in a game from before these were kept. */
    readonly plannerTurns: readonly Turn[];
  } | null;
}

export type Table = TableKind & {
  readonly id: string;
  readonly venue: Venue;
  readonly rules: Rules;
  readonly options: TableOptions;
  /** In a `chosen` game, by person. It is kept out of `options`, which everyone at the table can see. */
  readonly ownModes: Readonly<Record<string, OwnMode>>;
  readonly openedAt: number;
  readonly bots: number;
  /** Who is waiting for the deal. */
  readonly lobby: readonly string[];
  /** The people for whom this is a first game. */
  readonly newcomers: readonly string[];
  readonly game: Game | null;
  readonly pausedAt: number | null;
  readonly resumedAt: number | null;
  /** The number of the last host's order that was carried out. */
  readonly obeyed: number;
  readonly end: { readonly at: number; readonly why: 'finished' | Closing } | null;
};

export function seatOf(game: Game | null, person: string): Seat | null {
  return SEATS.find((seat) => game?.chairs[seat].person === person) ?? null;
}

/** The options as they apply to one seat, for its player's eyes only. In a `chosen` game, no pick means no AI. */
export function optionsAt({ options, ownModes, game }: Table, seat: Seat): TableOptions {
  return options.mode === 'chosen'
    ? { ...options, mode: 'none', ...ownModes[game?.chairs[seat].person ?? ''] }
    : options;
}

export function peopleAt(table: Table): readonly string[] {
  return table.game?.chairs.flatMap((chair) => chair.person ?? []) ?? table.lobby;
}

/** The person is waiting in this table's lobby, or holds one of its seats now. */
export function isPlaying(table: Table, person: string): boolean {
  if (table.end !== null) return false;
  const chair = table.game?.chairs.find((each) => each.person === person);
  return table.game === null ? table.lobby.includes(person) : chair?.away === null;
}

export function decisionAt(game: Game, turn: number, seat: Seat): Decision | null {
  return game.decisions.findLast((each) => each.turn === turn && each.seat === seat) ?? null;
}

export function pendingDecisions(table: Table): readonly Decision[] {
  return table.end === null ? (table.game?.decisions.filter((each) => each.made === null) ?? []) : [];
}

export function pendingFor(table: Table, seat: Seat): Decision | null {
  return pendingDecisions(table).find((each) => each.seat === seat) ?? null;
}

export type Controller = Extract<Actor, 'player' | 'delegate' | 'stand_in' | 'bot'>;

/** Who will make a pending decision. */
export function controllerOf(game: Game, decision: Decision): Controller {
  const chair = game.chairs[decision.seat];
  if (chair.person === null) return 'bot';
  if (chair.away !== null) return 'stand_in';
  return chair.delegate === 'off' || decision.vetoed ? 'player' : 'delegate';
}

/** What the seat knew when the decision opened. */
export function viewAt(game: Game, { turn, seat, kind }: Pick<Decision, 'turn' | 'seat' | 'kind'>): SeatView {
  const offer = kind === 'offer' ? null : turn < game.turns.length ? game.turns[turn]?.offer : game.offer;
  const { chairs, turns, rules } = game;
  return {
    seat,
    values: chairs[seat].values,
    turns: turns.slice(0, turn),
    ...(offer && { offer }),
    ...(!isStandard(rules) && { rules }),
  };
}

export function offerOfDraft(draft: Draft | null): Offer | null {
  if (draft === null || draft.giveCount === null || draft.getCount === null) return null;
  return { give: { color: draft.give, count: draft.giveCount }, get: { color: draft.get, count: draft.getCount } };
}

export function draftOfOffer({ give, get }: Offer): Draft {
  return { give: give.color, get: get.color, giveCount: give.count, getCount: get.count };
}
