/** Gives each column its role. The host's word comes first, then the cells, with headings as hints. */
import {
  type Column,
  distinctIn,
  echoIn,
  fullNameShare,
  labelOf,
  means,
  ranked,
  shareOf,
  varietyOf,
} from './columns.js';
import { keyOf } from './headings.js';
import { plainNumber } from './identity.js';
import { type Corrections, FIELDS, type Field, type Role, RosterQuestion } from './layout.js';
import { type NameColumns, NO_NAMES, nameColumns } from './name-columns.js';
import { quoted, RosterFault } from './roster.js';

export interface Roles extends NameColumns {
  /** Best first. A row's email or id is the first that it has. */
  readonly emails: readonly Column[];
  readonly ids: readonly Column[];
  readonly aliases: readonly Column[];
  readonly kept: readonly Column[];
  /** It has a row for each answer or each visit, so one person may come twice, under another name. */
  readonly isLog: boolean;
}

function columnCalled(columns: readonly Column[], called: string): Column[] {
  const headed = columns.find(
    ({ heading }) => heading === called || (keyOf(called) && keyOf(heading) === keyOf(called)),
  );
  const column = /^\d+$/.test(called) ? columns[Number(called) - 1] : headed;
  if (column !== undefined) return [column];
  if (called.toLowerCase() === 'none') return [];
  throw new RosterFault(
    `There is no column ${quoted(called)}. Give a heading, or a number from 1 to ${columns.length}.`,
  );
}

function differ(a: Column, b: Column): boolean {
  return a.cells.some(
    (cell, at) => cell !== '' && b.cells[at] !== '' && cell.toLowerCase() !== b.cells[at]?.toLowerCase(),
  );
}

/** Two columns with the same heading, or with none that we know, are equally likely. */
function checkRivals([a, b]: readonly Column[], about: 'id' | 'email' | 'name'): void {
  if (a === undefined || b === undefined || !differ(a, b)) return;
  if (keyOf(a.heading) === keyOf(b.heading) || (a.hint === null && b.hint === null))
    throw new RosterQuestion(
      `Either ${labelOf(a)} or ${labelOf(b)} could be the ${about === 'id' ? 'ID' : about}.`,
      about,
    );
}

function emailColumns(free: readonly Column[], all: readonly Column[]): Column[] {
  const headed = ranked(free.filter((column) => means(column, 'email')));
  const filled = headed.filter((column) => column.kinds.includes('email'));
  if (filled.length > 0) {
    const best = filled.toSorted((a, b) => Number(b.kind === 'email') - Number(a.kind === 'email'));
    checkRivals(best, 'email');
    return best;
  }
  const found = free.filter(
    (column) => shareOf(column, 'email') >= 0.5 && !means(column, 'other') && varietyOf(column, all) >= 0.5,
  );
  const echoed = found.filter((column) => all.some((name) => name.kind === 'name' && echoIn(name, column) > 0.5));
  const best = echoed.length > 0 ? echoed : found;
  checkRivals(best, 'email');
  // An anonymous form writes the same word on every row.
  const isMeant = (column: Column): boolean =>
    column.hint?.exact === true && !(column.filled.length > 1 && distinctIn(column) === 1);
  return best.length > 0 ? best.slice(0, 1) : headed.filter(isMeant).slice(0, 1);
}

/** 1, 2, 3 and so on, perhaps with gaps. */
function isCounter(column: Column): boolean {
  const filled = column.filled.map(plainNumber);
  return filled.every((cell) => /^[1-9]\d{0,4}$/.test(cell)) && filled.some((cell) => cell.length < 4);
}

/** A long jumble that a system made up for its own use, which no student could give. */
function isToken({ filled }: Column): boolean {
  return (
    filled.length > 0 && filled.every((cell) => cell.length > 14 && /[a-z]\d+[a-z]/i.test(cell) && !cell.includes('@'))
  );
}

