import type { Command } from '../../src/bot/inputs/caller.js';
import { sendDaily } from '../../src/bot/inputs/practice/daily.js';
import { answerOpenPuzzle, sendPuzzle } from '../../src/bot/inputs/practice/solving.js';
import { UserError } from '../../src/chat/user-error.js';
import { THEMES } from '../../src/practice/puzzle.js';
import { NO_OPEN_PUZZLE } from '../../src/screens/practice/replies.js';
import { OFFER_EXAMPLE } from '../../src/screens/typed-move.js';

export const practice: Command = {
  path: ['chips', 'practice'],
  description: 'Solve a puzzle, or retry one of your own mistakes',
  options: [
    { kind: 'choice', name: 'theme', description: 'What to work on', choices: THEMES, bare: true },
    { kind: 'text', name: 'move', description: `Your answer to the open puzzle, like ${OFFER_EXAMPLE}` },
  ],
  async run(caller, { theme, move }) {
    if (move === undefined) return sendPuzzle(caller, THEMES.find((each) => each === theme) ?? null);
    if (!(await answerOpenPuzzle(caller, move))) throw new UserError(NO_OPEN_PUZZLE);
  },
};

export const daily: Command = {
  path: ['chips', 'daily'],
  description: 'Play the deal of the day, the same for everyone here',
  options: [],
  run: sendDaily,
};
