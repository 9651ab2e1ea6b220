/** One flat row for each seat's part in each finished turn. */

import { judge } from '../agents/judge.js';
import type { Evaluation, Thought } from '../agents/thought.js';
import type { Cents } from '../game/chips.js';
import { type Move, type Offer, proposerGain, responderGain, sameMove } from '../game/offer.js';
import { ableToPay, proposerOf } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import { holdingsIn } from '../game/view.js';
import type { Actor } from '../table/events.js';
import { showsAdvice } from '../table/shown-help.js';
import { type Advice, type Decision, type Game, type Table, viewAt } from '../table/state.js';
import { appraisalOf } from '../table/thinking.js';
import type { GameRow } from './games.js';

/** `advisor` was asked for. `advisor_unasked` came on the card by itself. */
export type HelpUsed = 'none' | 'hint' | 'advisor' | 'advisor_unasked' | 'coach' | 'delegate';
export type Reaction = 'followed' | 'edited' | 'ignored';

export interface DecisionRow {
  readonly game: GameRow;
  readonly cluster: string;
  readonly decision: Decision;
  /** From 0. */
  readonly turn: number;
  readonly seat: Seat;
  /** Null where a bot held the seat. */
  readonly person: string | null;
  readonly kind: 'offer' | 'answer';
  readonly actor: Actor;
  /** A person made the move or chose to delegate it. Rates of use are over these rows. */
  readonly chosen: boolean;
  /** Always `none` unless `chosen`. Of several helps, the first of delegate, coach, advisor and hint. */
  readonly help: HelpUsed;
  /** They asked for help and got it, or made just the move that unasked advice named. */
  readonly assisted: boolean;
  /** The first move shown to the Coach. */
  readonly draft: Move | null;
  /** The last that the Coach said, or else the Advisor's or the Delegate's move. */
  readonly suggestion: Move | null;
  readonly final: Move;
  /** What a person did with a suggestion. Null without one, and where the Delegate moved. */
  readonly reaction: Reaction | null;
  /** The Delegate made the move, or the player sent one that the AI had named first. */
  readonly byAi: boolean;
  /** The player was advised to make another move. Keeping a draft in which the Coach found no fault is no override. */
  readonly overrode: boolean;
  /** Whether the draft went out unchanged. */
  readonly keptDraft: boolean | null;
  /** Expected own gains from here on, on what the seat knew, all from one appraisal. */
  readonly finalValue: Cents | null;
  readonly suggestionValue: Cents | null;
  readonly draftValue: Cents | null;
  readonly bestValue: Cents | null;
  /** The turn's offer. Null for a pass, and so are the gains below. */
  readonly offer: Offer | null;
  readonly proposerGain: Cents | null;
  /** On an answer, this seat's gain. On an offer, the partner's, or with no trade the best among those who could pay. */
  readonly responderGain: Cents | null;
  /** It would profit the proposer and a responder who could pay: this seat, on an answer. */
  readonly mutual: boolean | null;
  /** This seat traded on this turn. */
  readonly traded: boolean;
  /** What the turn's trade gained its two sides together. Zero with no trade. */
  readonly jointGain: Cents;
}

export function evaluationOf(thought: Thought | null, move: Move | null): Evaluation | null {
  if (thought === null || move === null) return null;
  return [thought.choice, ...thought.others].find((each) => sameMove(each.move, move)) ?? null;
}

export function bestOf(thought: Thought): Evaluation {
  return thought.others.reduce((best, each) => (each.value > best.value ? each : best), thought.choice);
}

/** Help counts once it has reached the player: a move made while the AI was still thinking had none. */
function helpOf(table: Table, decision: Decision, actor: Actor): { help: HelpUsed; suggestion: Move | null } {
  const advised = decision.advice?.thought.choice.move ?? null;
  const coached = decision.coaching.findLast((each) => each.advice !== null)?.advice?.thought.choice.move ?? null;
  if (actor !== 'player' && actor !== 'delegate') return { help: 'none', suggestion: null };
  if (actor === 'delegate' || decision.vetoed) return { help: 'delegate', suggestion: advised };
  if (coached !== null) return { help: 'coach', suggestion: coached };
  if (advised === null || !showsAdvice(table, decision))
    return { help: decision.hint ? 'hint' : 'none', suggestion: null };
  return { help: decision.adviceAsked ? 'advisor' : 'advisor_unasked', suggestion: advised };
}

