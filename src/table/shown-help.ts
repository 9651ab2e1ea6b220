/** Which of the assistant's work a player has been shown. The rest is not theirs to see, even when they ask why. */

import type { Thought } from '../agents/thought.js';
import type { Seat } from '../game/seat.js';
import { offersHelp } from './options.js';
import { controllerOf, type Decision, type Game, optionsAt, type Table } from './state.js';

/** The Advisor's suggestion belongs on this decision's card. */
export function showsAdvice(table: Table, decision: Decision): boolean {
  const options = optionsAt(table, decision.seat);
  return decision.adviceAsked || (offersHelp(options.mode, 'advisor') && options.advice === 'unasked');
}

export function showsHint(table: Table, decision: Decision): boolean {
  const options = optionsAt(table, decision.seat);
  return decision.hintAsked || (options.mode === 'hint' && options.advice === 'unasked');
}

export interface ShownHelp {
  readonly decision: Decision;
  readonly thought: Thought;
}

/** A Delegate tells of its move afterwards, unless the player may stop it. */
function thoughtShown(table: Table, game: Game, decision: Decision): Thought | undefined {
  const { made, advice, coaching, vetoed } = decision;
  if (made?.actor === 'delegate') return advice?.thought;
  if (made === null && controllerOf(game, decision) === 'delegate')
    return table.options.vetoMs > 0 ? advice?.thought : undefined;
  const coached = coaching.findLast((each) => each.advice !== null)?.advice;
  return (coached ?? (vetoed || showsAdvice(table, decision) ? advice : null))?.thought;
}

/** The seat's latest advice, comment or delegated move that has an explanation, or the one on the given turn. */
export function explainedHelp(table: Table, seat: Seat, turn: number | null): ShownHelp | null {
  const { game } = table;
  const shown = game?.decisions.flatMap((decision) => {
    const isMeant = decision.seat === seat && decision.turn === (turn ?? decision.turn);
    const thought = isMeant ? thoughtShown(table, game, decision) : undefined;
    return thought?.explanation ? [{ decision, thought }] : [];
  });
  return shown?.at(-1) ?? null;
}
