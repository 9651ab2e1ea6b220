/** What the buttons, selects and form of a puzzle do. */
import type { Press } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import { draftAfter, type PracticeClick } from '../../../screens/ids/practice-ids.js';
import { puzzleCard } from '../../../screens/practice/puzzle.js';
import { NO_SUCH_PUZZLE, wrongMoveWords } from '../../../screens/practice/replies.js';
import { UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import type { Person } from '../../../store/store.js';
import { moveRefusal } from '../../../table/moves.js';
import { draftOfOffer } from '../../../table/state.js';
import type { Caller } from '../caller.js';
import { type Found, findPuzzle } from './puzzles.js';
import { answerPuzzle, sendPuzzle, showPuzzle, typedMove } from './solving.js';
import { refuseInStudy, replaceCard } from './whereabouts.js';

async function puzzleOfCaller(caller: Caller, key: string): Promise<[Person, Found]> {
  await refuseInStudy(caller);
  for (const person of await caller.people()) {
    const found = await findPuzzle(caller.services, person, key);
    if (found !== null) return [person, found];
  }
  throw new UserError(NO_SUCH_PUZZLE);
}

export async function pressPractice(caller: Caller, click: PracticeClick, press: Press): Promise<void> {
  if (click.verb === 'next') return sendPuzzle(caller, click.theme);
  const [person, found] = await puzzleOfCaller(caller, click.puzzle);
  switch (click.verb) {
    case 'open':
      return showPuzzle(caller, person, found);
    case 'move':
      return answerPuzzle(caller, person, found, click.move);
    case 'reveal':
      return answerPuzzle(caller, person, found, null);
    case 'type':
      if (press.kind !== 'submit') throw new UserError(UNKNOWN_BUTTON);
      return answerPuzzle(caller, person, found, typedMove(press.answers.trade ?? '', found));
    case 'draft': {
      const move = typedMove(press.kind === 'submit' ? (press.answers.trade ?? '') : '', found);
      if (!('offer' in move) || move.offer === null) throw new UserError(UNKNOWN_BUTTON);
      const refusal = moveRefusal(found.puzzle.question.view, move, { mustOffer: false });
      if (refusal !== null) throw new UserError(wrongMoveWords(refusal, found.names));
      return replaceCard(caller, puzzleCard(found, draftOfOffer(move.offer)));
    }
    case 'pair':
    case 'give':
    case 'get': {
      const draft = press.kind === 'click' ? draftAfter(click.verb, click.draft, press.value ?? '') : null;
      if (draft === null) throw new UserError(UNKNOWN_BUTTON);
      return replaceCard(caller, puzzleCard(found, draft));
    }
  }
}