/** An edit keeps the suggestion's two colours and changes a count. Sticking to one's own draft is not an edit. */
function reactionTo(suggestion: Move, draft: Move | null, final: Move): Reaction {
  if (sameMove(suggestion, final)) return 'followed';
  if (draft !== null && sameMove(draft, final)) return 'ignored';
  const [advised, sent] = [suggestion, final].map((move) => ('offer' in move ? move.offer : null));
  const alike = advised && sent && advised.give.color === sent.give.color && advised.get.color === sent.get.color;
  return alike ? 'edited' : 'ignored';
}

function isByAi(table: Table, decision: Decision, final: Move): boolean {
  const { made, advice, coaching, vetoed } = decision;
  if (made?.actor !== 'player') return made?.actor === 'delegate';
  const named = (given: Advice | null): boolean => given !== null && sameMove(given.thought.choice.move, final);
  if (named(advice) && (vetoed || showsAdvice(table, decision))) return true;
  // The Coach may agree with a draft, which is still the player's.
  const first = coaching.find((each) => sameMove(each.draft, final) || named(each.advice));
  return first !== undefined && !sameMove(first.draft, final);
}

function coachApproved({ coaching }: Decision): boolean {
  const last = coaching.findLast((each) => each.advice !== null);
  return Boolean(last?.advice && judge(last.advice.thought, last.draft)?.loss === 0);
}

type Stakes = Pick<DecisionRow, 'offer' | 'proposerGain' | 'responderGain' | 'mutual' | 'traded' | 'jointGain'>;

function stakesOf(game: Game, decision: Decision): Stakes {
  const { turn, seat, kind } = decision;
  const { offer = null, partner = null } = game.turns[turn] ?? {};
  if (offer === null)
    return { offer, proposerGain: null, responderGain: null, mutual: null, traded: false, jointGain: 0 };
  const proposer = proposerOf(turn);
  const gainFor = (responder: Seat): Cents => responderGain(offer, game.chairs[responder].values);
  const own = proposerGain(offer, game.chairs[proposer].values);
  const able = ableToPay(holdingsIn(viewAt(game, decision)), proposer, offer);
  const gains = able.filter((each) => kind === 'offer' || each === seat).map(gainFor);
  const other = kind === 'answer' ? seat : partner;
  const bestOpen = gains.length === 0 ? null : Math.max(...gains);
  return {
    offer,
    proposerGain: own,
    responderGain: other === null ? bestOpen : gainFor(other),
    mutual: own > 0 && gains.some((gain) => gain > 0),
    traded: partner !== null && (seat === proposer || seat === partner),
    jointGain: partner === null ? 0 : own + gainFor(partner),
  };
}

/** A turn that was still open when a game was cut short has no rows. */
export function decisionRowsOf(game: GameRow): DecisionRow[] {
  const { table, cluster } = game;
  return table.game.decisions.flatMap((decision) => {
    const { turn, seat, kind, made } = decision;
    if (made === null || turn >= table.game.turns.length) return [];
    const { actor, move: final } = made;
    const { help, suggestion } = helpOf(table, decision, actor);
    const draft = help === 'none' ? null : (decision.coaching[0]?.draft ?? null);
    const reaction = suggestion === null || actor !== 'player' ? null : reactionTo(suggestion, draft, final);
    const byAi = isByAi(table, decision, final);
    const appraisal = appraisalOf(decision);
    const worth = (move: Move | null): Cents | null => evaluationOf(appraisal, move)?.value ?? null;
    return {
      game,
      cluster,
      decision,
      turn,
      seat,
      kind,
      actor,
      help,
      draft,
      suggestion,
      final,
      reaction,
      byAi,
      overrode: reaction !== null && reaction !== 'followed' && !byAi && !(help === 'coach' && coachApproved(decision)),
      person: actor === 'bot' ? null : table.game.chairs[seat].person,
      chosen: actor === 'player' || actor === 'delegate',
      assisted:
        help === 'advisor_unasked' ? reaction === 'followed' : help === 'hint' ? decision.hintAsked : help !== 'none',
      keptDraft: draft && sameMove(draft, final),
      finalValue: worth(final),
      suggestionValue: worth(suggestion),
      draftValue: worth(draft),
      bestValue: appraisal && bestOf(appraisal).value,
      ...stakesOf(table.game, decision),
    };
  });
}
