import { type Block, bold, lines, type Span, type Text } from '../chat/card.js';
import { amountOf, colorsOf } from '../game/chips.js';
import { proposerGain, responderGain } from '../game/offer.js';
import { type Holdings, proposerOf, TURNS, type Turn } from '../game/rules.js';
import { othersOf, SEATS, type Seat } from '../game/seat.js';
import type { PrivateView, PublicView } from '../table/views.js';
import type { Names } from './names.js';
import { capitalized, colorName, gainPhrase, money, offerWords } from './words.js';

export function turnTitle(turn: number): string {
  return `Turn ${turn + 1} of ${TURNS}`;
}

export function timeOf(table: Pick<PublicView, 'options'>, time: number): Span {
  return { time, span: table.options.pace === 'slow' ? 'far' : 'near' };
}

export function holdingsBlock(holdings: Holdings, names: Names): Block {
  const row = (color: ReturnType<typeof colorsOf>[number]): Text =>
    `${colorName(color)}: ${SEATS.map((seat) => `${names[seat]} ${amountOf(holdings[seat], color)}`).join(' · ')}`;
  return lines(...colorsOf(holdings[0]).map(row));
}

/** One line a colour: what it is worth to the reader, and who holds how many. */
export function valuesBlock({ table, seat, values }: PrivateView, names: Names): Block {
  const rows = colorsOf(values).map((color): Text => {
    const held = (each: Seat): number => amountOf(table.holdings[each], color);
    const others = othersOf(seat).map((other) => ` · ${names[other]} ${held(other)}`);
    return [`${colorName(color)} `, bold(money(amountOf(values, color))), ` — you ${held(seat)}${others.join('')}`];
  });
  return lines([bold('Your values, and who holds what')], ...rows);
}

/** What everyone may know of a finished turn. A timeout reads like any pass or decline. */
export function turnStory(index: number, { offer, partner }: Turn, names: Names, reader: Seat | null = null): string {
  const name = (seat: Seat): string => (seat === reader ? 'you' : names[seat]);
  const proposer = proposerOf(index) === reader ? 'You' : names[proposerOf(index)];
  if (offer === null) return `${proposer} passed.`;
  return `${proposer} offered ${offerWords(offer)}. ${partner === null ? 'No trade.' : `Traded with ${name(partner)}.`}`;
}

/** The story with the reader's own gain, which nobody else sees. */
export function privateStory({ seat, values }: PrivateView, index: number, turn: Turn, names: Names): string {
  const story = turnStory(index, turn, names, seat);
  const proposed = proposerOf(index) === seat;
  if (turn.offer === null || turn.partner === null || !(proposed || turn.partner === seat)) return story;
  return `${story} ${capitalized(`you ${gainPhrase((proposed ? proposerGain : responderGain)(turn.offer, values))}`)}.`;
}

export function standInNotes({ chairs, options }: PublicView, names: Names): string[] {
  const words = options.emptySeat === 'plays' ? 'A stand-in is playing for' : 'An empty seat passes and declines for';
  return SEATS.filter((seat) => chairs[seat].standIn).map((seat) => `${words} ${names[seat]}.`);
}

export function lessonLabel({ lesson }: PublicView): string | null {
  return lesson && `Game ${lesson.position} of ${lesson.games}`;
}
