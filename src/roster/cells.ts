/** What a cell holds, going by its shape alone. */
import { emailIn, isPlaceholder, plainNumber, withoutTags } from './identity.js';

/** A `code` has four digits or more, as a student number does. A `login` is any other word that is not a name. */
export type Kind = 'empty' | 'email' | 'date' | 'phone' | 'number' | 'code' | 'login' | 'name' | 'text';

const SHAPES: readonly (readonly [Kind, RegExp])[] = [
  ['date', /^(?:\d{1,2}[./-]\d{1,2}[./-](?:\d\d){1,2}|\d{4}[./-]\d\d?[./-]\d\d?)(?!\d)|\d:\d\d|\d年\s?\d+月/],
  ['date', /^(?=.*\b\d\d?\b)(?=.*\p{L}{3}).{6,30}\b(?:19|20)\d\d$|^\d{1,3} ?(?:h|hr|m|mins?|s)\b/u],
  ['number', /^-?(?:\d{1,3}|\d{1,4}[.,]\d+|\d(?:[.,]\d+)?[eE][+-]?0?[0-2])(?: ?%| ?\/ ?\d{1,3})?$/],
  ['phone', /^\+[\d ()./-]{7,}$|^\(\d+\)[\d -]+$|^\d{3}[ .-]\d{3,4}[ .-]\d{4}$|^0\d{1,4}(?:[ .-]\d{2,8}){2,4}$/],
  ['code', /^#?(?=(?:\D*\d){4})[\p{L}\p{N}_./-]{4,64}$|^\d[.,]\d+e\+?\d+$/iu],
  ['login', /^[#@]?(?:[a-z][a-z._-]*|(?=.*[\d_])[\w.-]+)$/],
  ['name', /^['"]?\p{L}[\p{L}\p{M},.'"()·・-]*(?: [\p{L}\p{M},.'"()-]+){0,7}$/u],
];

/** `text` is already tidy. */
export function kindOf(text: string): Kind {
  if (isPlaceholder(text)) return 'empty';
  if (text.length > 300) return 'text';
  if (text.includes('@') && emailIn(text) !== null) return 'email';
  const bare = plainNumber(withoutTags(text));
  return SHAPES.find(([, shape]) => shape.test(bare))?.[0] ?? 'text';
}

/** "Mara Quill", "Quill, Mara" or "王小明", and not "Joined before" or "Mara". */
export function isFullName(text: string): boolean {
  const name = withoutTags(text);
  if (kindOf(name) !== 'name') return false;
  if (/^(?:\p{sc=Han}{2,5}|\p{sc=Hangul}{3,4})$/u.test(name)) return true;
  const words = name.split(/[ ,・·]+/).filter(Boolean);
  return words.filter((word) => !/^\p{Ll}+$/u.test(word)).length > 1;
}

/** Words, as a heading has. */
export function isWordy(kind: Kind): boolean {
  return kind === 'name' || kind === 'login' || kind === 'text';
}

/** The kind that over half of the filled cells have. */
export function usualKind(kinds: readonly Kind[]): Kind {
  const counts = new Map<Kind, number>();
  const filled = kinds.filter((kind) => kind !== 'empty');
  for (const kind of filled) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].find(([, count]) => count > filled.length / 2)?.[0] ?? (filled.length > 0 ? 'text' : 'empty');
}
