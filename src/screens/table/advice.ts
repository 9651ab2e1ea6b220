/** What the Advisor, the Coach and the Delegate say on a decision's card. */

import type { Evaluation, Style, Thought } from '../../agents/thought.js';
import { bold, type Text } from '../../chat/card.js';
import { type Move, sameMove } from '../../game/offer.js';
import type { SeatView } from '../../game/view.js';
import type { TableOptions } from '../../table/options.js';
import type { Advice } from '../../table/state.js';
import type { Names } from '../names.js';
import { offerWords, signedMoney } from '../words.js';
import { fixedFeedback, fixedReason } from './fixed-advice.js';
import { MODEL_NAMES, withTableNames } from './model-words.js';
import { chanceFigure, evaluationOf, isExplained, reasonWords, tradeOffWords } from './reasons.js';
import { readerOf, type Situation } from './situation.js';

const STYLE_WORDS: Readonly<Record<Style, string>> = {
  competitive: 'it plays for your gain alone',
  balanced: 'it puts your gain first, and keeps the table trading',
  cooperative: 'it seeks the most for the whole table, never at a loss to you',
};

export function styleNote({ assistant: { policy, style } }: TableOptions): string | null {
  return policy === 'planner' || policy === 'hybrid' ? `Your assistant is ${style}: ${STYLE_WORDS[style]}.` : null;
}

export function moveWords(move: Move, names: Names): string {
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  return move.offer === null ? 'pass' : `give ${offerWords(move.offer, names)}`;
}

/** An offer's gain and, unless the table hides it, its chance: " (+$3.00, 56% chance)". Empty for any other move. */
export function offerFigures({ gain, chance }: Evaluation, showChance: boolean): string {
  return chance === null ? '' : ` (${signedMoney(gain)}${showChance ? `, ${chanceFigure(chance)} chance` : ''})`;
}

/** The figures that follow a move's name. The fixed wording gives them in its reason instead. */
export function figuresFor(situation: Situation, thought: Thought, move: Move = thought.choice.move): string {
  const evaluation = isExplained(thought) ? evaluationOf(thought, move) : null;
  return evaluation === null ? '' : offerFigures(evaluation, readerOf(situation).showChance);
}

/** A model is told no person's name and none of a host's story, so its words are put in the table's terms here. */
function modelWords({ names }: Situation, { thought, words }: Advice): string | null {
  return words && withTableNames(words, names, isExplained(thought));
}

/** Why the assistant chose its move. A model's words replace the reason, never the figures. */
export function reasonFor(situation: Situation, advice: Advice): string {
  const { thought } = advice;
  const words = modelWords(situation, advice);
  if (!isExplained(thought)) return fixedReason(situation, { ...advice, words });
  return words ?? reasonWords(readerOf(situation), thought);
}

export function adviceLines(situation: Situation, advice: Advice): Text[] {
  const { thought } = advice;
  return [
    ['💡 Advisor: ', bold(moveWords(thought.choice.move, situation.names)), figuresFor(situation, thought)].filter(
      Boolean,
    ),
    reasonFor(situation, advice),
  ];
}

/** In cents. Under the fixed wording, a smaller gap than this is not worth a player's attention. */
const WORTH_MENTIONING = 5;

/** The assistant's move, if the judge faults the draft, or under the fixed wording if it pays clearly more. */
export function betterThan(draft: Move, thought: Thought): Evaluation | null {
  const { choice, explanation } = thought;
  const drafted = evaluationOf(thought, draft);
  if (sameMove(draft, choice.move)) return null;
  if (drafted === null || drafted.gain < 0) return choice;
  if (explanation?.draft) return explanation.draft.loss > 0 ? choice : null;
  return choice.value - drafted.value > Math.max(WORTH_MENTIONING, 2 * drafted.error) ? choice : null;
}

/** What the Coach says of a sound draft. Null where the planner's own reason serves, as it chose that very move. */
function praiseFor(thought: Thought, draft: Move, names: Names): string | null {
  if (isExplained(thought) && sameMove(draft, thought.choice.move)) return null;
  const tradeOff = thought.explanation?.draft?.tradeOff;
  return tradeOff ? tradeOffWords(draft, tradeOff, names) : 'I see nothing clearly better.';
}

export function coachLines(situation: Situation, draft: Move, advice: Advice): Text[] {
  const { thought } = advice;
  const words = modelWords(situation, advice);
  const better = betterThan(draft, thought);
  const title = [
    '🎓 Coach, on ',
    bold(moveWords(draft, situation.names)),
    figuresFor(situation, thought, draft),
  ].filter(Boolean);
  const heading: Text[] = isExplained(thought) ? [title] : [title, fixedFeedback(situation, draft, thought)];
  if (better !== null) {
    const rest = `${figuresFor(situation, thought)}. ${reasonFor(situation, advice)}`;
    return [...heading, ['Better: ', bold(moveWords(better.move, situation.names)), rest]];
  }
  if (words !== null) return [...heading, words];
  return [...heading, `Good choice. ${praiseFor(thought, draft, situation.names) ?? reasonFor(situation, advice)}`];
}

/** The built-in reason, for a model to put in its own words. It names no person. */
export function reasonForModel(view: SeatView, thought: Thought, showChance: boolean): string | undefined {
  if (!isExplained(thought)) return undefined;
  const draft = thought.explanation.draft?.move;
  const praise = draft && betterThan(draft, thought) === null ? praiseFor(thought, draft, MODEL_NAMES) : null;
  return praise ?? reasonWords({ view, names: MODEL_NAMES, showChance }, thought);
}
