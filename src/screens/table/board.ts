import { type Block, bold, lines, type Span, type Text } from '../../chat/card.js';
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import { proposerGain, responderGain } from '../../game/offer.js';
import { type Holdings, proposerOf, type Turn } from '../../game/rules.js';
import { othersOf, SEATS, type Seat } from '../../game/seat.js';
import type { PrivateView, PublicView } from '../../table/views.js';
import type { Names } from '../names.js';
import { colorName, gainPhrase, heldBy, money, offerWords } from '../words.js';

export function turnTitle(turn: number, { rules }: Pick<PublicView, 'rules'>): string {
  return `Turn ${turn + 1} of ${rules.turns}`;
}

export function timeOf(table: Pick<PublicView, 'options'>, time: number): Span {
  return { time, span: table.options.pace === 'slow' ? 'far' : 'near' };
}

export function holdingsBlock(holdings: Holdings, names: Names): Block {
  const row = (color: Color): Text =>
    `${colorName(color, names)} — ${holdings.map((hand) => amountOf(hand, color)).join(' / ')}`;
  return lines(`${heldBy(names)} ${names.join(' / ')}:`, ...colorsOf(holdings[0]).map(row));
}

type Holder = Pick<PrivateView, 'seat' | 'values'> & { readonly table: Pick<PublicView, 'holdings'> };

/** One short line a colour, so that none wraps on a phone: its worth to the reader, and who holds how many. */
export function valueRows({ table, seat, values }: Holder, names: Names): Text[] {
  return colorsOf(values).map((color): Text => {
    const held = [seat, ...othersOf(seat)].map((each) => amountOf(table.holdings[each], color));
    return [`${colorName(color, names)} `, bold(money(amountOf(values, color))), ` — ${held.join(' / ')}`];
  });
}

export function valuesBlock(view: Holder, names: Names): Block {
  const order = ['you', ...othersOf(view.seat).map((other) => names[other])].join(' / ');
  return lines([bold('Your values, and who holds what')], `${heldBy(names)} ${order}:`, ...valueRows(view, names));
}

function resultWords({ partner }: Turn, names: Names, reader: Seat | null): string {
  return partner === null ? 'No trade.' : `Traded with ${partner === reader ? 'you' : names[partner]}.`;
}

/** What everyone may know of a finished turn. A timeout reads like any pass or decline. */
export function turnStory(index: number, turn: Turn, names: Names, reader: Seat | null = null): string {
  const proposer = proposerOf(index) === reader ? 'You' : names[proposerOf(index)];
  if (turn.offer === null) return `${proposer} passed.`;
  return `${proposer} offered ${offerWords(turn.offer, names)}. ${resultWords(turn, names, reader)}`;
}

function ownGain({ seat, values }: PrivateView, index: number, { offer, partner }: Turn): string {
  const proposed = proposerOf(index) === seat;
  if (offer === null || partner === null || !(proposed || partner === seat)) return '';
  return ` You ${gainPhrase((proposed ? proposerGain : responderGain)(offer, values))}.`;
}

/** The story with the reader's own gain, which nobody else sees. */
export function privateStory(view: PrivateView, index: number, turn: Turn, names: Names): string {
  return turnStory(index, turn, names, view.seat) + ownGain(view, index, turn);
}

/** The end of that story, for a card that has already told its beginning. */
export function privateResult(view: PrivateView, index: number, turn: Turn, names: Names): string {
  return resultWords(turn, names, view.seat) + ownGain(view, index, turn);
}

export function standInNotes({ chairs, options }: PublicView, names: Names): string[] {
  const words = options.emptySeat === 'plays' ? 'A stand-in is playing for' : 'An empty seat passes and declines for';
  return SEATS.filter((seat) => chairs[seat].standIn).map((seat) => `${words} ${names[seat]}.`);
}

export function gameLabel({ classLink }: PublicView): string | null {
  return classLink && `Game ${classLink.position} of ${classLink.games}`;
}
