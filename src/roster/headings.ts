/** What a heading suggests that its column holds. */
import { wordsOf } from './identity.js';
import { FILLER_WORDS, HEADING_WORDS, OTHER_WORDS, PERSON_WORDS, SUMMARY_WORDS } from './vocabulary.js';

export type Meaning = keyof typeof HEADING_WORDS | 'person' | 'other';

export interface Hint {
  readonly meaning: Meaning;
  /** The whole heading was understood, and not only a word in it. */
  readonly exact: boolean;
  /** Lower is better. */
  readonly rank: number;
  /** A whole name, headed as in "Nom et prénom". */
  readonly surnameFirst?: boolean;
}

/** A heading without case, accents, spaces or punctuation. */
export function keyOf(heading: string): string {
  return wordsOf(heading).join('');
}

const keysIn = (words: string): string[] => words.split(/\s+/).map(keyOf);
const KNOWN = new Map(
  Object.entries(HEADING_WORDS).flatMap(([meaning, words]) =>
    keysIn(words).map((key, rank) => [key, { meaning: meaning as Meaning, rank }] as const),
  ),
);
const PERSONS = new Set(keysIn(PERSON_WORDS));
const FILLERS = new Set(keysIn(FILLER_WORDS));
const OTHERS = new Set(keysIn(OTHER_WORDS));
const SUMMARIES = new Set(keysIn(SUMMARY_WORDS));
/** Words long enough to be found inside a compound, such as "Teilnehmervorname" or "学生氏名". Longest first. */
const STEMS = [...KNOWN.keys()]
  .filter((key) => KNOWN.get(key)?.meaning !== 'number')
  .filter((key) => key.length >= (/\p{sc=Han}/u.test(key) ? 2 : 6))
  .sort((a, b) => b.length - a.length);
const OTHER_STEMS = [...OTHERS].filter((key) => key.length >= 6);
const NAME_PARTS: readonly Meaning[] = ['first', 'last', 'name'];
const LOOSE_RANK = 1000;

/** The known words and phrases in a heading, and whether they make up all of it. */
function phrasesIn(words: readonly string[]): { found: Omit<Hint, 'exact'>[]; whole: boolean } {
  const found: Omit<Hint, 'exact'>[] = [];
  let whole = true;
  for (let at = 0; at < words.length; at += 1) {
    const length = [4, 3, 2, 1].find((n) => at + n <= words.length && KNOWN.has(words.slice(at, at + n).join('')));
    const known = KNOWN.get(words.slice(at, at + (length ?? 0)).join(''));
    if (known !== undefined) found.push(known);
    else if (!PERSONS.has(words[at] ?? '') && !FILLERS.has(words[at] ?? '')) whole = false;
    at += (length ?? 1) - 1;
  }
  return { found, whole };
}

function hintIn(words: readonly string[]): Hint | null {
  const key = words.join('');
  const known = KNOWN.get(key);
  if (known !== undefined) return { ...known, exact: true };
  const { found, whole } = phrasesIn(words);
  if (!whole && words.some((word) => OTHERS.has(word))) return { meaning: 'other', exact: false, rank: 0 };
  const isPersonal = words.some((word) => PERSONS.has(word));
  const rank = whole ? 100 : LOOSE_RANK;
  // "Surname, first name" and "Nombre y apellidos" hold both.
  const parts = new Set(found.map(({ meaning }) => meaning).filter((meaning) => NAME_PARTS.includes(meaning)));
  const [lead, next] = parts;
  if (parts.size > 1) return { meaning: 'name', exact: whole, rank, surnameFirst: lead === 'last' || next === 'first' };
  // Canvas translates "SIS User ID" and "SIS Login ID", and keeps them in that order.
  if (words.includes('sis') && found.length > 0 && !whole) return { meaning: 'studentId', exact: true, rank: 50 };
  const { meaning, rank: own } =
    found.find((each) => each.meaning === 'email' || each.meaning === 'account') ??
    found.find((each) => each.meaning !== 'number') ??
    found[0] ??
    KNOWN.get(STEMS.find((stem) => key.includes(stem)) ?? '') ??
    (isPersonal && whole ? { meaning: 'person' as const, rank } : { meaning: null, rank });
  if (meaning === null && OTHER_STEMS.some((stem) => key.includes(stem)))
    return { meaning: 'other', exact: false, rank };
  if (meaning === null || (meaning === 'kept' && !whole)) return null;
  const isStudentId = isPersonal && (meaning === 'id' || meaning === 'number');
  return { meaning: isStudentId ? 'studentId' : meaning, exact: whole, rank: whole && !isStudentId ? own : rank };
}

export function hintOf(heading: string): Hint | null {
  // Nobody's address is a heading, and Sid is not SID. A graded item, such as "Name (12345)", holds a long number.
  if (heading.length > 120 || /@|\d{3}|^\s*Sid\s*$/.test(heading)) return null;
  const spaced = heading.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const [outside, all] = [wordsOf(spaced.replace(/[(（][^()]*[)）]/g, ' ')), wordsOf(spaced)];
  if (all.length === 0) return /^\s*[#№]\s*$/.test(heading) ? { meaning: 'number', exact: true, rank: 0 } : null;
  const known = KNOWN.get(all.join(''));
  return known === undefined ? (hintIn(outside) ?? hintIn(all)) : { ...known, exact: true };
}

/** A heading that can only be over a name, an id or an email. */
export function isIdentityHeading(text: string): boolean {
  const hint = text.length <= 60 && /\p{L}/u.test(text) ? hintOf(text) : null;
  return hint?.exact === true && !['kept', 'number', 'other'].includes(hint.meaning);
}

export function isSummaryWord(text: string): boolean {
  return SUMMARIES.has(keyOf(text));
}

const TITLE_WORDS = [
  /\b(?:roster|report|roll call|gradebook|attendance|enrol+ments?|(?:class|student|name|email) list|list of)\b/i,
  /\b(?:course|semester|workshop|seminar|training|students|participants|attendees)\b/i,
  /\b(?:exported|generated|printed|downloaded|total|(?:19|20)\d\d)\b/i,
  /^(?:#|\/\/)|:(?: |$)|^(?:section|group|team|table|class|page|gruppe|groupe|grupo|groep) \w{1,3}\b/i,
];

/** A title, a section heading or a footer. Only ask this of a line with no email. */
export function isCaption(text: string): boolean {
  return TITLE_WORDS.some((pattern) => pattern.test(text));
}
