/** The one private card that is enough to play a decision from. The trade and its gain come first. */

import { type Block, bold, type Card, lines, note, onBoard, type Span, type Text, text } from '../../chat/card.js';
import { amountOf, colorsOf } from '../../game/chips.js';
import { canPay, type Offer, proposerGain, responderGain, sameMove } from '../../game/offer.js';
import { holdingsAfter, proposerOf, type Turn } from '../../game/rules.js';
import { othersOf } from '../../game/seat.js';
import type { PrivateView } from '../../table/views.js';
import { NO_CLOCK } from '../class/homework.js';
import { chips, gainPhrase, goods, money, offerWords, signedMoney } from '../words.js';
import { privateStory, standInNotes, timeOf, turnTitle, valueRows } from './board.js';
import { composer } from './composer.js';
import { answerButtons, offerButtons } from './prompt-buttons.js';
import { awaitsDraft, helpBlocks, PAUSED, turnsToRecap, warningLines } from './prompt-parts.js';
import type { Prompt } from './situation.js';

/** Whether a turn gave the reader a card, so that they know its offer. */
function sawOffer({ seat, values, table }: PrivateView, index: number, offer: Offer): boolean {
  const before = holdingsAfter(colorsOf(values), table.turns.slice(0, index), table.rules);
  return proposerOf(index) === seat || canPay(before[seat], offer.get);
}

/** The result alone where the reader has just seen the offer, and else the whole turn. */
function recapLine({ view, names, decision }: Prompt, index: number, turn: Turn): string {
  const { offer, partner } = turn;
  if (offer === null || index !== decision.recapFrom || !sawOffer(view, index, offer))
    return `Turn ${index + 1}: ${privateStory(view, index, turn, names)}`;
  const when = index === decision.turn - 1 ? 'Last turn' : `Turn ${index + 1}`;
  if (partner === null) return `${when}: no trade.`;
  if (partner === view.seat) return `${when}: you traded.`;
  return `${when}: ${names[partner]} ${proposerOf(index) === view.seat ? 'accepted' : 'traded'}.`;
}

/** In a first game, each rule is given on the card where it first matters. */
function ruleFor({ view, turn, offer }: Prompt): string | null {
  if (!view.isFirstGame) return null;
  const ifLate = (move: string): string => (view.table.classLink?.homework ? '' : ` If time runs out, you ${move}.`);
  if (offer === null)
    return turn === view.seat ? `Offer what you value less for what you value more.${ifLate('pass')}` : null;
  const hasAnswered = view.table.turns.some(
    (each, index) => proposerOf(index) !== view.seat && each.offer !== null && sawOffer(view, index, each.offer),
  );
  return hasAnswered
    ? null
    : `Answers are secret.${view.table.kind === 'class' ? '' : ' If two of you accept, one is drawn.'}${ifLate('decline')}`;
}

function clockSpans({ view: { table }, decision }: Prompt): Span[] {
  if (table.classLink?.homework) return [NO_CLOCK];
  return table.paused ? [PAUSED] : ['⏱️ By ', timeOf(table, decision.deadline)];
}

/** An offer depends on who can pay. An answer needs only the reader's own chips, and "More" shows the rest. */
function holdingsBlock({ view, names, offer }: Prompt, isTaught: boolean): Block {
  const { seat, values, table } = view;
  if (offer === null) {
    const holders = ['you', ...othersOf(seat).map((other) => names[other])].join(' / ');
    return lines(
      `${isTaught ? `Your values, and ${goods(names)} held by` : 'Held:'} ${holders}`,
      ...valueRows(view, names),
    );
  }
  const own = colorsOf(values).map(
    (color) =>
      `${chips({ color, count: amountOf(table.holdings[seat], color) }, names)} × ${money(amountOf(values, color))}`,
  );
  return lines('Yours:', ...own);
}

function boardBlocks(prompt: Prompt): Block[] {
  const { view, names } = prompt;
  const rule = ruleFor(prompt);
  const recap = turnsToRecap(prompt).map(([index, turn]) => recapLine(prompt, index, turn));
  const small = [...recap, ...standInNotes(view.table, names)];
  return [
    ...(rule === null ? [] : [text(`📖 ${rule}`)]),
    onBoard(view.table.id, holdingsBlock(prompt, rule !== null)),
    ...(small.length === 0 ? [] : [onBoard(view.table.id, note(small.join(' ')))]),
    text(...clockSpans(prompt), view.gain === 0 || prompt.offer !== null ? '' : ` · ${signedMoney(view.gain)} so far`),
  ];
}

function draftBlocks(prompt: Prompt): Block[] {
  const { draftOffer: offer, coaching } = prompt.decision;
  if (offer === null)
    return awaitsDraft(prompt) && prompt.turn === prompt.view.seat
      ? [text('🎓 Draft an offer, and the Coach can comment.')]
      : [];
  // The Coach's comment begins with the draft and its gain.
  const isCoached = coaching?.advice?.thought.explanation !== undefined && sameMove(coaching.draft, { offer });
  const gain = bold(`You ${gainPhrase(proposerGain(offer, prompt.view.values))}`);
  const all: Text[] = [
    ...(isCoached ? [] : [`Your draft: ${offerWords(offer, prompt.names)}`, [gain]]),
    ...warningLines(prompt),
  ];
  if (all.length === 0) return [];
  return [prompt.decision.warning === null ? onBoard(prompt.view.table.id, lines(...all)) : lines(...all)];
}

export function promptCard(prompt: Prompt): Card {
  const { view, names, turn, offer, decision } = prompt;
  const title = `${turnTitle(turn, view.table)} · Your ${offer === null ? 'offer' : 'answer'}`;
  const body = [...helpBlocks(prompt), ...boardBlocks(prompt)];
  if (offer === null)
    return { title, blocks: [...draftBlocks(prompt), ...body, ...composer(view, decision), ...offerButtons(prompt)] };
  const terms = lines(
    `${names[proposerOf(turn)]} offers ${chips(offer.give, names)} for your ${chips(offer.get, names)}`,
    [bold(`You ${gainPhrase(responderGain(offer, view.values))}`)],
  );
  return { title, blocks: [terms, ...body, ...answerButtons(prompt)] };
}
