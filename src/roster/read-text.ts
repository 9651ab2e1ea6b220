/** Finds the people in a text: in the best of its tables, or in a plain list. */
import { columnsOf } from './columns.js';
import { findTables, type Table } from './find-tables.js';
import { hintOf, isIdentityHeading, keyOf } from './headings.js';
import { type Corrections, type LaidOut, NO_LAYOUT, RosterQuestion, withLayout } from './layout.js';
import { readList, UnclearLine } from './list.js';
import { attempt, choose } from './rivals.js';
import { MOST_PEOPLE, noteOn, RosterFault, TOO_MANY } from './roster.js';
import { type Row, rowsOf, separatorOf, unwrapped } from './rows.js';
import { readTable } from './table.js';

/** Room for a blank line after each person, or for a log in which each comes three times. */
const MOST_LINES = 3 * MOST_PEOPLE;
/** For titles, repeats and accounts that are skipped. */
const SPARE_LINES = 2000;
const MOST_TABLES = 20;
const MOST_TITLES = 3;

function linesOf(text: string): string[] {
  // A spreadsheet can save a million empty rows after the last person, and MS-DOS ended a file with U+001A.
  let end = text.length;
  while (end > 0 && ' \t\r\n,;\u001a'.includes(text.charAt(end - 1))) end -= 1;
  const lines = text
    .slice(0, end)
    .replaceAll('\ufeff', '')
    .split(/\r\r?\n|[\n\r\v\f\u0085\u2028\u2029]/, MOST_LINES + 1)
    // A code fence, and the link that Slack makes of an address.
    .map((line) => line.replace(/^```(?:[a-z]*$)?|```$/g, '').replace(/<mailto:([^|<>]*)\|[^<>]*>/g, '$1'));
  if (lines.length > MOST_LINES) throw new RosterFault(`The file has over ${MOST_LINES} lines. Keep only this class.`);
  if (lines.filter((line) => /[^\s,;]/.test(line)).length > MOST_PEOPLE + SPARE_LINES) throw new RosterFault(TOO_MANY);
  return lines;
}

/** Sorting a sheet can carry its headings down among the people, and those above would be lost as titles. */
function checkAbove(above: readonly Row[], { header, body }: Table): void {
  const shapeOf = ({ kinds }: Row): string => kinds.join().replace(/(?:,empty)+$/, '');
  const shapes = new Set(body.filter(({ filled }) => filled > 1).map(shapeOf));
  const people = above.filter((row) => shapes.has(shapeOf(row)) && !row.cells.some((cell) => cell.endsWith(':')));
  if (people.length > MOST_TITLES || people.some(({ kinds }) => kinds.includes('email')))
    throw new RosterFault('these headings come after some of the people. Move them to the top.', header?.line ?? 1);
}

function readTables(rows: readonly Row[], tables: readonly Table[], corrections: Corrections): LaidOut {
  if (tables.length > MOST_TABLES)
    throw new RosterFault(`It holds over ${MOST_TABLES} tables. Keep only the class list.`);
  const attempts = tables.map((table) => ({
    table,
    ...attempt(() => readTable(table, corrections), table.body.length),
  }));
  const { chosen, rival } = choose(attempts);
  const headers = attempts.flatMap(({ table, worth }) => (worth > 0 && table.header ? [table.header.line] : []));
  return withLayout({ headers }, () => {
    const { header, body } = chosen.table;
    if (rival !== undefined) {
      const lines = [header?.line ?? 0, rival.table.header?.line ?? 0].sort((a, b) => a - b).join(' and ');
      throw new RosterQuestion(
        `The tables headed on lines ${lines} hold different people. Which is the class?`,
        'header',
      );
    }
    const listing = chosen.result();
    const own = new Set(body);
    const outside = rows.filter(
      (row) => !own.has(row) && keyOf(row.cells.join()) !== keyOf(header?.cells.join() ?? ''),
    );
    const above = outside.filter(({ line }) => line < (header?.line ?? 0));
    if (corrections.header === undefined) checkAbove(above, chosen.table);
    const linesIn = (some: readonly Row[]): number[] => some.map(({ line }) => line);
    const notes = [
      ...noteOn('Skipped above the headings', linesIn(above)),
      ...noteOn('Skipped as another table', linesIn(outside.slice(above.length))),
    ];
    return { ...listing, notes: [...notes, ...listing.notes] };
  });
}

