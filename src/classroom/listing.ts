/** Who is which row of the class list. A match is written once, and then only its student or a host changes it. */
import type { ClassJournal, ClassRefusal } from './commands.js';
import type { Classroom, Listing } from './state.js';

/** Taken off their row on purpose, so that their name does not match them to it again. */
const UNDONE: Listing = { row: null, claimed: true, doubtful: false };

export function holderOf({ participants }: Classroom, row: number): string | undefined {
  return [...participants.values()].find(({ listing }) => listing?.row === row)?.person;
}

export function takenRows({ participants }: Classroom): Set<number> {
  return new Set([...participants.values()].flatMap(({ listing }) => listing?.row ?? []));
}

/** Whether their display name may still match them to a row. */
export function awaitsMatch(listing: Listing | null): boolean {
  return listing === null || (listing.row === null && !listing.claimed);
}

/** The results of a search by name. Null is someone who was not found. */
export function takeMatches(journal: ClassJournal, rows: ReadonlyMap<string, number | null>): null {
  const taken = takenRows(journal.state);
  for (const [person, found] of rows) {
    const listing = journal.state.participants.get(person)?.listing;
    const row = found === null || taken.has(found) ? null : found;
    if (listing === undefined || !awaitsMatch(listing) || (listing !== null && row === null)) continue;
    journal.write({ type: 'listed', person, row, claimed: false, doubtful: false });
    if (row !== null) taken.add(row);
  }
  return null;
}

export function claimRow(journal: ClassJournal, person: string, row: number, doubtful: boolean): ClassRefusal | null {
  const holder = holderOf(journal.state, row);
  if (holder === undefined) return journal.write({ type: 'listed', person, row, claimed: true, doubtful });
  return holder === person ? null : { kind: 'rowTaken' };
}

/** A host's word, which displaces anyone else. With a null row it undoes a match. */
export function assignRow(journal: ClassJournal, person: string, row: number | null): ClassRefusal | null {
  if (!journal.state.participants.has(person)) return { kind: 'noSuchStudent' };
  const holder = row === null ? undefined : holderOf(journal.state, row);
  if (holder !== undefined && holder !== person) journal.write({ type: 'listed', person: holder, ...UNDONE });
  return journal.write({ type: 'listed', person, ...UNDONE, row });
}

/** A new list clears every match, but for those that are carried over to it. */
export function setRoster(
  journal: ClassJournal,
  note: string,
  carried: ReadonlyMap<string, Listing> = new Map(),
): null {
  journal.write({ type: 'roster_set', note });
  for (const [person, listing] of carried) {
    if (journal.state.participants.has(person)) journal.write({ type: 'listed', person, ...listing });
  }
  return null;
}
