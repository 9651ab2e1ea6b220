/** Finds the rows that a name, an id or an email could mean, without a pass over the whole list. */
import { emailIn, handleKey, tidy, wordsOf } from './identity.js';
import type { Roster } from './roster.js';

export interface Fits {
  readonly exact: readonly number[];
  /** Part of the name, or the name and more. */
  readonly alike: readonly number[];
}

const UNSPACED = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{M}ー]+$/u;
const MOST_REMEMBERED = 5000;

/** Word order is ignored, because people and systems disagree on it. Chinese, Japanese and Korean may drop the space. */
function nameKeys(words: readonly string[]): string[] {
  return UNSPACED.test(words.join('')) ? [words.join(''), words.toReversed().join('')] : [words.toSorted().join(' ')];
}

function add(map: Map<string, number[]>, keys: readonly string[], row: number): void {
  for (const key of new Set(keys)) {
    const rows = map.get(key);
    if (rows === undefined) map.set(key, [row]);
    else rows.push(row);
  }
}

export class RosterIndex {
  private readonly words: (readonly string[])[] = [];
  private readonly byHandle = new Map<string, number[]>();
  private readonly byName = new Map<string, number[]>();
  private readonly byWord = new Map<string, number[]>();
  /** Players who fit no row are looked up again at every Join. */
  private readonly remembered = new Map<string, Fits>();

  constructor(readonly roster: Roster) {}

  /** Indexes this many more rows, and says whether any are left. A search does the rest, so calling this is optional. */
  indexMore(count: number): boolean {
    const from = this.words.length;
    for (const [at, person] of this.roster.people.slice(from, from + count).entries()) {
      // With only ann.lee@example.edu to go by, the address is the name.
      const words = wordsOf(person?.name ?? person?.email?.split('@')[0] ?? '');
      this.words.push(words);
      if (person === null) continue;
      add(
        this.byHandle,
        [...person.handles, ...(person.email === null ? [] : [person.email])].map(handleKey),
        from + at,
      );
      add(this.byName, nameKeys(words), from + at);
      add(this.byWord, words, from + at);
    }
    return this.words.length < this.roster.people.length;
  }

  withHandle(handle: string): readonly number[] {
    this.indexMore(Number.POSITIVE_INFINITY);
    return this.byHandle.get(handleKey(handle)) ?? [];
  }

  lookUp(text: string): Fits {
    const fits = this.remembered.get(text) ?? this.search(tidy(text.slice(0, 300)));
    if (this.remembered.size < MOST_REMEMBERED) this.remembered.set(text, fits);
    return fits;
  }

  private search(text: string): Fits {
    const email = emailIn(text);
    const byHandle = this.withHandle(email ?? text);
    // Pronouns and the like, as in "Ann Lee (she/her)".
    const words = wordsOf(text.replace(/[([][^()[\]]*[)\]]/g, ' '));
    if (email !== null || words.length === 0) return { exact: byHandle, alike: [] };
    const exact = [...new Set([...byHandle, ...nameKeys(words).flatMap((key) => this.byName.get(key) ?? [])])];
    const within = (some: readonly string[], all: readonly string[]): boolean =>
      some.every((word) => all.includes(word));
    const alike = [...new Set(words.flatMap((word) => this.byWord.get(word) ?? []))].filter((row) => {
      const own = this.words[row] ?? [];
      return within(words, own) || (own.length > 1 && within(own, words));
    });
    // A lone "Sam" fits every Sam, even if one of them has it as a login.
    return words.length === 1 && exact.length > 0
      ? { exact: [...new Set([...exact, ...alike])], alike: [] }
      : { exact, alike };
  }
}
