/** A button names its decision, and a typed command does not. These rules keep it from landing on the wrong one. */
import { SECOND } from '../base/time.js';
import { type Move, sameMove } from '../game/offer.js';
import type { Seat } from '../game/seat.js';
import { controllerOf, type Decision, pendingFor, type Table } from './state.js';

/** A command that arrives this soon after a decision was made may have been meant for that decision. */
export const JUST_NOW = 5 * SECOND;
/** Nobody reads a new card and types an answer faster than this. */
export const READING_TIME = SECOND;

export interface Typing {
  readonly seat: Seat;
  /** When the command reached us. */
  readonly at: number;
  /** How long a card must have been out before a repeat of the last command counts as an answer to it. */
  readonly readingMs: number;
}

/** When its card was drawn, just before it was sent. A player may see it before we hear that it has arrived. */
function shownAt({ delivery, clock, veto, allowance }: Decision): number {
  const never = Number.POSITIVE_INFINITY;
  return Math.min(delivery?.at ?? never, clock ? clock.deadline - allowance : never, veto?.setAt ?? never);
}

function justMade({ game }: Table, { seat, at }: Typing): Decision['made'] {
  const last = game?.decisions.findLast((each) => each.seat === seat && each.made && each.made.actor !== 'forced');
  return last?.made && at < last.made.at + JUST_NOW ? last.made : null;
}

/** The open decision that this move would settle. With none, the table's own rules refuse the move. */
export function decisionFor(table: Table, seat: Seat, move: Move): Decision | null {
  const pending = pendingFor(table, seat);
  if (pending === null || table.game === null || controllerOf(table.game, pending) !== 'player') return null;
  return pending.kind === ('accept' in move ? 'answer' : 'offer') ? pending : null;
}

/** An answer that comes just after a timeout was meant for the offer that has gone. */
export function isTooLate(table: Table, typing: Typing, move: Move): boolean {
  const last = justMade(table, typing);
  return 'accept' in move && last?.actor === 'timeout' && 'accept' in last.move;
}

/** The move was typed before the player could have seen the decision that it would settle. */
export function isTooEarly(table: Table, typing: Typing, move: Move): boolean {
  const decision = decisionFor(table, typing.seat, move);
  const last = justMade(table, typing);
  const repeats = last !== null && sameMove(last.move, move);
  return decision !== null && typing.at < shownAt(decision) + (repeats ? typing.readingMs : 0);
}

/** `/delegate` may hand over a decision that is yet to come, but not when it was meant for the one just made. */
export function isSpentDelegation(table: Table, typing: Typing): boolean {
  const actor = justMade(table, typing)?.actor;
  if ((actor !== 'delegate' && actor !== 'timeout') || table.game?.chairs[typing.seat].delegate !== 'off') return false;
  const pending = pendingFor(table, typing.seat);
  return pending === null || typing.at < shownAt(pending) + typing.readingMs;
}
