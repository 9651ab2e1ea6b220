import type { CluedRead, Thought } from '../agents/thought.js';
import type { Journal } from '../base/journal.js';
import type { Venue } from '../base/place.js';
import type { Cents, Color } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import type { Move, Offer } from '../game/offer.js';
import type { Rules } from '../game/rule-set.js';
import type { OfferFault, Turn } from '../game/rules.js';
import type { BySeat, Seat } from '../game/seat.js';
import type { Away, Closing, RequestId, Route, Scope, TableEvent, TableKind } from './events.js';
import type { Help, Mode, OwnMode, TableOptions } from './options.js';
import type { Table } from './state.js';

export type TableJournal = Journal<Table, TableEvent>;

export type DraftPart =
  | { readonly give: Color; readonly get: Color }
  | { readonly giveCount: number }
  | { readonly getCount: number }
  | { readonly offer: Offer };

/** A button names its turn. A typed command has `turn: null`, and means the current one. */
export type PlayerAction =
  | { readonly kind: 'join'; readonly newcomer?: boolean }
  | { readonly kind: 'fill' | 'leave' | 'back' }
  | { readonly kind: 'draft'; readonly turn: number | null; readonly part: DraftPart }
  | { readonly kind: 'move'; readonly turn: number | null; readonly move: Move; readonly warned: boolean }
  | { readonly kind: 'advise' | 'hint' | 'veto'; readonly turn: number | null }
  /** About the help on this turn, or with null the latest help. It may be asked after the move, and after the game. */
  | { readonly kind: 'why'; readonly about: number | null }
  | { readonly kind: 'coach'; readonly turn: number | null; readonly draft: Move }
  | { readonly kind: 'delegate'; readonly turn: number | null; readonly scope: Scope };

/** What a class tells its tables to do, such as to stop their clocks when the host presses Pause. */
export type ClassOrder =
  | { readonly kind: 'pause' }
  | { readonly kind: 'resume' }
  | { readonly kind: 'extend'; readonly ms: number }
  | { readonly kind: 'close'; readonly why: 'cancelled' | 'cut_short' }
  | { readonly kind: 'away'; readonly person: string; readonly why: 'left' | 'removed' }
  | { readonly kind: 'back'; readonly person: string };

/** What a table would otherwise draw for itself. Only a table that is full when it opens can be given any of it. */
export interface Given {
  readonly deal?: Deal;
  /** Who sits where, and so who proposes first. Null is a bot. */
  readonly seats?: BySeat<string | null>;
  /** Each seat's secret seed. Bots with the same seeds meet the same moves with the same replies. */
  readonly luck?: BySeat<number>;
}

export interface Opening {
  readonly id: string;
  readonly venue: Venue;
  readonly options: TableOptions;
  readonly people: readonly string[];
  /** Those of them who have never played. */
  readonly newcomers?: readonly string[];
  readonly bots: number;
  readonly as: TableKind;
  /** The standard ones, unless given. */
  readonly rules?: Rules;
  readonly given?: Given;
  readonly ownModes?: Readonly<Record<string, OwnMode>>;
  /** How many orders its class had given before it opened. Those are not meant for it. */
  readonly obeyed?: number;
  /** People whose seats begin with a stand-in. */
  readonly away?: readonly { readonly person: string; readonly why: Away }[];
}

interface AtDecision {
  readonly turn: number;
  readonly seat: Seat;
}

export type ThinkingResult =
  | (AtDecision & {
      readonly kind: 'thought';
      readonly request: RequestId;
      readonly thought: Thought;
      readonly words: string | null;
    })
  | (AtDecision & { readonly kind: 'worded'; readonly request: RequestId; readonly words: string | null })
  | (AtDecision & { readonly kind: 'hinted'; readonly reads: CluedRead[] })
  | (AtDecision & { readonly kind: 'appraised'; readonly thought: Thought })
  | {
      readonly kind: 'replayed';
      readonly bayesian: BySeat<Cents>;
      readonly planner: BySeat<Cents>;
      readonly plannerTurns: Turn[];
    };

/** `drawnAt` is when the card was drawn, which fixed the deadline that it shows. */
export type Shown = AtDecision & { readonly kind: 'shown'; readonly route: Route; readonly drawnAt: number };

export type TableCommand =
  | ({ readonly kind: 'open' } & Opening)
  | { readonly kind: 'player'; readonly person: string; readonly action: PlayerAction }
  | ThinkingResult
  | Shown
  | (AtDecision & { readonly kind: 'counterfactualShown' })
  | { readonly kind: 'unreachable'; readonly seat: Seat }
  /** `awakeSince` is when people's clicks last began to reach us. */
  | { readonly kind: 'tick'; readonly awakeSince: number }
  | { readonly kind: 'order'; readonly number: number; readonly order: ClassOrder }
  /** A late arrival takes a bot's seat, if one has not moved yet. */
  | { readonly kind: 'seat'; readonly person: string }
  | { readonly kind: 'close'; readonly why: Closing };

export type Refusal =
  | { readonly kind: 'noTable' | 'over' | 'notStarted' | 'started' | 'paused' | 'stale' | 'missed' }
  | { readonly kind: 'stranger' | 'alreadyIn' | 'away' | 'notAway' | 'removed' | 'noFreeSeat' }
  | { readonly kind: 'notYourOffer' | 'nothingToAnswer' | 'nothingToDecide' | 'alreadyMoved' | 'cannotPay' }
  | { readonly kind: 'mustOffer' | 'pickColors' | 'coachedEnough' | 'delegating' | 'notDelegating' }
  | { readonly kind: 'noReasons' | 'nothingToExplain' }
  | { readonly kind: 'badOffer'; readonly fault: OfferFault }
  | { readonly kind: 'helpNotOffered'; readonly help: Help; readonly mode: Mode };
