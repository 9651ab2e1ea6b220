/** Reads the people out of one table. */
import { type Column, columnsOf } from './columns.js';
import type { Table } from './find-tables.js';
import { keyOf } from './headings.js';
import { checkedId, contentOf, emailIn, firstLast, plainNumber, tidy, withoutTags, wordsOf } from './identity.js';
import { type Corrections, type LaidOut, NO_LAYOUT, RosterQuestion, withLayout } from './layout.js';
import { notPeopleIn } from './not-people.js';
import { type Roles, roleOf, rolesOf } from './roles.js';
import { type ListedPerson, noteOn, quoted, RosterFault } from './roster.js';
import type { Row } from './rows.js';
import { isStandIn, sourceOf } from './systems.js';

const MOST_STORED_COLUMNS = 30;
const HEADINGS = { name: 'Name', first: 'First name', last: 'Last name', id: 'ID', email: 'Email' };

/** "Name" can be the whole name, or the half that a "First name" or "Surname" column leaves over. */
function nameFrom(whole: string, first: string, particle: string, last: string, isSplit: boolean): string {
  const half = first || last;
  const joined = (...parts: string[]): string => parts.filter(Boolean).join(' ');
  if (whole === '' || (first !== '' && last !== '')) return half && joined(first, particle, last);
  const isWhole =
    half === '' ||
    isSplit ||
    whole.includes(',') ||
    (wordsOf(whole).length > 1 && wordsOf(half).every((word) => wordsOf(whole).includes(word)));
  return isWhole ? firstLast(whole) : joined(first || whole, particle, last || whole);
}

