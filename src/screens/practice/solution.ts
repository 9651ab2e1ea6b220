/** A puzzle after its answer: the grade first, then the best move and why. */

import type { Evaluation } from '../../agents/evaluation.js';
import type { Judgement } from '../../agents/judge.js';
import type { Thought } from '../../agents/thought.js';
import { bold, buttons, type Card, lines, note, type Text } from '../../chat/card.js';
import type { Rating } from '../../practice/glicko.js';
import { practiceButtonId } from '../ids/practice-ids.js';
import type { Names } from '../names.js';
import { GRADE_LABELS } from '../review/grades.js';
import { isTelling, readWords } from '../table/reads.js';
import { chanceFigure, isExplained, reasonWords } from '../table/reasons.js';
import { plainOffer, roughly, signedMoney } from '../words.js';
import { type PuzzleView, positionBlocks, puzzleTitle } from './puzzle.js';

/** What an answer changed. A mistake `returns` until it is `retired`, and a `repeat` changes nothing. */
export type Outcome =
  | { readonly kind: 'rated'; readonly before: Rating; readonly after: Rating }
  | { readonly kind: 'returns' | 'retired' | 'repeat' };

export interface Solution {
  readonly thought: Thought;
  readonly judgement: Judgement;
  readonly gaveUp: boolean;
  readonly outcome: Outcome;
}

/** Above this deviation a rating still moves a lot, and is shown with a question mark. */
const PROVISIONAL = 110;

export function ratingWords({ value, deviation }: Rating): string {
  return `${Math.round(value)}${deviation > PROVISIONAL ? '?' : ''}`;
}

function outcomeWords(outcome: Outcome): string {
  switch (outcome.kind) {
    case 'rated': {
      const change = Math.round(outcome.after.value) - Math.round(outcome.before.value);
      return `Your puzzle rating: ${ratingWords(outcome.after)} (${change < 0 ? '' : '+'}${change}).`;
    }
    case 'returns':
      return 'This one comes back in a few days.';
    case 'retired':
      return 'Solved twice running, so it will not come back.';
    case 'repeat':
      return 'You had seen the answer, so this try is not counted.';
  }
}

function weighed({ move, gain, chance }: Evaluation, names: Names): string {
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  if (move.offer === null) return 'pass';
  return `${plainOffer(move.offer, names)} (${signedMoney(gain)}, ${chanceFigure(chance ?? 0)} chance)`;
}

function verdict({ judgement: { grade, made, best, loss }, gaveUp }: Solution, names: Names): Text[] {
  const answer = [bold('The planner’s move: '), `${weighed(best, names)}.`];
  if (gaveUp) return [answer];
  const own = [bold(`${GRADE_LABELS[grade]}: `), `${weighed(made, names)}.`];
  if (grade === 'best') return [own];
  return [[...own, loss === 0 ? ' Just as sound.' : ` That gives up ${roughly(loss)}.`], answer];
}

function explanation({ puzzle, names }: PuzzleView, { thought, judgement, gaveUp }: Solution): string[] {
  if (!isExplained(thought)) return [];
  const reader = { view: puzzle.question.view, names, showChance: true };
  // The reason calls the move that it was compared with "yours", which it is only if the player has just made it.
  const draft = gaveUp || judgement.grade === 'best' ? null : thought.explanation.draft;
  const reason = reasonWords(reader, { ...thought, explanation: { ...thought.explanation, draft } });
  const traded = [judgement.best, judgement.made].flatMap(({ move }) =>
    'offer' in move && move.offer !== null ? [move.offer.give.color, move.offer.get.color] : [],
  );
  const reads = thought.explanation.reads
    .filter((read) => puzzle.theme === 'reading' && isTelling(read) && traded.includes(read.color))
    .map((read) => readWords(read, names));
  return [...reads.filter((read) => !reason.includes(read)), reason];
}

export function solutionCard(shown: PuzzleView, solution: Solution): Card {
  const { theme } = shown.puzzle;
  return {
    title: puzzleTitle(shown),
    blocks: [
      lines(...verdict(solution, shown.names), ...explanation(shown, solution)),
      note(outcomeWords(solution.outcome)),
      { kind: 'divider' },
      ...positionBlocks(shown),
      ...buttons(
        { id: practiceButtonId('next'), label: 'Next puzzle', style: 'primary' },
        { id: practiceButtonId('next', theme), label: theme === 'mistakes' ? 'Another of mine' : 'Another like it' },
      ),
    ],
  };
}
