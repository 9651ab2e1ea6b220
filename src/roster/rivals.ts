/** Chooses the class list among a file's tables, or among a workbook's sheets. */
import { keyOf } from './headings.js';
import { type LaidOut, RosterQuestion } from './layout.js';
import { type ListedPerson, RosterFault } from './roster.js';

/** A table with other people in it is passed over, with a note, only if the chosen one is worth this many times more. */
const CLEAR_LEAD = 3;

export interface Attempt {
  readonly people: readonly ListedPerson[];
  /** How many people it holds, counting more for each sign that they are people. */
  readonly worth: number;
  /** Throws what the reader threw. */
  result(): LaidOut;
}

function keysOf({ name, id, email }: ListedPerson): string[] {
  return [name && keyOf(name), id, email].filter((key) => key !== null);
}

/** `rows` stands in for the number of people in a table that cannot be read. */
export function attempt(read: () => LaidOut, rows: number): Attempt {
  try {
    const listing = read();
    const people = [...new Map(listing.people.map((person) => [keysOf(person).at(-1), person])).values()];
    const has = (field: 'name' | 'id' | 'email'): boolean => people.some((person) => person[field] !== null);
    const signs = [has('id') || has('email'), has('name'), listing.layout.header !== null].filter(Boolean).length;
    return { people, worth: people.length * 4 ** (signs - 1), result: () => listing };
  } catch (error) {
    if (!(error instanceof RosterFault)) throw error;
    const result = (): never => {
      throw error;
    };
    return { people: [], worth: rows * (error instanceof RosterQuestion ? 1 : 4), result };
  }
}

/** A `rival` holds other people, and too many to pass over. Of two that are worth the same, the first is chosen. */
export function choose<A extends Attempt>(attempts: readonly A[]): { chosen: A; rival: A | undefined } {
  const [chosen, ...others] = attempts.toSorted((a, b) => b.worth - a.worth);
  if (chosen === undefined) throw new Error('There is nothing to choose from.');
  const known = new Set(chosen.people.flatMap(keysOf));
  const isRival = ({ people, worth }: A): boolean =>
    worth * CLEAR_LEAD > chosen.worth &&
    people.filter((person) => !keysOf(person).some((key) => known.has(key))).length > 1;
  return { chosen, rival: chosen.people.length === 0 ? undefined : others.find(isRival) };
}
