/** Which row of the class list a player is. Nothing here guesses. */
import { wordsOf } from './identity.js';
import type { Roster, RosterPerson } from './roster.js';
import type { RosterIndex } from './roster-index.js';

export interface RosterPlayer {
  readonly personId: string;
  /** As the platform shows it. */
  readonly name: string;
  readonly userId: string;
}

/** The rows that a typed name, email or id could mean. Part of a name counts only if it has two words. */
export function findRows(index: RosterIndex, typedText: string): number[] {
  const { exact, alike } = index.lookUp(typedText);
  return (exact.length > 0 || wordsOf(typedText).length < 2 ? exact : alike).toSorted((a, b) => a - b);
}

/** Whether a display name bears out a claim: it is that row's name, or part of that row's and no other's. */
export function bearsOut(index: RosterIndex, name: string, row: number): boolean {
  const { exact, alike } = index.lookUp(name);
  return exact.includes(row) || (exact.length === 0 && alike.length === 1 && alike[0] === row);
}

/** A row for each player whom exactly one free row fits, and who alone fits it. Platform ids come before names. */
export function matchRoster(
  index: RosterIndex,
  players: readonly RosterPlayer[],
  taken: ReadonlySet<number>,
): Map<string, number> {
  const matched = new Map<string, number>();
  const { source } = index.roster;

  function settle(rowsFor: (player: RosterPlayer) => readonly number[]): void {
    const given = new Set(matched.values());
    const fits = players
      .filter(({ personId }) => !matched.has(personId))
      .map((player) => ({ ...player, rows: rowsFor(player).filter((row) => !taken.has(row) && !given.has(row)) }));
    const wanted = new Map<number, number>();
    for (const row of fits.flatMap(({ rows }) => rows)) wanted.set(row, (wanted.get(row) ?? 0) + 1);
    for (const { personId, rows } of fits) {
      const [row] = rows;
      if (row !== undefined && rows.length === 1 && wanted.get(row) === 1) matched.set(personId, row);
    }
  }

  // A school's ids have nothing to do with a chat account's.
  if (source === 'slack' || source === 'table' || source === 'list') settle(({ userId }) => index.withHandle(userId));
  // A Slack export lists everyone's account, so the right name on another account proves nothing.
  if (source !== 'slack') settle(({ name }) => index.lookUp(name).exact);
  return matched;
}

function rowIn(index: RosterIndex, { name, id, email }: RosterPerson): number | undefined {
  const words = wordsOf(name ?? '');
  const rowsFor = (key: string | null): readonly number[] => (key === null ? [] : index.lookUp(key).exact);
  const personAt = (row: number): RosterPerson | undefined => index.roster.people[row] ?? undefined;
  // Two lists can number their people differently, and one person can leave as a namesake arrives.
  const byId = rowsFor(id).filter((row) => {
    const other = wordsOf(personAt(row)?.name ?? '');
    return words.length === 0 || other.length === 0 || other.some((word) => words.includes(word));
  });
  const byName = rowsFor(name).filter((row) => email === null || (personAt(row)?.email ?? email) === email);
  return [rowsFor(email), byId, byName].find((rows) => rows.length === 1)?.[0];
}

/** Where these rows of an old list are in the one that replaces it. A row that two could be is given to neither. */
export function carriedRows(old: Roster, rows: readonly number[], next: RosterIndex): Map<number, number> {
  const moves = rows.flatMap((row) => {
    const person = old.people[row];
    const to = person ? rowIn(next, person) : undefined;
    return to === undefined ? [] : [[row, to] as const];
  });
  const targets = moves.map(([, to]) => to);
  return new Map(moves.filter(([, to]) => targets.indexOf(to) === targets.lastIndexOf(to)));
}
