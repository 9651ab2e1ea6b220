/** What a model is told of a game. All of it comes from one seat's view, which holds no name or id. */

import { amountOf, type Cents, colorsOf, type Hand } from '../../game/chips.js';
import { type Lot, type Move, type Offer, proposerGain, responderGain } from '../../game/offer.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { proposerOf, type Turn } from '../../game/rules.js';
import { SEATS, seatLetter } from '../../game/seat.js';
import { holdingsIn, type SeatView } from '../../game/view.js';

export const RULES = [
  'Three players, A, B and C, trade coloured chips for money. Each starts with 10 chips of every colour.',
  'A green chip is worth $0.50 to everyone. For each other colour, each player has a private value,',
  'drawn independently and evenly from $0.10, $0.20, ... $1.00. Nobody sees the values of another player.',
  'They propose in the order A, B, C, for three rounds: nine turns in all.',
  'The proposer offers chips of one colour that they hold for chips of one other colour, to both opponents.',
  'The opponents answer in private. One who lacks the chips cannot accept. If both accept, one is drawn at random.',
  'A player earns the final value of their chips less the starting value, at their own values.',
].join('\n');

/** Without its sign, which the sentence around it carries. */
export function dollars(cents: Cents): string {
  return `$${(Math.abs(cents) / 100).toFixed(2)}`;
}

export function lotText({ count, color }: Lot): string {
  return `${count} ${color}`;
}

export function offerText({ give, get }: Offer): string {
  return `${lotText(give)} for ${lotText(get)}`;
}

export function gainText(gain: Cents): string {
  return gain === 0 ? 'breaks even' : `${gain > 0 ? 'gains' : 'loses'} ${dollars(gain)}`;
}

/** What the seat makes if the move ends in a trade. */
export function gainOf(view: SeatView, move: Move): Cents {
  if ('offer' in move) return move.offer === null ? 0 : proposerGain(move.offer, view.values);
  return move.accept && view.offer !== undefined ? responderGain(view.offer, view.values) : 0;
}

export function valuesText({ values }: SeatView): string {
  return colorsOf(values)
    .map((color) => `${color} ${dollars(amountOf(values, color))}`)
    .join(', ');
}

export function lotsIn(hand: Hand): Lot[] {
  return colorsOf(hand).map((color) => ({ color, count: amountOf(hand, color) }));
}

function turnText({ offer, partner }: Turn, index: number): string {
  const start = `Turn ${index + 1}: ${seatLetter(proposerOf(index))}`;
  if (offer === null) return `${start} passed.`;
  return `${start} offered ${offerText(offer)}. ${partner === null ? 'Nobody' : seatLetter(partner)} traded.`;
}

export function turnsAfterThis(view: SeatView): number {
  return STANDARD_RULES.turns - view.turns.length - 1;
}

export function situation(view: SeatView): string {
  const holdings = holdingsIn(view);
  return [
    `You play seat ${seatLetter(view.seat)}. Your value for each chip: ${valuesText(view)}.`,
    `This is turn ${view.turns.length + 1} of ${STANDARD_RULES.turns}. Turns left after it: ${turnsAfterThis(view)}.`,
    ...SEATS.map((seat) => `${seatLetter(seat)} holds ${lotsIn(holdings[seat]).map(lotText).join(', ')}.`),
    ...(view.turns.length === 0 ? ['Nothing has happened yet.'] : view.turns.map(turnText)),
  ].join('\n');
}