/** Rows of one width, perhaps under a title. In "Quill, Mara" the comma parts no cells. */
function bareTable(rows: readonly Row[], separator: string): Table | null {
  const start = rows.findIndex(({ filled }) => filled > 1);
  const body = rows.slice(Math.max(0, start));
  // The last line has lost any separators at its end.
  const width = body[0]?.cells.length ?? 0;
  const isRegular =
    body.filter(
      ({ cells }, at) => cells.length === width || (at === body.length - 1 && cells.length < width && cells.length > 1),
    ).length >=
    0.8 * body.length;
  const isProse = separator === ',' && width === 2 && body.some(({ raw }) => raw[1]?.startsWith(' '));
  return start >= 0 && start <= Math.min(MOST_TITLES, body.length - 1) && isRegular && !isProse
    ? { header: null, body }
    : null;
}

function readUnheaded(lines: readonly string[], rows: readonly Row[], separator: string, how: Corrections): LaidOut {
  const isHeading = ({ filled, cells }: Row): boolean => filled === 1 && cells.some(isIdentityHeading);
  const header = how.header === 0 ? undefined : rows.slice(0, MOST_TITLES + 1).findLast(isHeading);
  const below = rows.filter(({ line }) => line > (header?.line ?? 0));
  const table = bareTable(below, separator);
  const meaning = hintOf(header?.cells.join('') ?? '')?.meaning ?? 'name';
  if (header !== undefined && table === null && !['name', 'person', 'email'].includes(meaning))
    return readTables(rows, [{ header, body: below }], how);
  const asTable = (bare: Table): LaidOut => {
    const listing = readTable(bare, how);
    const titles = rows.slice(0, rows.length - bare.body.length).map(({ line }) => line);
    return { ...listing, notes: [...noteOn('Skipped as a title', titles), ...listing.notes] };
  };
  if (Object.values(how.columns ?? {}).some(Boolean)) return asTable(table ?? { header: null, body: below });
  const kinds =
    table === null
      ? []
      : columnsOf(table)
          .map(({ kind }) => kind)
          .filter((kind) => kind !== 'empty');
  // Several addresses to a line are a mailing list.
  const isMailing = kinds.filter((kind) => kind === 'email').length > 1;
  const isPlainly = (kinds.length > 2 || kinds.includes('date')) && !isMailing;
  const hasSpacedCommas = separator === ',' && table?.body.some(({ raw }) => raw[1]?.startsWith(' '));
  if (table !== null && table.body.length > 1 && isPlainly && !hasSpacedCommas) return asTable(table);
  try {
    const { notes, ...listing } = readList(lines, header?.line ?? 0, header !== undefined || how.header === 0);
    const titles = rows.flatMap(({ line }) => (line < (header?.line ?? 0) ? [line] : []));
    const layout = { ...NO_LAYOUT, header: header?.line ?? null };
    return { ...listing, notes: [...noteOn('Skipped above the headings', titles), ...notes], layout };
  } catch (error) {
    if (error instanceof UnclearLine && table !== null && !isMailing) return asTable(table);
    throw error;
  }
}

export function readText(text: string, corrections: Corrections): LaidOut {
  const given = linesOf(text);
  const declared = /^"?sep=([^\s\w"]|\t)/i.exec(given[0] ?? '')?.[1];
  if (/^"?sep=/i.test(given[0] ?? '')) given[0] = '';
  const lines = unwrapped(given);
  const separator = separatorOf(lines, declared);
  const rows = rowsOf(lines, separator);
  const { header: line } = corrections;
  const found = line === 0 ? [] : findTables(rows);
  if (!line) {
    const hasTable = found.some(({ body }) => body.length > 0) || found.length === rows.length;
    return hasTable && found.length > 0
      ? readTables(rows, found, corrections)
      : readUnheaded(lines, rows, separator, corrections);
  }
  const header = rows.find((row) => row.line === line);
  if (header === undefined) throw new RosterFault('there are no headings on it.', line);
  const table = found.find((each) => each.header === header) ?? { header, body: rows.filter((row) => row.line > line) };
  const headers = found.flatMap((each) => each.header?.line ?? []);
  if (header.filled > 1 || Object.values(corrections.columns ?? {}).some(Boolean))
    return withLayout({ headers }, () => readTables(rows, [table], corrections));
  return { ...readList(lines, line, true), layout: { ...NO_LAYOUT, header: line } };
}
