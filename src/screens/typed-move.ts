import { COLORS, type Color } from '../game/chips.js';
import type { Lot, Move, Offer } from '../game/offer.js';
import { MOST_ASKED } from '../game/rules.js';
import { clipped, listed } from './words.js';

export const OFFER_EXAMPLE = '3 red for 2 green';
const LONGEST_OFFER = 200;
const FORM = `Write what you give, then what you get, like “${OFFER_EXAMPLE}”.`;

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const EMOJI = [
  /🟢|:large_green_circle:/gu,
  /🔴|:red_circle:/gu,
  /🔵|:large_blue_circle:/gu,
  /🟣|:large_purple_circle:/gu,
];

type Typed<T> = T | { readonly problem: string };

function colorOf(word: string): Color | undefined {
  return COLORS.find((color) => word === color || word === `${color}s` || word === color.charAt(0));
}

function parseLot(side: string): Typed<Lot> {
  const words = side.match(/[-−]?\d+(?:[.,]\d+)?|\p{L}+/gu) ?? [];
  const [amount = '', ...named] = words.filter((word) => !/^(chips?|of|my|your|x)$/.test(word));
  const count = NUMBER_WORDS.includes(amount)
    ? NUMBER_WORDS.indexOf(amount)
    : Number(amount.replace('−', '-').replace(',', '.5'));
  if (Number.isNaN(count) || named.length === 0) return { problem: FORM };
  if (!Number.isInteger(count) || count < 1 || count > MOST_ASKED) {
    return { problem: `A count must be a whole number from 1 to ${MOST_ASKED}, not ${clipped(amount, 12)}.` };
  }
  const [color, ...rest] = named.map(colorOf);
  if (color === undefined)
    return { problem: `“${clipped(named[0] ?? '', 20)}” is not a colour. They are ${listed(COLORS)}.` };
  // An emoji beside its name, as the cards write it, says the same colour twice.
  return rest.every((other) => other === color)
    ? { color, count }
    : { problem: `Trade one colour for one other. ${FORM}` };
}

export function parseOffer(text: string): Typed<{ readonly offer: Offer }> {
  if (text.length > LONGEST_OFFER) return { problem: `That is too long for an offer. ${FORM}` };
  const named = EMOJI.reduce((words, emoji, index) => words.replace(emoji, ` ${COLORS[index]} `), text.toLowerCase());
  const sides = named.replace(/^\s*(i\s+)?(give|offer)\b/, '').split(/\bfor\b|\b(?:and\s+|to\s+)?get\b|->|→/);
  if (sides.length !== 2) return { problem: FORM };
  const [give, get] = [parseLot(sides[0] ?? ''), parseLot(sides[1] ?? '')];
  if ('problem' in give) return give;
  return 'problem' in get ? get : { offer: { give, get } };
}

export function parseMove(text: string): Typed<{ readonly move: Move }> {
  const word = text.trim().toLowerCase();
  if (word === 'accept' || word === 'yes') return { move: { accept: true } };
  if (word === 'decline' || word === 'reject' || word === 'no') return { move: { accept: false } };
  if (word === 'pass') return { move: { offer: null } };
  const parsed = parseOffer(text);
  if ('offer' in parsed) return { move: parsed };
  return parsed.problem === FORM
    ? { problem: `Say accept, decline, pass, or an offer like “${OFFER_EXAMPLE}”.` }
    : parsed;
}
