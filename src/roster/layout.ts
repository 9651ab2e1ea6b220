/** Finds the headings and the separator, and hands the lines to the reader that suits them. */
import { columnsOf, identifying, keyOf } from './headings.js';
import { emailIn, tidy } from './identity.js';
import { readList } from './list.js';
import { type Listing, MOST_PEOPLE, noteOn, RosterFault, TOO_MANY } from './roster.js';
import { type Header, readTable } from './table.js';

/** Moodle also offers the colon. */
const SEPARATORS = ['\t', ',', ';', '|', ':'];
const MOST_TITLE_LINES = 30;
const MOST_COLUMNS = 2000;
const MOST_IDENTITY_COLUMNS = 30;
/** For titles, repeats and accounts that are skipped. */
const SPARE_LINES = 2000;
/** Room for a blank line after each person. */
const MOST_LINES = 3 * MOST_PEOPLE;

interface Candidate extends Header {
  readonly cells: readonly string[];
  readonly score: number;
}

function roughCells(line: string, separator: string): string[] {
  return line.split(separator, MOST_COLUMNS).map((cell) => tidy(cell.slice(0, 400).replaceAll('"', '')));
}

/** A lone word such as "Student" among unknown cells may be a person's role, or half of a name. */
function isDoubtful(
  { index, separator, cells }: Omit<Candidate, 'score'>,
  top: readonly (readonly [number, string])[],
): boolean {
  const [column, ...others] = columnsOf(cells);
  if (column === undefined || others.length > 0 || cells.filter(Boolean).length === 1) return false;
  if (separator === ':') return true;
  if (!/^(?:student|pupil|learner|participant|attendee|first|last|nom|mail)$/.test(column.key)) return false;
  const recurs = top.some(
    ([at, line]) => at !== index && keyOf(roughCells(line, separator)[column.index] ?? '') === column.key,
  );
  return recurs || (index !== top[0]?.[0] && column.index > 0);
}

/** The line with the most headings that we know. A title can hold one, so the first is not enough. */
function findHeader(lines: readonly string[], separators: readonly string[]): Candidate | undefined {
  const top = [...lines.entries()].filter(([, line]) => /\p{L}/u.test(line)).slice(0, MOST_TITLE_LINES);
  const candidates = top.flatMap(([index, line]) =>
    separators.flatMap((separator) => {
      const cells = roughCells(line, separator);
      const known = identifying(columnsOf(cells)).length;
      if (known === 0 || cells.some((cell) => cell.includes('@')) || isDoubtful({ index, separator, cells }, top))
        return [];
      return [{ index, separator, cells, score: known + (cells.filter(Boolean).length > 1 ? 0.5 : 0) }];
    }),
  );
  return candidates.toSorted((a, b) => b.score - a.score)[0];
}

/** Sorting a sheet can carry its headings down among the people, and those above would be lost as titles. */
function checkAbove(lines: readonly string[], { index, separator, cells }: Candidate): number[] {
  const above = [...lines.slice(0, index).entries()].filter(([, line]) => /[\p{L}\p{N}]/u.test(line));
  const columns = identifying(columnsOf(cells));
  const isPerson = (line: string): boolean => {
    const row = roughCells(line, separator);
    return columns.every(({ index, role }) =>
      role === 'email' ? emailIn(row[index] ?? '') !== null : Boolean(row[index]),
    );
  };
  const people = above.filter(([, line]) => isPerson(line));
  if (people.length > 0 && (people.length > 3 || columns.some(({ role }) => role === 'email'))) {
    throw new RosterFault('these headings come after some of the people. Move them to the top.', index + 1);
  }
  return above.map(([at]) => at + 1);
}

function readLines(lines: readonly string[], separators: readonly string[]): Listing {
  const header = findHeader(lines, separators);
  if (header === undefined) return readList(lines, 0, false);
  const headerLine = lines[header.index]?.trim() ?? '';
  const isSingle = header.cells.filter(Boolean).length === 1;
  // Excel, opening a file with the wrong separator, keeps each line in one cell and saves it quoted.
  if (!isSingle && /^"(?:[^"]|"")*"$/.test(headerLine.slice(0, 50_000))) {
    return readLines(
      lines.map((line) => line.trim().replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"'))),
      separators,
    );
  }
  const isList = isSingle && columnsOf(header.cells).every(({ role }) => role === 'name' || role === 'email');
  if (isList && lines.slice(0, header.index).filter((line) => /\p{L}/u.test(line)).length > 3)
    return readList(lines, 0, true);
  const tooWide = isList
    ? -1
    : lines.findIndex((line) => line.split(header.separator, MOST_COLUMNS + 1).length > MOST_COLUMNS);
  if (tooWide >= 0 || columnsOf(header.cells).length > MOST_IDENTITY_COLUMNS) {
    throw new RosterFault(
      'it has too many columns. Keep only the name, ID and email.',
      Math.max(tooWide, header.index) + 1,
    );
  }
  const titles = noteOn('Skipped above the headings', checkAbove(lines, header));
  const listing = isList ? readList(lines, header.index + 1, true) : readTable(lines, header);
  return { ...listing, notes: [...titles, ...listing.notes] };
}

/** A code fence, and the link that Slack makes of an address. */
function withoutChatMarkup(line: string): string {
  return line.replace(/^```(?:[a-z]*$)?|```$/g, '').replace(/<mailto:([^|<>]*)\|[^<>]*>/g, '$1');
}

export function readText(text: string): Listing {
  // A spreadsheet can save a million empty rows after the last person.
  let end = text.length;
  while (end > 0 && ' \t\n,;'.includes(text.charAt(end - 1))) end -= 1;
  const lines = text
    .slice(0, end)
    .split('\n', MOST_LINES + 1)
    .map(withoutChatMarkup);
  if (lines.length > MOST_LINES) throw new RosterFault(`The file has over ${MOST_LINES} lines. Keep only this class.`);
  if (lines.filter((line) => /[^\s,;]/.test(line)).length > MOST_PEOPLE + SPARE_LINES) throw new RosterFault(TOO_MANY);
  const declared = /^"?sep=(.)/i.exec(lines[0] ?? '');
  if (/^"?sep=/i.test(lines[0] ?? '')) lines[0] = '';
  const extra = declared?.[1] !== undefined && /[^\s\w"]/.test(declared[1]) ? [declared[1]] : [];
  return readLines(lines, [...new Set([...extra, ...SEPARATORS])]);
}
