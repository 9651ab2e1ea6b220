/** Splits a typed offer into terms. Every word and sign becomes one, so none can be dropped unnoticed. */
import { COLORS, type Color } from '../game/chips.js';
import { goodOf, type Storied } from '../game/scenario.js';

/** Seen from whoever types: `give` is their own chips. */
export type Side = 'give' | 'get';

export type Term = { readonly text: string } & (
  | { readonly kind: 'count'; readonly count: number }
  | { readonly kind: 'color'; readonly color: Color }
  /** Says whose chips follow, as "my" and "I want" do. `owner` says it afterwards, as "of yours" does. */
  | { readonly kind: 'side' | 'owner'; readonly side: Side }
  /** `link` stands between the two sides of a trade. `and` may too, but could as well join two lots on one side. */
  | { readonly kind: 'link' | 'and' | 'filler' | 'unknown' }
);

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const EMOJI: Readonly<Record<Color, string>> = { green: '🟢🟩💚', red: '🔴🟥❤', blue: '🔵🟦💙', purple: '🟣🟪💜' };
const I = "(?:i|i'll|ill|i'd|i will|i would|i can|i could|i'm|i am|can i|could i)";

type Meaning = Term extends infer Each ? (Each extends Term ? Omit<Each, 'text'> : never) : never;

/** The first phrase that fits wins, so a longer one stands before any that it begins with. */
const PHRASES: readonly (readonly [RegExp, Meaning])[] = (
  [
    [`(?:${I} )?(?:want|like|need) to(?= (?:give|offer|sell|get|buy|trade|swap|exchange))`, { kind: 'filler' }],
    ['(?:you )?(?:give|sell|pay) me|you (?:give|sell|pay)', { kind: 'side', side: 'get' }],
    ['you (?:get|take|receive|can have)', { kind: 'side', side: 'give' }],
    [
      `(?:${I} )?(?:give|giving|offer|offering|sell|selling|pay)(?: you(?! (?:give|get|take)))?(?: ?[:=](?!>))?|my`,
      { kind: 'side', side: 'give' },
    ],
    [`(?:${I} |to )?(?:get|getting|buy|buying|receive|ask for)(?: ?[:=](?!>))?|your`, { kind: 'side', side: 'get' }],
    // On their own, "take 3 red" and "want 3 red?" could be said to the other players.
    [`(?:${I}|and) (?:want|need|take|like)`, { kind: 'side', side: 'get' }],
    ['of mine|from me', { kind: 'owner', side: 'give' }],
    ['of yours|from you', { kind: 'owner', side: 'get' }],
    ['in (?:exchange|return) for|for|to|against|(?:[-–—]{1,2}|={1,2})>|[→⇒➡➜➔⟶]|:arrow_right:', { kind: 'link' }],
    ['and|[,;.!?](?!\\d)', { kind: 'and' }],
    [
      `(?:${I} )?(?:trade|swap|exchange)(?: you)?|how about|what about|please|pls|thanks|thank you|chips?|of|[x×]`,
      { kind: 'filler' },
    ],
    ['an?', { kind: 'count', count: 1 }],
  ] as const
).map(([pattern, meaning]) => [new RegExp(`^(?:${pattern})(?:(?<!\\p{L})|(?![\\p{L}']))`, 'u'), meaning]);

/** A number with any sign or decimal part, a Slack emoji, a word, or any other single character. */
const TOKEN = /^(?:[-−+]?(?:\d*[.,]\d+|\d+)|:\w+:|\p{L}[\p{L}']*|.)/u;

function colorOf(token: string): Color | undefined {
  const shortcode = /^:(?:large_)?([a-z]+)_(?:circle|square|heart):$/.exec(token)?.[1];
  return COLORS.find(
    (color) => [color, `${color}s`, color.charAt(0), ...EMOJI[color]].includes(token) || shortcode === color,
  );
}

type GoodWords = readonly (readonly [words: string, color: Color])[];

/** Each good by its whole name, or by any word of it that no other good has, such as "lab". The longest come first. */
function goodWords({ scenario }: Storied): GoodWords {
  const named = COLORS.flatMap((color) => {
    const good = goodOf(color, { scenario });
    return good === undefined ? [] : [good.one, good.many].map((name) => [plainTyping(name), color] as const);
  });
  const parts = named.flatMap(([name, color]) => name.split(' ').map((word) => [word, color] as const));
  const isOwn = ([word, color]: (typeof parts)[number]): boolean =>
    /^\p{L}/u.test(word) &&
    firstTerm(word).kind === 'unknown' &&
    parts.every(([other, owner]) => other !== word || owner === color);
  return [...named, ...parts.filter(isOwn)].sort(([a], [b]) => b.length - a.length);
}

/** A good is looked for only where a colour could stand, so that its name may hold words such as "for". */
function goodTerm(rest: string, goods: GoodWords, before: readonly Term[]): Term | null {
  const last = before.findLast(({ kind }) => kind === 'count' || kind === 'color' || kind === 'link' || kind === 'and');
  const [text, color] =
    goods.find(([words]) => rest.startsWith(words) && !/^\p{L}/u.test(rest.slice(words.length))) ?? [];
  if (text === undefined || color === undefined) return null;
  return last?.kind === 'count' || (last?.kind === 'color' && last.color === color)
    ? { kind: 'color', text, color }
    : null;
}

function firstTerm(rest: string): Term {
  for (const [pattern, meaning] of PHRASES) {
    const text = pattern.exec(rest)?.[0];
    if (text !== undefined) return { ...meaning, text };
  }
  const text = TOKEN.exec(rest)?.[0] ?? rest;
  // "1,000" and "2.0" are not taken for whole numbers: each means different things in different countries.
  if (/\d$/.test(text)) return { kind: 'count', text, count: /^\d+$/.test(text) ? Number(text) : Number.NaN };
  if (NUMBER_WORDS.includes(text)) return { kind: 'count', text, count: NUMBER_WORDS.indexOf(text) };
  const color = colorOf(text);
  return color === undefined ? { kind: 'unknown', text } : { kind: 'color', text, color };
}

/** Evens out what phones and chat programs do to typing: case, curly apostrophes, emoji styles, quotes and code marks. */
export function plainTyping(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replaceAll('\ufe0f', '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^["“”„«'`*_]+(.*?)["“”»'`*_]+([.!]?)$/, '$1$2');
}

export function termsOf(text: string, story: Storied = {}): Term[] {
  const goods = goodWords(story);
  const terms: Term[] = [];
  for (let rest = plainTyping(text).trim(); rest !== ''; ) {
    const term = goodTerm(rest, goods, terms) ?? firstTerm(rest);
    terms.push(term);
    rest = rest.slice(term.text.length).trimStart();
  }
  return terms;
}