/** Zoom's "Name (Original Name)" holds "Mara Q (Mara Quill)" for someone who renamed themselves. */
function wholeName(text: string, { heading, hint }: Column): string {
  const name = withoutTags(text.includes('@') ? tidy(text.replace(/<[^<>]*>|\S+@\S+/, '')) : text);
  // With more than two words, only capitals show where the surname ends.
  const halves = hint?.surnameFirst
    ? (/^([^\s,]+) ([^\s,]+)$/.exec(name) ?? /^([\p{Lu}' -]+) (\p{Lu}\p{Ll}[^,]*)$/u.exec(name))
    : null;
  if (halves !== null) return `${halves[2]} ${halves[1]}`;
  const isRenamed = /\(.*(?:origin|urspr|oorspr|元|原).*\)/i.test(heading);
  return (isRenamed ? /\(([^()]+)\)$/.exec(name)?.[1] : undefined) ?? name;
}

function personIn(row: Row, roles: Roles, stored: readonly Column[]): ListedPerson {
  const { line } = row;
  const at = (column: Column | undefined): string => (column && contentOf(row.cells[column.index] ?? '', line)) ?? '';
  const all = (columns: readonly Column[]): string[] => columns.map(at).filter(Boolean);
  const addresses = all([...roles.emails, ...roles.whole]).flatMap((text) => emailIn(text) ?? []);
  const [address = ''] = all(roles.emails.filter((column) => !roles.whole.includes(column)));
  if (addresses.length === 0 && /@| at /.test(address))
    throw new RosterFault(`${quoted(address)} is in the email column, but is not one email address.`, line);
  const wholes = roles.whole.map((column) => wholeName(at(column), column)).filter(Boolean);
  // Brightspace puts a # before each id, to keep its zeros.
  const ids = all(roles.ids).map((id) => checkedId(id.replace(/^#(?=.)/, ''), line));
  const isSplit = roles.first !== undefined && roles.last.length > 0;
  const name = nameFrom(wholes[0] ?? '', at(roles.first), at(roles.particle), all(roles.last).join(' '), isSplit);
  return {
    line,
    name: name || null,
    id: ids[0] ?? null,
    email: addresses[0] ?? null,
    handles: [...ids, ...wholes.slice(isSplit ? 0 : 1), ...all(roles.aliases), ...new Set(addresses.slice(1))],
    cells: stored.map((column) => {
      const written = (row.raw[column.index] ?? '').trim().replace(/^="(.*)"$/, '$1');
      return roles.ids.includes(column) ? plainNumber(written) : written;
    }),
  };
}

function checkShape({ line, raw, cells, filled }: Row, width: number, stored: readonly Column[]): void {
  if (cells.slice(width).some((cell) => cell !== '')) {
    const cause = `it has more cells than the ${width} headings. If a name holds a comma, put the name in quotation marks.`;
    throw new RosterFault(cause, line);
  }
  const spilt = stored
    .map(({ index }) => raw[index] ?? '')
    .find((cell) => cell.trim().includes('\n') && /[,;\t|].*[,;\t|]/s.test(cell));
  if (spilt !== undefined)
    throw new RosterFault(`a quotation mark joins ${quoted(spilt)} to the next line. Close it or remove it.`, line);
  if (filled === 1 && width > 1 && /[\t;|]|,.*[,@\d]/.test(raw.join('').trim().slice(0, 300)))
    throw new RosterFault('it uses a different separator from the headings. Use the same one on every line.', line);
}

function peopleIn({ header, body }: Table, columns: readonly Column[], roles: Roles): LaidOut {
  const source = sourceOf(header?.cells ?? []);
  const keys = columns.map(({ heading }) => keyOf(heading));
  const stored = columns.filter((column) => roleOf(roles, column) !== null);
  if (stored.length > MOST_STORED_COLUMNS)
    throw new RosterFault('it has too many columns. Keep only the name, ID and email.', header?.line ?? 1);
  if (stored.every((column) => roleOf(roles, column) === 'kept') && body.length > 0)
    throw new RosterQuestion('I found no column of names, IDs or emails.', 'name');
  const nobody = notPeopleIn(body, columns, roles);
  const people: ListedPerson[] = [];
  const [skipped, blank, noEmail]: [number[], number[], number[]] = [[], [], []];
  for (const row of body) {
    const cell = (key: string): string => row.cells[keys.indexOf(key)] ?? '';
    // Canvas's posting policy and points come before the first student, in the account's language.
    const isPreamble = source === 'canvas' && people.length === 0 && cell('id') + cell('sisuserid') === '';
    if (isPreamble && !cell('student').includes(',')) continue;
    if (!nobody.has(row)) checkShape(row, columns.length, stored);
    const person = nobody.has(row) ? null : personIn(row, roles, stored);
    if (person === null || isStandIn(source, keys, row.cells, person.name ?? '')) skipped.push(row.line);
    else if ((person.name ?? person.id ?? person.email) === null) blank.push(row.line);
    else people.push(person);
    const isUnread = ({ index }: Column): boolean => (row.kinds[index] ?? 'empty') !== 'empty';
    if (person?.email === null && roles.emails.some(isUnread)) noEmail.push(row.line);
  }
  const summaries = columns.map((column) => ({ ...summaryOf(column), role: roleOf(roles, column) }));
  const bare = people.filter(({ id, email }) => id === null && email === null).map(({ line }) => line);
  const isNameless = people.every(({ name }) => name === null) && columns.length > stored.length;
  return {
    source,
    columns: stored.map(({ heading, index }) => heading || headingFor(summaries[index]?.role ?? null)),
    people,
    isLog: roles.isLog,
    notes: [
      ...noteOn('Skipped as not a person in the class', skipped),
      ...noteOn('Skipped with no name, ID or email', blank),
      ...noteOn('The email column holds no address', noEmail),
      ...noteOn('Kept with only a name, so check that it is a person', bare.length < people.length / 2 ? bare : []),
      ...(isNameless ? ['I found no names.'] : []),
    ],
    layout: { ...NO_LAYOUT, header: header?.line ?? null, columns: summaries },
  };
}

function headingFor(role: string | null): string {
  return Object.entries(HEADINGS).find(([field]) => field === role)?.[1] ?? 'Other';
}

function summaryOf({ heading, filled }: Column): { heading: string; example: string; role: null } {
  return { heading: heading.slice(0, 100), example: (filled[0] ?? '').slice(0, 100), role: null };
}

export function readTable(table: Table, corrections: Corrections): LaidOut {
  const columns = columnsOf(table);
  try {
    return peopleIn(table, columns, rolesOf(columns, corrections.columns));
  } catch (error) {
    return withLayout({ header: table.header?.line ?? null, columns: columns.map(summaryOf) }, () => {
      throw error;
    });
  }
}
