import type { Move } from '../game/offer.js';
import type { Seat } from '../game/seat.js';
import type { SeatView } from '../game/view.js';
import { takeBack } from './clock.js';
import type { Refusal, TableJournal } from './commands.js';
import type { Scope } from './events.js';
import { moveRefusal, saveDraft } from './moves.js';
import { givesReasons } from './options.js';
import { explainedHelp } from './shown-help.js';
import { controllerOf, type Decision, draftOfOffer, type Game, optionsAt, pendingFor, seatOf } from './state.js';

/** Bounds the thinking that one decision can ask for. */
const MOST_COACHINGS = 10;

export function coachingsAllowed(coachOnce: boolean): number {
  return coachOnce ? 1 : MOST_COACHINGS;
}

export function askAdvisor(journal: TableJournal, { turn, seat, adviceAsked }: Decision): null {
  return adviceAsked ? null : journal.write({ type: 'advice_asked', turn, seat });
}

export function askHint(journal: TableJournal, { turn, seat, hintAsked }: Decision): null {
  return hintAsked ? null : journal.write({ type: 'hint_asked', turn, seat });
}

/** It only logs the question, once a decision. The answer is a private reply, made from `explainedHelp`. */
export function askWhy(journal: TableJournal, person: string, turn: number | null): Refusal | null {
  const table = journal.state;
  const seat = seatOf(table.game, person);
  if (seat === null) return { kind: table.lobby.includes(person) ? 'notStarted' : 'stranger' };
  const options = optionsAt(table, seat);
  if (!givesReasons(options) || options.mode === 'none' || options.mode === 'hint') return { kind: 'noReasons' };
  const decision = explainedHelp(table, seat, turn)?.decision;
  if (decision === undefined) return { kind: 'nothingToExplain' };
  return decision.whyAsked ? null : journal.write({ type: 'why_asked', turn: decision.turn, seat });
}

export function askCoach(journal: TableJournal, decision: Decision, view: SeatView, draft: Move): Refusal | null {
  const { options } = journal.state;
  const refusal = moveRefusal(view, draft, options);
  if (refusal !== null) return refusal;
  const repeated = JSON.stringify(decision.coaching.at(-1)?.draft) === JSON.stringify(draft);
  if (!repeated && decision.coaching.length >= coachingsAllowed(options.coachOnce)) return { kind: 'coachedEnough' };
  if ('offer' in draft && draft.offer !== null) saveDraft(journal, decision, draftOfOffer(draft.offer));
  return repeated ? null : journal.write({ type: 'coach_asked', turn: decision.turn, seat: decision.seat, draft });
}

export function delegate(journal: TableJournal, game: Game, seat: Seat, scope: Scope): Refusal | null {
  const pending = pendingFor(journal.state, seat);
  const { delegate: current } = game.chairs[seat];
  // Handing back a move that was stopped leaves a whole game's delegation as it is.
  if (pending?.vetoed && scope !== 'off')
    return journal.write({ type: 'delegated', seat, scope: current === 'game' ? current : scope });
  if (current === scope) return scope === 'off' ? { kind: 'notDelegating' } : null;
  journal.write({ type: 'delegated', seat, scope });
  return scope === 'off' && pending !== null ? takeBack(journal, game, pending) : null;
}

/** Stops a delegated move. The decision returns to the player, with the delegate's offer ready to edit. */
export function veto(journal: TableJournal, game: Game, decision: Decision): Refusal | null {
  if (decision.vetoed) return null;
  const planned = decision.advice?.thought.choice.move;
  const open = journal.state.options.vetoMs > 0 && controllerOf(game, decision) === 'delegate';
  if (!open || planned === undefined) return { kind: 'notDelegating' };
  journal.write({ type: 'vetoed', turn: decision.turn, seat: decision.seat });
  if (game.chairs[decision.seat].delegate === 'turn')
    journal.write({ type: 'delegated', seat: decision.seat, scope: 'off' });
  if ('offer' in planned && planned.offer !== null) saveDraft(journal, decision, draftOfOffer(planned.offer));
  return takeBack(journal, game, decision);
}
