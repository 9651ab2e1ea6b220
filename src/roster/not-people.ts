/** The rows of a table that are not people: captions, totals, and more headings. */
import { isFullName } from './cells.js';
import type { Column } from './columns.js';
import { isCaption, isSummaryWord } from './headings.js';
import { type Roles, roleOf } from './roles.js';
import { headingsIn, type Row } from './rows.js';

export function notPeopleIn(body: readonly Row[], columns: readonly Column[], roles: Roles): Set<Row> {
  const textAt = (row: Row, column: Column | undefined): string =>
    column === undefined || row.kinds[column.index] === 'empty' ? '' : (row.cells[column.index] ?? '');
  const nameOf = (row: Row): string =>
    [roles.first, ...roles.last, roles.whole[0]]
      .map((column) => textAt(row, column))
      .join(' ')
      .trim();
  const hasKey = (row: Row): boolean =>
    row.kinds.includes('email') || roles.ids.some((column) => /\d|^\S+$/.test(textAt(row, column)));
  const others = columns.filter((column) => roleOf(roles, column) === null);
  const telling = columns.filter(({ kind }) => kind === 'email' || kind === 'code' || kind === 'date');
  const misfits = (row: Row): number =>
    telling.filter((column) => textAt(row, column) !== '' && row.kinds[column.index] !== column.kind).length;
  const keyed = body.filter((row) => hasKey(row) && misfits(row) < 2 && row.filled > 1);
  const [top = 0, bottom = Number.POSITIVE_INFINITY] = [keyed[0]?.line, keyed.at(-1)?.line];
  const namesAreFull = keyed.filter((row) => isFullName(nameOf(row))).length > keyed.length / 2;
  const isWide = body.filter(({ filled }) => filled > 1).length > body.length / 2;

  function isNobody(row: Row): boolean {
    if (row.kinds.includes('email')) return false;
    const at = row.kinds.findIndex((kind) => kind !== 'empty');
    const first = row.cells[at] ?? '';
    if (headingsIn(row).length > 1 || /^#\s|:$/.test(first)) return true;
    if (row.filled === 1) {
      if (/[\s:#]/.test(first) && isCaption(first)) return true;
      const isHalf = roles.last.length > 0 && (columns[at] === roles.first || columns[at] === roles.last[0]);
      if (isHalf && keyed.length > body.length / 2) return true;
      // Such as "3. Activities" above the next table. A person could be there with only a name or an id.
      if (isWide && row.kinds[at] === 'text' && /^\d+\. |\s\d+$/.test(first)) return true;
      if (isWide && columns[at]?.kind === 'code' && !/\d/.test(first) && !first.includes(' ')) return true;
    }
    const isOutside = row.line < top || row.line > bottom;
    if (isOutside && misfits(row) > 1 && misfits(row) > telling.length / 2) return true;
    if (isSummaryWord(first) && !isFullName(nameOf(row).replace(first, 'X'))) {
      // Max and Min are names too.
      if (!/^m(?:ax|in)$/i.test(first) || (namesAreFull && !hasKey(row))) return true;
    }
    if (hasKey(row) || !isOutside || !namesAreFull || isFullName(nameOf(row))) return false;
    // In any language: half a name and no id, above or below everyone else, with something only where the marks go.
    const filled = others.filter((column) => textAt(row, column) !== '');
    const always = others.filter(({ kind, cells }) => (kind === 'date' || kind === 'name') && !cells.includes(''));
    return filled.length > 0 && !always.some(({ index, kind }) => row.kinds[index] === kind);
  }
  return new Set(body.filter(isNobody));
}
