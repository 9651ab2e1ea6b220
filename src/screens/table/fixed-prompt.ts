/** A decision's card where `explain` is off. It is part of a study's treatment, so it must not change. */

import { type Block, bold, type Card, lines, note, onBoard, type Span, type Text, text } from '../../chat/card.js';
import { amountOf } from '../../game/chips.js';
import { type Lot, proposerGain, responderGain } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import type { PrivateView } from '../../table/views.js';
import { NO_CLOCK } from '../class/homework.js';
import { chips, gainPhrase, money } from '../words.js';
import { styleNote } from './advice.js';
import { gameLabel, privateStory, standInNotes, timeOf, turnTitle, valuesBlock } from './board.js';
import { composer } from './composer.js';
import { answerButtons, offerButtons } from './prompt-buttons.js';
import { awaitsDraft, helpBlocks, PAUSED, turnsToRecap, warningLines } from './prompt-parts.js';
import type { Prompt } from './situation.js';
import { gainSoFar } from './waiting.js';

function tradeLines({ table, values }: PrivateView, give: Lot, get: Lot, gain: number): Text[] {
  const priced = (lot: Lot): string =>
    `${chips(lot, table.options)} (${money(lot.count * amountOf(values, lot.color))})`;
  return [`You give ${priced(give)}`, `You get ${priced(get)}`, [bold(`You ${gainPhrase(gain)}`)]];
}

function recap(prompt: Prompt): Block[] {
  const stories = turnsToRecap(prompt).map(
    ([index, turn]) => `Turn ${index + 1}: ${privateStory(prompt.view, index, turn, prompt.names)}`,
  );
  return stories.length === 0 ? [] : [lines(...stories)];
}

function footer({ view, names, decision }: Prompt): Block[] {
  const { table } = view;
  const [verb, missed] = decision.offer === null ? ['Offer', 'pass'] : ['Answer', 'decline'];
  const clock: Span[] = table.paused
    ? [PAUSED]
    : [`⏱️ ${verb} by `, timeOf(table, decision.deadline), `, or you ${missed}.`];
  const helped = decision.advice !== null || decision.coaching !== null;
  const small = [gainSoFar(view), ...standInNotes(table, names), helped && styleNote(table.options)];
  return [table.classLink?.homework ? note(NO_CLOCK) : text(...clock), note(small.filter(Boolean).join(' '))];
}

function draftBlocks(prompt: Prompt): Block[] {
  const {
    view,
    decision: { draftOffer: offer },
  } = prompt;
  if (offer === null) return awaitsDraft(prompt) ? [text('🎓 Draft an offer, and the Coach can comment on it.')] : [];
  const draft = tradeLines(view, offer.give, offer.get, proposerGain(offer, view.values));
  const block = lines([bold('Your draft')], ...draft, ...warningLines(prompt));
  return [prompt.decision.warning === null ? onBoard(view.table.id, block) : block];
}

export function fixedPromptCard(prompt: Prompt): Card {
  const { view, names, turn, offer, decision } = prompt;
  const title = (what: string): string =>
    [gameLabel(view.table), turnTitle(turn, view.table), what].filter(Boolean).join(' · ');
  const board = [...recap(prompt), valuesBlock(view, names)].map((block) => onBoard(view.table.id, block));
  const closing = [...helpBlocks(prompt), ...footer(prompt)];
  if (offer === null) {
    const blocks = [...board, ...draftBlocks(prompt), ...closing, ...composer(view, decision), ...offerButtons(prompt)];
    return { title: title('Your offer'), blocks };
  }
  const proposer = names[proposerOf(turn)];
  const terms = lines(
    [bold(`${proposer} offers a trade`)],
    ...tradeLines(view, offer.get, offer.give, responderGain(offer, view.values)),
  );
  return { title: title('Your answer'), blocks: [...board, terms, ...closing, ...answerButtons(prompt)] };
}
