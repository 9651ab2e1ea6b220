/** Splits lines of text into rows of cells, with the separator that suits them. */
import { CsvError, parse } from 'csv-parse/sync';
import { isWordy, type Kind, kindOf } from './cells.js';
import { isIdentityHeading } from './headings.js';
import { tidy } from './identity.js';
import { RosterFault } from './roster.js';

/** The rarer in ordinary text, the earlier. Moodle also offers the colon. */
const SEPARATORS = ['\t', ';', '|', ',', ':'];
const SAMPLE_LINES = 200;
const MOST_TITLE_LINES = 40;
const MOST_COLUMNS = 2000;

export interface Row {
  /** From 1, counting blank lines. */
  readonly line: number;
  /** As the file has them. */
  readonly raw: readonly string[];
  readonly cells: readonly string[];
  readonly kinds: readonly Kind[];
  /** How many cells are not empty. */
  readonly filled: number;
}

/** Good enough to compare separators, and it never fails. */
function roughCells(line: string, separator: string): string[] {
  return line
    .slice(0, 50_000)
    .replace(/"[^"]*"/g, (quote) => quote.replaceAll(separator, ' '))
    .split(separator, MOST_COLUMNS)
    .map((cell) => cell.replaceAll('"', '').trim());
}

/** The one that splits out the most headings that we know or, failing that, the most lines of one width. */
export function separatorOf(lines: readonly string[], declared: string | undefined): string {
  const sample = lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).slice(0, SAMPLE_LINES);
  const scored = [...(declared === undefined ? [] : [declared]), ...SEPARATORS].map((separator) => {
    const rows = sample.map((line) => roughCells(line, separator)).filter((cells) => cells.length > 1);
    const known = Math.max(0, ...rows.slice(0, MOST_TITLE_LINES).map((row) => row.filter(isIdentityHeading).length));
    const alike = Math.max(0, ...rows.map(({ length }) => rows.filter((row) => row.length === length).length));
    return {
      separator,
      score: known > 1 ? known * SAMPLE_LINES + alike : separator === ':' ? -1 : alike + known * 1.5,
    };
  });
  return scored.toSorted((a, b) => b.score - a.score)[0]?.separator ?? ',';
}

/** Excel, opening a file with the wrong separator, keeps each line in one cell and saves it quoted. */
export function unwrapped(lines: readonly string[]): readonly string[] {
  const inner = (line: string): string | undefined =>
    /^"((?:[^"]|"")*)"$/.exec(line.trim().slice(0, 50_000))?.[1]?.replaceAll('""', '"');
  const isHeadings = (line: string): boolean =>
    SEPARATORS.some((separator) => roughCells(inner(line) ?? '', separator).filter(isIdentityHeading).length > 1);
  return lines.slice(0, MOST_TITLE_LINES).some(isHeadings) ? lines.map((line) => inner(line) ?? line) : lines;
}

function remembering<T>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const result = results.get(text) ?? work(text);
    results.set(text, result);
    return result;
  };
}

/** The columns in which a row has a heading for a name, an id or an email. */
export function headingsIn({ cells, kinds }: Row): number[] {
  return [...cells.keys()].filter((at) => isWordy(kinds[at] ?? 'empty') && isIdentityHeading(cells[at] ?? ''));
}

/** Rows with no letter or digit are left out. */
export function rowsOf(lines: readonly string[], separator: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  // Most of a gradebook is the same few marks.
  const [tidied, kindIn] = [remembering(tidy), remembering(kindOf)];
  const keep = (raw: string[]): null => {
    if (raw.length > MOST_COLUMNS)
      throw new RosterFault('it has too many columns. Keep only the name, ID and email.', line);
    const cells = raw.map(tidied);
    const kinds = cells.map(kindIn);
    const filled = kinds.filter((kind) => kind !== 'empty').length;
    if (filled > 0 && cells.some((cell) => /[\p{L}\p{N}]/u.test(cell))) rows.push({ line, raw, cells, kinds, filled });
    line += raw.join('').split('\n').length;
    return null;
  };
  // Spaces around a quoted cell would hide its quotes from the parser.
  const edge = `[${separator.replace(/[\\\]^]/, '\\$&')}]`;
  const padding = new RegExp(`(?<=^|${edge})[ \\u00a0]+(?=")|(?<=")[ \\u00a0]+(?=${edge}|$)`, 'gm');
  const options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true, on_record: keep };
  try {
    parse(lines.join('\n').replace(padding, ''), { ...options, delimiter: separator });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new RosterFault('a quotation mark is opened and never closed. Close it or remove it.', line);
  }
  return rows;
}