/** Student numbers, then other ids, then logins. */
function idColumns(unused: readonly Column[], all: readonly Column[], isLog: boolean): Column[] {
  const free = unused.filter((column) => !isToken(column) || (column.hint?.exact && !means(column, 'number')));
  const isCode = (column: Column): boolean =>
    shareOf(column, 'code') > 0.7 &&
    !isCounter(column) &&
    distinctIn(column) >= 0.8 * Math.min(column.filled.length, people);
  const people = Math.max(1, ...all.filter(({ kind }) => kind === 'name' || kind === 'email').map(distinctIn));
  const fits = (column: Column): boolean =>
    column.hint?.exact
      ? fullNameShare(column) <= 0.6 && (means(column, 'studentId') || !['date', 'text'].includes(column.kind))
      : shareOf(column, 'code', 'login') > 0.7 && varietyOf(column, all) > 0.5;
  const headed = (meaning: 'studentId' | 'id' | 'login'): Column[] =>
    ranked(free.filter((column) => means(column, meaning) && fits(column)));
  const numbers = [...headed('studentId'), ...headed('id').filter((column) => !(isLog && isCounter(column)))].toSorted(
    (a, b) => Number(b.hint?.exact) - Number(a.hint?.exact),
  );
  const hasNumbers = numbers.some((column) => shareOf(column, 'code', 'number') > 0.5 && !isCounter(column));
  const isLong = ({ filled, cells }: Column): boolean =>
    filled.length > cells.length / 2 && filled.every((cell) => cell.length > 4);
  const numbered = free.filter((column) => means(column, 'number') && isCode(column));
  const unheaded = free.filter((column) => column.hint === null && isCode(column) && isLong(column));
  const found = hasNumbers ? [] : numbered.length > 0 ? numbered : unheaded;
  checkRivals(found, 'id');
  checkRivals(numbers, 'id');
  const isAddress = (column: Column): number => Number(column.kind === 'email');
  return [...found.slice(0, 1), ...numbers, ...headed('login')].toSorted((a, b) => isAddress(a) - isAddress(b));
}

export function rolesOf(all: readonly Column[], corrections: Corrections['columns'] = {}): Roles {
  const given: Partial<Record<Field, Column[]>> = {};
  for (const field of FIELDS) {
    const called = corrections[field];
    if (called !== undefined) given[field] = columnCalled(all, called.trim());
  }
  const without = (...taken: readonly (Column | undefined)[]): Column[] =>
    all.filter((column) => !taken.includes(column) && !Object.values(given).flat().includes(column));
  const isLog = all.some((column) => column.kind === 'date' && column.filled.length === column.cells.length);
  const emails = given.email ?? emailColumns(without(), all);
  const halves = { first: given.first?.[0], ...(given.last && { last: given.last }) };
  const names =
    given.name === undefined
      ? nameColumns(without(...emails.filter((column) => !means(column, 'name'))), all, halves)
      : { ...NO_NAMES, ...halves, whole: given.name };
  if (given.name === undefined) checkRivals(names.whole, 'name');
  const nameParts = [...names.whole, names.first, names.particle, ...names.last];
  const ids = given.id ?? idColumns(without(...emails, ...nameParts), all, isLog);
  const rest = without(...emails, ...nameParts, ...ids).filter(({ hint }) => hint?.exact);
  // A column that the host has overruled may still be one that the gradebook's importer needs.
  const aliases = rest.filter(
    (column) => means(column, 'account', 'login', 'studentId', 'nickname') || (means(column, 'id') && !isLog),
  );
  const kept = rest.filter((column) => means(column, 'kept', 'first', 'last', 'name', 'person', 'email'));
  return { ...names, emails, ids, aliases, kept, isLog };
}

/** What the host is told of a column. Only the best of several is called the name, the id or the email. */
export function roleOf(roles: Roles, column: Column): Role | null {
  const { whole, first, particle, last, emails, ids, aliases, kept } = roles;
  const isSplit = first !== undefined && last.length > 0;
  if (column === emails[0]) return 'email';
  if (column === first) return 'first';
  if (last.includes(column)) return 'last';
  if (column === particle) return 'particle';
  if (column === whole[0] && !isSplit) return 'name';
  if (column === ids[0]) return 'id';
  if ([...whole, ...emails, ...ids, ...aliases].includes(column)) return 'alias';
  return kept.includes(column) ? 'kept' : null;
}
