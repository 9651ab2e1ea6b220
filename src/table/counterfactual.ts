/** A study's treatment: after a player's own move, what the assistant would have done on what that player knew. */

import { evaluationOf } from '../agents/thought.js';
import type { Cents } from '../game/chips.js';
import { type Move, sameMove } from '../game/offer.js';
import type { TableJournal } from './commands.js';
import type { TableOptions } from './options.js';
import { type Decision, decisionAt, type Game, optionsAt, type Table } from './state.js';
import { type AtDecision, appraisalOf } from './thinking.js';

export interface Counterfactual {
  readonly turn: number;
  readonly made: Move;
  /** Null where the assistant would have made the same move. */
  readonly instead: Move | null;
  /** The player's own expected gain to the end of the game: with the assistant's move, less with theirs. */
  readonly difference: Cents;
}

/** A game with no AI stays unaided. */
export function givesCounterfactuals({ counterfactual, mode }: TableOptions): boolean {
  return counterfactual && mode !== 'none';
}

/** Null until the move has been weighed. Where the assistant had named a move, it stands by that one. */
export function counterfactualOf(table: Table, decision: Decision): Counterfactual | null {
  const { turn, made, advice, coaching } = decision;
  if (!givesCounterfactuals(optionsAt(table, decision.seat)) || made?.actor !== 'player') return null;
  const appraisal = appraisalOf(decision);
  if (appraisal === null) return null;
  const named = ((coaching.at(-1)?.advice ?? advice)?.thought ?? appraisal).choice.move;
  const [own, other] = [evaluationOf(appraisal, made.move), evaluationOf(appraisal, named)];
  if (own === null || other === null) return null;
  const instead = sameMove(named, made.move) ? null : named;
  return { turn, made: made.move, instead, difference: Math.round(other.value - own.value) };
}

export function counterfactualShown(
  journal: TableJournal,
  game: Game,
  { turn, seat }: Pick<AtDecision, 'turn' | 'seat'>,
): null {
  return decisionAt(game, turn, seat)?.counterfactualAt === null
    ? journal.write({ type: 'counterfactual_shown', turn, seat })
    : null;
}
