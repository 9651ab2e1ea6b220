import { z } from 'zod';

/** A gradebook of 1,000 students and 200 assignments is about 1 MB. */
export const MOST_ROSTER_BYTES = 5_000_000;
export const MOST_PEOPLE = 10_000;
export const TOO_LARGE = `The file is over ${MOST_ROSTER_BYTES / 1e6} MB. Keep only the name, ID and email columns.`;
export const TOO_MANY = `The list has over ${MOST_PEOPLE} people. Keep only this class.`;

const personSchema = z.object({
  /** As "First Last". */
  name: z.string().nullable(),
  id: z.string().nullable(),
  /** In lower case. */
  email: z.string().nullable(),
  /** Every id, login and display name in their row, for matching. */
  handles: z.array(z.string()),
  /** Their cells under the roster's `columns`, as the file had them. */
  cells: z.array(z.string()),
});
export type RosterPerson = z.infer<typeof personSchema>;

export const rosterSchema = z.object({
  source: z.enum(['canvas', 'moodle', 'blackboard', 'brightspace', 'sakai', 'slack', 'table', 'list']),
  /** The headings of the file's identity columns. No other column is kept. */
  columns: z.array(z.string()),
  /** A person's index is their row. Null is someone who was forgotten. */
  people: z.array(personSchema.nullable()),
  /** Rows that someone asked to have erased, without proof that the row was theirs. A host decides. */
  erasureRequests: z.array(z.int()).optional(),
});
export type Roster = z.infer<typeof rosterSchema>;
export type RosterSource = Roster['source'];

export interface ListedPerson extends RosterPerson {
  /** From 1, counting blank lines. */
  readonly line: number;
}

/** What a reader found, before repeats are dropped. */
export interface Listing extends Pick<Roster, 'source' | 'columns'> {
  readonly people: readonly ListedPerson[];
  readonly notes: readonly string[];
  /** It has a row for each answer or each visit, not for each person. */
  readonly isLog?: boolean;
}

/** Thrown inside the readers. `readRoster` returns it as a value. */
export class RosterFault extends Error {
  constructor(
    cause: string,
    readonly line: number | null = null,
  ) {
    super(line === null ? cause : `Line ${line}: ${cause}`);
  }
}

export function quoted(text: string): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  return `"${flat.length > 60 ? `${flat.slice(0, 60)}…` : flat}"`;
}

/** One note for many lines, such as "Skipped as repeats: lines 4, 9." */
export function noteOn(what: string, lines: readonly number[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > 8 ? ` and ${lines.length - 8} more` : '';
  return [`${what}: ${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, 8).join(', ')}${more}.`];
}

/** Everyone still on the roster, with their row. */
export function peopleOf(roster: Roster): (RosterPerson & { readonly row: number })[] {
  return roster.people.flatMap((person, row) => (person === null ? [] : [{ ...person, row }]));
}

export function labelOf({ name, email, id }: RosterPerson): string {
  return name ?? email ?? id ?? '';
}

export function withoutRequest(roster: Roster, row: number): Roster {
  return { ...roster, erasureRequests: roster.erasureRequests?.filter((each) => each !== row) };
}

export function withRequest(roster: Roster, row: number): Roster {
  return { ...roster, erasureRequests: [...new Set([...(roster.erasureRequests ?? []), row])] };
}

/** Erases one person. Every other row keeps its index. */
export function withoutRow(roster: Roster, row: number): Roster {
  return {
    ...withoutRequest(roster, row),
    people: roster.people.map((person, index) => (index === row ? null : person)),
  };
}
