/**
 * The assistant's words where it gives no reads or reasons. They are part of a study's treatment, so they must not
 * change. Every figure in them comes from its evaluations.
 */

import type { Evaluation, Thought } from '../../agents/thought.js';
import { amountOf } from '../../game/chips.js';
import { type Move, type Offer, responderGain, sameMove } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import { goodName } from '../../game/scenario.js';
import type { Advice } from '../../table/state.js';
import { chips, gainPhrase, goods, money, percent } from '../words.js';
import { evaluationOf } from './reasons.js';
import type { Situation } from './situation.js';

function chanceWords(chance: number): string {
  // An estimate is never a certainty, unless nobody holds the chips.
  if (chance < 0.01) return 'under 1%';
  return chance > 0.99 ? 'over 99%' : `about ${percent(chance)}`;
}

function figures({ view }: Situation, { gain, chance }: Evaluation): string {
  const shown = chance !== null && view.table.options.confidence === 'shown';
  return `You would ${gainPhrase(gain)}.${shown ? ` The chance that someone accepts is ${chanceWords(chance)}.` : ''}`;
}

/** The latest public sign that an opponent wants what we give, or will part with what we ask for. */
function evidence({ view, names, turn }: Situation, { give, get }: Offer): string {
  for (const [index, past] of [...view.table.turns.slice(0, turn).entries()].reverse()) {
    const proposer = proposerOf(index);
    if (past.offer === null) continue;
    if (past.partner !== null && past.partner !== view.seat && past.offer.give.color === give.color) {
      return ` ${names[past.partner]} has taken ${goodName(give.color, names)} before.`;
    }
    if (proposer === view.seat) continue;
    if (past.offer.get.color === give.color)
      return ` ${names[proposer]} has asked for ${goodName(give.color, names)} before.`;
    if (past.offer.give.color === get.color)
      return ` ${names[proposer]} has offered ${goodName(get.color, names)} before.`;
  }
  return '';
}

function offerReason(situation: Situation, offer: Offer): string {
  const { names } = situation;
  const { give, get } = offer;
  const [gives, gets] = [amountOf(situation.view.values, give.color), amountOf(situation.view.values, get.color)];
  const why =
    gets > gives
      ? `To you, ${goodName(get.color, names)} (${money(gets)}) ${names.scenario ? 'are' : 'is'} worth more than ${goodName(give.color, names)} (${money(gives)}).`
      : `You give ${money(gives * give.count)} of ${goodName(give.color, names)} and get ${money(gets * get.count)} of ${goodName(get.color, names)}.`;
  const even = gets * get.count === gives * give.count ? ' It costs you nothing.' : '';
  return why + even + evidence(situation, offer);
}

function answerReason({ view }: Situation, offer: Offer, thought: Thought): string {
  const gain = responderGain(offer, view.values);
  if (gain < 0) return `You would give more than you get, and lose ${money(-gain)}.`;
  if (sameMove(thought.choice.move, { accept: true })) {
    return gain > 0 ? `You get more than you give, and gain ${money(gain)}.` : 'It costs you nothing.';
  }
  if (gain === 0) return 'You would gain nothing.';
  const accepting = evaluationOf(thought, { accept: true });
  if (accepting === null || thought.choice.value > accepting.value) {
    return `You would gain ${money(gain)} now, but keeping your ${chips(offer.get, view.table.options)} should earn more later.`;
  }
  return `You would gain ${money(gain)}, but the table should do better if these ${goods(view.table.options)} wait for another trade.`;
}

/** Why the assistant chose its move. A model's words replace the reason, never the figures. */
export function fixedReason(situation: Situation, { thought, words }: Advice): string {
  const { move } = thought.choice;
  if (situation.offer !== null) return words ?? answerReason(situation, situation.offer, thought);
  if (!('offer' in move) || move.offer === null)
    return words ?? 'I see no offer that pays you and is likely to be taken.';
  return `${words ?? offerReason(situation, move.offer)} ${figures(situation, thought.choice)}`;
}

export function fixedFeedback(situation: Situation, draft: Move, thought: Thought): string {
  if (situation.offer !== null) {
    const gain = gainPhrase(responderGain(situation.offer, situation.view.values));
    return sameMove(draft, { accept: true })
      ? `You would ${gain}.`
      : `You would keep your ${goods(situation.names)}. By accepting you would ${gain}.`;
  }
  const drafted = evaluationOf(thought, draft);
  return drafted === null || sameMove(draft, { offer: null })
    ? 'Passing earns nothing this turn.'
    : figures(situation, drafted);
}
