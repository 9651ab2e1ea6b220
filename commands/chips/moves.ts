import type { Caller, Command } from '../../src/bot/inputs/caller.js';
import { answerPuzzleOutsideGames } from '../../src/bot/inputs/practice/solving.js';
import { playTyped, readTyped } from '../../src/bot/inputs/table/typed.js';
import type { Move } from '../../src/game/offer.js';
import { OFFER_EXAMPLE, parseOffer } from '../../src/screens/typed-move.js';

async function make(caller: Caller, move: Move): Promise<void> {
  if (await answerPuzzleOutsideGames(caller, move)) return;
  await playTyped(caller, { kind: 'move', turn: null, move, warned: false });
}

export const offer: Command = {
  path: ['chips', 'offer'],
  description: 'Offer a trade',
  options: [
    {
      kind: 'text',
      name: 'trade',
      description: `What you give for what you get, like ${OFFER_EXAMPLE}`,
      required: true,
      bare: true,
    },
  ],
  async run(caller, { trade = '' }) {
    await make(caller, await readTyped(caller, (story) => parseOffer(trade, story)));
  },
};

function fixedMove(name: string, description: string, move: Move): Command {
  return { path: ['chips', name], description, options: [], run: (caller) => make(caller, move) };
}

export const accept: Command = fixedMove('accept', 'Accept the offer on the table', { accept: true });
export const decline: Command = fixedMove('decline', 'Decline the offer on the table', { accept: false });
export const pass: Command = fixedMove('pass', 'Make no offer this turn', { offer: null });
