/** How a file was understood, and what a host may say to correct that. */
import { type Listing, RosterFault } from './roster.js';

/** The roles that a host can give a column. */
export const FIELDS = ['name', 'first', 'last', 'id', 'email'] as const;
export type Field = (typeof FIELDS)[number];
/** An `alias` only helps to match a player. A `kept` column only goes back into the gradebook. */
export type Role = Field | 'particle' | 'alias' | 'kept';

export interface Corrections {
  /** Each is a heading, a column's number from 1, or "none". */
  readonly columns?: Readonly<Partial<Record<Field, string | undefined>>> | undefined;
  /** The line of the headings, or 0 if there are none. */
  readonly header?: number | undefined;
  /** Its name, or its number from 1. */
  readonly sheet?: string | undefined;
  readonly encoding?: string | undefined;
}

export interface ColumnSummary {
  /** Empty in a file with no headings. */
  readonly heading: string;
  readonly example: string;
  /** Null for a column that is not stored. */
  readonly role: Role | null;
}

export interface Layout {
  /** Null for a workbook. */
  readonly encoding: string | null;
  /** A workbook's sheets that hold text. */
  readonly sheets: readonly string[];
  readonly sheet: string | null;
  /** The lines that could be the headings. */
  readonly headers: readonly number[];
  readonly header: number | null;
  /** None for a plain list. */
  readonly columns: readonly ColumnSummary[];
}

export const NO_LAYOUT: Layout = { encoding: null, sheets: [], sheet: null, headers: [], header: null, columns: [] };

export interface LaidOut extends Listing {
  readonly layout: Layout;
}

export type Doubt = 'name' | 'id' | 'email' | 'header' | 'sheet' | 'encoding';

/** The file can be read, once the host has said how. */
export class RosterQuestion extends RosterFault {
  constructor(
    question: string,
    readonly about: Doubt,
    readonly layout: Layout = NO_LAYOUT,
  ) {
    super(question);
  }
}

/** Runs a reader, and adds what its caller knows to the layout of its result or of its question. */
export function withLayout(known: Partial<Layout>, read: () => LaidOut): LaidOut {
  try {
    const listing = read();
    return { ...listing, layout: { ...listing.layout, ...known } };
  } catch (error) {
    if (!(error instanceof RosterQuestion)) throw error;
    throw new RosterQuestion(error.message, error.about, { ...error.layout, ...known });
  }
}
