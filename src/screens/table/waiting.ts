import { proposerOf } from '../../game/rules.js';
import type { PrivateView } from '../../table/views.js';
import type { Names } from '../names.js';
import { offerWords, signedMoney } from '../words.js';

/** What the table is waiting for. It never says who has answered. */
export function waitingWords({ table, seat }: PrivateView, names: Names): string {
  if (table.paused) return '⏸️ The host has paused the game.';
  const proposer = proposerOf(table.turns.length);
  if (table.offer === null) return `Waiting for an offer from ${proposer === seat ? 'you' : names[proposer]}.`;
  return `${proposer === seat ? 'You' : names[proposer]} offered ${offerWords(table.offer, names)}. Waiting for the result.`;
}

export function gainSoFar({ gain }: PrivateView): string {
  return `Your gain so far: ${signedMoney(gain)}.`;
}
