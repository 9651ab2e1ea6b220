/** Finds the rows of headings in a file, and so the tables that it holds. */
import { isFullName, isWordy, type Kind, usualKind } from './cells.js';
import { isIdentityHeading, keyOf } from './headings.js';
import { headingsIn, type Row } from './rows.js';

export interface Table {
  readonly header: Row | null;
  readonly body: readonly Row[];
}

const ROWS_BELOW = 8;
const ROWS_ABOVE = 3;
/** No heading has these shapes, so words above a run of them are a heading in any language. */
const TELLING: readonly Kind[] = ['email', 'code', 'date'];

function kindsAt(rows: readonly Row[], column: number): Kind[] {
  return rows.map(({ kinds }) => kinds[column] ?? 'empty');
}

/** "Student" is a heading on top, and a person's role if the rows below it say the same. */
function knownHeadings(row: Row, below: readonly Row[]): number {
  const known = headingsIn(row);
  const recurs = (column: number): boolean => below.some(({ cells }) => cells[column] === row.cells[column]);
  return known.length === 1 && known.some(recurs) ? 0 : known.length;
}

/** How much a row looks like headings. Zero if it does not. */
function headerScore(rows: readonly Row[], index: number, isFirst: boolean): number {
  const row = rows[index];
  if (row === undefined || row.filled < 2 || row.kinds.includes('email')) return 0;
  const below = rows.slice(index + 1, index + 1 + ROWS_BELOW);
  const known = knownHeadings(row, below);
  // In the middle of a table, a person with an odd cell must not pass for the start of another.
  const previous = rows[index - 1];
  const standsApart = previous === undefined || previous.line < row.line - 1 || previous.filled < row.filled;
  if (known < 2 && !isFirst && (!standsApart || row.kinds.includes('code') || row.kinds.includes('number'))) return 0;
  const before = rows.slice(Math.max(0, index - ROWS_ABOVE), index);
  const above = before.slice(before.findLastIndex(({ filled }) => filled === 1) + 1);
  const usual = row.kinds.map((_, column) => usualKind(kindsAt(below, column)));
  const startsRun = (kinds: readonly Kind[]): number =>
    usual.filter(
      (kind, column) =>
        kinds.includes(kind) && isWordy(row.kinds[column] ?? 'empty') && !kindsAt(above, column).includes(kind),
    ).length;
  const telling = startsRun(TELLING);
  const score = 2 * known + telling + row.filled / 1000;
  if (known > 1) return score;
  if (usual.some((kind, column) => TELLING.includes(kind) && row.kinds[column] === kind)) return 0;
  if (telling > 0) return score;
  if (known === 1) return isFirst || isIdentityHeading(row.cells[0] ?? '') ? score : 0;
  const overNames = row.cells.some(
    (cell, column) => cell !== '' && !isFullName(cell) && below.every(({ cells }) => isFullName(cells[column] ?? '')),
  );
  const overMarks = startsRun(['number']) > 0 && !row.kinds.includes('number');
  const isProse = row.raw[1]?.startsWith(' ') === true;
  return isFirst && !isProse && below.filter(({ filled }) => filled > 1).length > 1 && (overMarks || overNames)
    ? score
    : 0;
}

/**
 * Each table with headings, in order. Of two rows of headings in a row the better is taken, and tables under the same
 * headings, such as a class in sections, are one.
 */
export function findTables(rows: readonly Row[]): Table[] {
  const first = rows.findIndex(({ filled }) => filled > 1);
  const scores = rows.map((_, index) => headerScore(rows, index, index === first));
  const tables = new Map<string, { header: Row; body: Row[] }>();
  let current: { header: Row; body: Row[] } | undefined;
  for (const [index, row] of rows.entries()) {
    const [before = 0, score = 0, after = 0] = [scores[index - 1], scores[index], scores[index + 1]];
    if (score === 0 || score <= before || score < after) {
      current?.body.push(row);
      continue;
    }
    const key = row.cells.map(keyOf).join().replace(/,+$/, '');
    current = tables.get(key) ?? { header: row, body: [] };
    tables.set(key, current);
  }
  return [...tables.values()];
}
