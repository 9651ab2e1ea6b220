/** Names, ids and emails: how they are tidied, and when two are the same. */
import { quoted, RosterFault } from './roster.js';

const LONGEST_CELL = 300;
const PLACEHOLDER = /^(?:[-–—.?]*|#?n\/a|none|null)$/i;
/** What a meeting or a mail program puts after a name: pronouns, or how the person signed in. */
const TAG =
  /\s*[([](?:\p{L}{1,6}(?: ?\/ ?\p{L}{1,7}){1,2}|guest|gast|invité|invitado|convidado|ospite|ext|extern[aeo]?l?|unverified|(?:co-)?host|organi[sz]er|presenter|me|student|staff)[)\]]/giu;
const SUFFIX = /^(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d|mba|esq)\.?$/i;
export const EMAIL =
  "[\\p{L}\\p{N}_][\\p{L}\\p{N}._%+'’=&-]{0,63}@(?:[\\p{L}\\p{N}-]{1,63}\\.){1,8}\\p{L}[\\p{L}\\p{N}-]{1,23}";
const WRAPPED_EMAIL = new RegExp(`^(?:[^<@]*<)?(?:mailto:)?(${EMAIL})>?[,;.]?$`, 'iu');

/** Single spaces, composed accents, plain apostrophes, no full-width letters, no invisible marks, and no wrapper that kept a spreadsheet off the text. */
export function tidy(cell: string): string {
  return cell
    .normalize('NFC')
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u200b\u200e\u200f\u00ad\u2060\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[‘’]/g, "'")
    .trim()
    .replace(/^="(.*)"$|^'(?=[\d=+@-])/, '$1');
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

export function withoutTags(name: string): string {
  return name.replace(TAG, '');
}

/** Null for a blank or a placeholder. */
export function contentOf(cell: string, line: number): string | null {
  const text = tidy(cell);
  if (text.length > LONGEST_CELL) throw new RosterFault(`${quoted(text)} is too long for a name, ID or email.`, line);
  if (text.includes('\ufffd')) {
    throw new RosterFault(
      `${quoted(text)} has lost a letter to a wrong encoding. Export it again as "CSV UTF-8".`,
      line,
    );
  }
  if (/\p{Cc}/u.test(text)) throw new RosterFault('it holds a hidden control character. Type that line again.', line);
  return isPlaceholder(text) ? null : text;
}

export function emailIn(text: string): string | null {
  return WRAPPED_EMAIL.exec(text)?.[1]?.toLowerCase() ?? null;
}

/** Undoes a spreadsheet's way of showing a whole number, where no digit was lost: 650,000,001, 731001.0 or 7.31001E+05. */
export function plainNumber(text: string): string {
  if (/^\d{1,3}([,. '])\d{3}(?:\1\d{3})+$/.test(text)) return text.replace(/\D/g, '');
  const [, lead, rest = '', power] = /^(\d)[.,](\d+)e\+?(\d+)$/i.exec(text) ?? [];
  return lead !== undefined && rest.length === Number(power) ? lead + rest : text.replace(/^(\d+)[.,]00?$/, '$1');
}

export function checkedId(written: string, line: number): string {
  const id = plainNumber(written);
  if (!/^\d[.,]\d+e\+?\d+$/i.test(id)) return id;
  throw new RosterFault(
    `a spreadsheet has rounded the ID ${quoted(id)}. Format that column as text, or export it again.`,
    line,
  );
}

export function isSuffix(part: string): boolean {
  return SUFFIX.test(part);
}

/** Turns "Last, First" round, and keeps a suffix such as "Jr." at the end. */
export function firstLast(name: string): string {
  const parts = name.split(',').map(tidy).filter(Boolean);
  const [last = '', ...first] = parts.filter((part, index) => index === 0 || !isSuffix(part));
  return [...first, last, ...parts.slice(1).filter(isSuffix)].join(' ').trim();
}

const PLAIN_LETTERS: Readonly<Record<string, string>> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ı: 'i' };

/** The words of a name, without case, accents or punctuation. */
export function wordsOf(text: string): string[] {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’`]/g, '')
    .replace(/[ßøæœłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}

/** A spreadsheet drops an id's leading zeros, so they never tell two ids apart. */
export function handleKey(handle: string): string {
  return plainNumber(tidy(handle))
    .toLowerCase()
    .replace(/^0+(?=\d+$)|^@/, '');
}
