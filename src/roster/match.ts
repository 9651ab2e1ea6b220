import { emailIn, handleKey, tidy, wordsOf } from './identity.js';
import { peopleOf, type Roster } from './roster.js';

export interface RosterPlayer {
  readonly personId: string;
  /** As the platform shows it. */
  readonly name: string;
  readonly userId: string;
}

/** Each player is in exactly one of `matched`, `ambiguous` and `unmatched`. No two are matched to one row. */
export interface RosterMatch {
  readonly matched: Readonly<Record<string, number>>;
  /** Ask them, or the host. One row means that it is only a likeness, or that somebody else fits it too. */
  readonly ambiguous: readonly { readonly personId: string; readonly rows: readonly number[] }[];
  readonly unmatched: readonly string[];
  /** Rows that no player is, or might be. */
  readonly missing: readonly number[];
}

interface Entry {
  readonly row: number;
  readonly words: readonly string[];
  readonly handles: readonly string[];
}

function entriesOf(roster: Roster): Entry[] {
  return peopleOf(roster).map(({ row, name, email, handles }) => ({
    row,
    // With only ann.lee@example.edu to go by, the address is the name.
    words: wordsOf(name ?? email?.split('@')[0] ?? '').sort(),
    handles: [...handles, ...(email === null ? [] : [email])].map(handleKey),
  }));
}

/** Word order is ignored, because people and systems disagree on which name comes first. */
function lookUp(entries: readonly Entry[], text: string): { readonly exact: number[]; readonly alike: number[] } {
  const rowsWhere = (fits: (entry: Entry) => boolean): number[] => entries.filter(fits).map(({ row }) => row);
  const short = tidy(text.slice(0, 300));
  const email = emailIn(short);
  const byHandle = rowsWhere(({ handles }) => handles.includes(handleKey(email ?? short)));
  // Pronouns and the like, as in "Ann Lee (she/her)".
  const words = wordsOf(short.replace(/[([][^()[\]]*[)\]]/g, ' ')).sort();
  if (email !== null || words.length === 0) return { exact: byHandle, alike: [] };
  const isSame = (entry: Entry): boolean =>
    entry.words.length === words.length && entry.words.every((word, index) => word === words[index]);
  const exact = [...new Set([...byHandle, ...rowsWhere(isSame)])];
  const within = (some: readonly string[], all: readonly string[]): boolean =>
    some.length > 0 && some.every((word) => all.includes(word));
  const alike = rowsWhere(
    (entry) => within(words, entry.words) || (entry.words.length > 1 && within(entry.words, words)),
  );
  // A lone "Sam" fits every Sam, even if one of them has it as a login.
  if (words.length === 1 && exact.length > 0) return { exact: [...new Set([...exact, ...alike])], alike: [] };
  return { exact, alike };
}

/** The rows that a typed name, email or id could mean. Part of a name counts only if it has two words. */
export function findRows(roster: Roster, typedText: string): number[] {
  const { exact, alike } = lookUp(entriesOf(roster), typedText);
  return exact.length > 0 || wordsOf(typedText).length < 2 ? exact.toSorted((a, b) => a - b) : alike;
}

/** Claims come first, then platform ids, then names. A row settled at one stage is out of the next. */
export function matchRoster(
  roster: Roster,
  players: readonly RosterPlayer[],
  claims: Readonly<Record<string, number>>,
): RosterMatch {
  const matched = new Map<string, number>();
  const unsure = new Map<string, readonly number[]>();
  const entries = entriesOf(roster);
  const free = (rows: readonly number[]): number[] => {
    const taken = new Set(matched.values());
    return rows.filter((row) => !taken.has(row)).sort((a, b) => a - b);
  };

  function settle(rowsFor: (player: RosterPlayer) => readonly number[], isProof: boolean): void {
    const waiting = players.filter(({ personId }) => !matched.has(personId) && !unsure.has(personId));
    const fits = waiting.map((player) => ({ personId: player.personId, rows: free(rowsFor(player)) }));
    const wanted = [...fits.flatMap(({ rows }) => rows), ...[...unsure.values()].flat()];
    for (const { personId, rows } of fits) {
      const [row] = rows;
      if (row === undefined) continue;
      if (isProof && rows.length === 1 && wanted.indexOf(row) === wanted.lastIndexOf(row)) matched.set(personId, row);
      else unsure.set(personId, rows);
    }
  }

  const byName = new Map(players.map(({ personId, name }) => [personId, lookUp(entries, name)]));
  settle(({ personId }) => entries.filter(({ row }) => row === claims[personId]).map(({ row }) => row), true);
  if (roster.source !== 'canvas' && roster.source !== 'moodle' && roster.source !== 'blackboard') {
    settle(({ userId }) => {
      const key = handleKey(userId);
      return entries.filter(({ handles }) => handles.includes(key)).map(({ row }) => row);
    }, true);
  }
  // A Slack export lists everyone's account, so the right name on another account proves nothing.
  settle(({ personId }) => byName.get(personId)?.exact ?? [], roster.source !== 'slack');
  settle(({ personId }) => byName.get(personId)?.alike ?? [], false);

  const spokenFor = new Set([...matched.values(), ...[...unsure.values()].flat()]);
  return {
    matched: Object.fromEntries(matched),
    ambiguous: [...unsure].map(([personId, rows]) => ({ personId, rows })),
    unmatched: players.map(({ personId }) => personId).filter((id) => !matched.has(id) && !unsure.has(id)),
    missing: entries.map(({ row }) => row).filter((row) => !spokenFor.has(row)),
  };
}
