/** What each column of a table holds, from its cells and its heading. */
import { isFullName, type Kind, usualKind } from './cells.js';
import type { Table } from './find-tables.js';
import { type Hint, hintOf, type Meaning } from './headings.js';
import { wordsOf } from './identity.js';
import { quoted } from './roster.js';

/** Enough rows to tell a column by, spread over the whole table. */
const SAMPLE_ROWS = 300;

export interface Column {
  /** From 0. */
  readonly index: number;
  readonly heading: string;
  readonly hint: Hint | null;
  /** A sample of its cells, of the same rows in every column. An empty cell is ''. */
  readonly cells: readonly string[];
  readonly filled: readonly string[];
  readonly kinds: readonly Kind[];
  readonly kind: Kind;
}

export function columnsOf({ header, body }: Table): Column[] {
  const width = header?.cells.length ?? Math.max(0, ...body.map(({ cells }) => cells.length));
  const wide = body.filter(({ filled }) => filled > 1);
  // A lone cell is often a title or a footer.
  const rows = wide.length > body.length / 2 ? wide : body;
  const sample = rows.filter((_, at) => at % Math.ceil(rows.length / SAMPLE_ROWS) === 0);
  return Array.from({ length: width }, (_, index) => {
    const heading = header?.cells[index] ?? '';
    const kinds = sample.map((row) => row.kinds[index] ?? 'empty');
    const cells = sample.map((row, at) => (kinds[at] === 'empty' ? '' : (row.cells[index] ?? '')));
    return {
      index,
      heading,
      hint: hintOf(heading),
      cells,
      filled: cells.filter(Boolean),
      kinds,
      kind: usualKind(kinds),
    };
  });
}

/** Its heading gives one of these meanings. */
export function means({ hint }: Column, ...meanings: readonly Meaning[]): boolean {
  return hint !== null && meanings.includes(hint.meaning);
}

/** Best heading first. */
export function ranked(columns: readonly Column[]): Column[] {
  return columns.toSorted((a, b) => (a.hint?.rank ?? 10_000) - (b.hint?.rank ?? 10_000));
}

export function shareOf({ filled, kinds }: Column, ...wanted: readonly Kind[]): number {
  return kinds.filter((kind) => wanted.includes(kind)).length / Math.max(1, filled.length);
}

export function fullNameShare({ filled }: Column): number {
  return filled.filter(isFullName).length / Math.max(1, filled.length);
}

export function distinctIn({ filled }: Column): number {
  return new Set(filled.map((cell) => cell.toLowerCase())).size;
}

/** Near 1 for a column that tells people apart, and low for a role or a course. A log has many rows for one person. */
export function varietyOf(column: Column, all: readonly Column[]): number {
  const personal = all.filter(({ kind }) => kind === 'email' || kind === 'name' || kind === 'code');
  return distinctIn(column) / Math.max(1, distinctIn(column), ...personal.map(distinctIn));
}

/** The part of an email or a login that may spell a name. */
export function spelling(address: string): string {
  return wordsOf(address.split('@')[0] ?? '').join('');
}

/** The share of rows in which a word of this column is spelt out in the other's address. */
export function echoIn(column: Column, addresses: Column): number {
  const echoes = column.cells.filter((cell, at) =>
    wordsOf(cell).some((word) => word.length > 2 && spelling(addresses.cells[at] ?? '').includes(word)),
  );
  return echoes.length / Math.max(1, column.filled.length);
}

/** Such as `column 2 ("Zuname")`. */
export function labelOf({ index, heading, filled }: Column): string {
  return `column ${index + 1} (${quoted(heading || (filled[0] ?? ''))})`;
}
