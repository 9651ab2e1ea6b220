import { buttons, type Card, text } from '../../chat/card.js';
import type { Refusal } from '../../table/commands.js';
import { practiceButtonId } from '../ids/practice-ids.js';
import type { Names } from '../names.js';
import { refusalWords } from '../table/refusals.js';

export const NO_SUCH_PUZZLE = 'That puzzle is not open to you. Get another with /chips practice.';
export const NO_OPEN_PUZZLE = 'You have no puzzle open. Get one with /chips practice.';
export const NOT_IN_A_STUDY =
  'Practice could change the results of the study that you are in, so it waits until that is over.';

export function noMistakesCard(): Card {
  return {
    blocks: [
      text('None of your own moves is waiting for another try. Costly ones come here after each game.'),
      ...buttons({ id: practiceButtonId('next'), label: 'Try a puzzle', style: 'primary' }),
    ],
  };
}

export function wrongMoveWords(refusal: Refusal, names: Names): string {
  if (refusal.kind === 'nothingToAnswer') return 'This puzzle asks for an offer.';
  return refusal.kind === 'notYourOffer' ? 'This puzzle asks you to accept or decline.' : refusalWords(refusal, names);
}

export const DAILY_RESULT_LOST = 'Game over. See your result with /chips daily.';
