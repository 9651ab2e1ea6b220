/** Where each card replaces the last, a prompt repeats what its reader may not have had time to see. */
import { type Block, type Card, lines, text } from '../../chat/card.js';
import type { DecisionView, PrivateView } from '../../table/views.js';
import type { Names } from '../names.js';
import { moveWords, reasonFor } from './advice.js';

function recalled(view: PrivateView, previous: DecisionView | null, names: Names): Block[] {
  if (previous === null) return view.table.options.aliases ? [text(`You are ${names[view.seat]}.`)] : [];
  if (previous.stage !== 'made' || previous.made === null) return [];
  const { turn, offer, made, reason } = previous;
  if (made.actor === 'timeout') return [text(`⏱️ You ran out of time on turn ${turn + 1}.`)];
  if (reason === null) return [];
  const did = `🤖 On turn ${turn + 1}, your Delegate chose to ${moveWords(made.move, names)}.`;
  return [lines(did, reasonFor({ view, names, turn, offer }, reason))];
}

/** `previous` is the seat's last decision, or null if this is its first. */
export function withPreviousCard(card: Card, view: PrivateView, previous: DecisionView | null, names: Names): Card {
  return { ...card, blocks: [...recalled(view, previous, names), ...card.blocks] };
}
