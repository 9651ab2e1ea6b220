import { type Cents, COLORS } from '../../game/chips.js';
import type { Lot } from '../../game/offer.js';

/** The figures that a model may repeat, each only in its own unit. */
export interface Figures {
  /** What a chip or a lot is worth. */
  readonly worths: readonly Cents[];
  /** Signed, so that a loss cannot be told as a gain. */
  readonly gains: readonly Cents[];
  readonly percents: readonly number[];
  readonly lots: readonly Lot[];
  readonly turnsLeft: number;
  /** Counts of other things, which must be copied whole, such as "twice". */
  readonly phrases: readonly string[];
}

const SMALL_NUMBERS = [
  ...'zero one two three four five six seven eight nine ten'.split(' '),
  ...'eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(' '),
];
const SMALL_NUMBER = new RegExp(`\\b(?:${SMALL_NUMBERS.join('|')})\\b`, 'g');
/** Phrases in which a number word is a pronoun, or counts the opponents. */
const NOT_A_FIGURE =
  /\b(?:no[ -]one|one of|(?:this|that|the|a (?:good|fair|better)) one(?=[.,;:!]| is\b)|(?:other )?two (?:other )?(?:players|opponents|others))\b/g;
const OTHER_FIGURE = new RegExp(
  [
    '[\\p{N}\\p{Sc}%]',
    '\\b(?:(?:thir|for|fif|six|seven|eigh|nine)ty|(?:hundred|thousand|million|dozen|third|quarter|fifth|tenth)s?)\\b',
    '\\b(?:half|halves?|twice|thrice|(?:doubl|tripl|quadrupl)\\w+|\\w+fold|per ?cent|a (?:dollar|cent|dime|buck|penny))\\b',
  ].join('|'),
  'u',
);

const GAIN = '(?:gain|earn|profit|net|make|making|win|ahead|up)\\w*';
const LOSS = '(?:los[eis]|down|behind)\\w*';
const FILLER = '(?: (?:you|of|by|is|about|around|only|just|an extra))*';
const MONEY = new RegExp(
  `(?:\\b(?:(${GAIN})|(${LOSS}))${FILLER} )?([-+−])?(?:\\$(\\d+(?:\\.\\d+)?)|(?<![\\d.])(\\d+) ?(?:cents?\\b|¢))(?!\\w)`,
  'g',
);
const PERCENT = /(?<![\d.])(\d+) ?(?:%|per ?cent\b)/g;
const TURNS_LEFT = /(?<![\d.])(\d+) (?:more )?turns?\b/g;
const COUNTED_PHRASE = /\btwice\b|(?<![\d.$])\d+ (?:times|more offers?|short)\b/g;
export const LOT = `(?<![\\d.$])(\\d+) (?:of your |more )?(${COLORS.join('|')})s?\\b(?: chips?\\b)?`;

/** Lower case, with single spaces, plain apostrophes and small numbers in digits. */
export function plainForm(words: string): string {
  return words
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replaceAll('’', "'")
    .replace(NOT_A_FIGURE, 'some')
    .replace(SMALL_NUMBER, (word) => String(SMALL_NUMBERS.indexOf(word)));
}

function isSuppliedMoney(
  [, gain, loss, sign, inDollars, inCents]: readonly (string | undefined)[],
  figures: Figures,
): boolean {
  const cents = inDollars === undefined ? Number(inCents) : Math.round(Number(inDollars) * 1e4) / 100;
  if (loss !== undefined || sign === '-' || sign === '−') return figures.gains.includes(-cents);
  if (gain !== undefined || sign === '+') return figures.gains.includes(cents);
  return [...figures.worths, ...figures.gains].some((amount) => Math.abs(amount) === cents);
}

/** The figures in sentences of our own, which a model was given to reword. A gain there stays a gain. */
export function figuresIn(sentences: string): Omit<Figures, 'turnsLeft'> {
  const text = plainForm(sentences);
  const amounts = [...text.matchAll(MONEY)].map(([, gain, , , inDollars]) => ({
    cents: Math.round(Number(inDollars) * 100),
    gain,
  }));
  return {
    worths: amounts.map(({ cents }) => cents),
    gains: amounts.filter(({ gain }) => gain !== undefined).map(({ cents }) => cents),
    percents: [...text.matchAll(PERCENT)].map(([, percent]) => Number(percent)),
    lots: [...text.matchAll(new RegExp(LOT, 'g'))].flatMap(([, count, name]) =>
      COLORS.filter((color) => color === name).map((color) => ({ color, count: Number(count) })),
    ),
    phrases: text.match(COUNTED_PHRASE) ?? [],
  };
}

/** Strikes out each figure that was supplied. Whatever still looks like a figure was invented. */
export function hasInventedFigure(words: string, figures: Figures): boolean {
  const strike = (supplied: boolean, found: string): string => (supplied ? '_' : found);
  const isLot = (count: string, color: string): boolean =>
    figures.lots.some((lot) => lot.color === color && lot.count === Number(count));
  const rest = plainForm(words)
    .replace(MONEY, (...match: string[]) => strike(isSuppliedMoney(match, figures), '$'))
    .replace(PERCENT, (found, percent: string) => strike(figures.percents.includes(Number(percent)), found))
    .replace(COUNTED_PHRASE, (found) => strike(figures.phrases.includes(found), found))
    .replace(TURNS_LEFT, (found, count: string) => strike(Number(count) === figures.turnsLeft, found))
    .replace(new RegExp(LOT, 'g'), (found, count: string, color: string) => strike(isLot(count, color), found));
  return OTHER_FIGURE.test(rest);
}
