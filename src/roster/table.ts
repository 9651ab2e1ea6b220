import { CsvError, parse } from 'csv-parse/sync';
import { type Column, columnsOf, identifying, isCaption, keyOf, type Role, sourceOf } from './headings.js';
import { checkedId, contentOf, emailIn, firstLast, tidy, wordsOf } from './identity.js';
import { type ListedPerson, type Listing, noteOn, quoted, RosterFault, type RosterSource } from './roster.js';

export interface Header {
  /** From 0. */
  readonly index: number;
  readonly separator: string;
}

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

function rowsOf(lines: readonly string[], { index, separator }: Header): Row[] {
  const rows: Row[] = [];
  let line = index + 1;
  const keep = (cells: string[]): null => {
    rows.push({ line, cells });
    line += cells.join('').split('\n').length;
    return null;
  };
  // Spaces around a quoted cell would hide its quotes from the parser.
  const edge = `[${separator.replace(/[\\\]^]/, '\\$&')}]`;
  const padding = new RegExp(`(?<=^|${edge})[ \\u00a0]+(?=")|(?<=")[ \\u00a0]+(?=${edge}|$)`, 'gm');
  const text = lines.slice(index).join('\n').replace(padding, '');
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      on_record: keep,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new RosterFault('a quotation mark is opened and never closed. Close it or remove it.', line);
  }
  return rows;
}

/** "Name" can be the whole name, or the half that a "First name" or "Surname" column leaves over. */
function nameFrom(whole: string | null, first: string | null, last: string | null): string | null {
  const half = first ?? last;
  if (whole === null || (first !== null && last !== null)) return [first, last].filter(Boolean).join(' ') || null;
  const isWhole =
    half === null ||
    whole.includes(',') ||
    (wordsOf(whole).length > 1 && wordsOf(half).some((word) => wordsOf(whole).includes(word)));
  return isWhole ? firstLast(whole) || null : `${first ?? whole} ${last ?? whole}`;
}

function personIn({ line, cells }: Row, columns: readonly Column[], ranked: readonly Column[]): ListedPerson {
  const filled = ranked.flatMap((column) => {
    const text = contentOf(cells[column.index] ?? '', line);
    return text === null ? [] : [{ ...column, text }];
  });
  const all = (role: Role): string[] => filled.filter((each) => each.role === role).map(({ text }) => text);
  const best = (role: Role): string | null => all(role)[0] ?? null;
  const clash = filled.find((a) =>
    filled.some((b) => a.key === b.key && a.text.toLowerCase() !== b.text.toLowerCase()),
  );
  if (clash !== undefined)
    throw new RosterFault(`two columns are headed ${quoted(clash.heading)}, and they differ. Delete one.`, line);

  const address = best('email');
  if (address !== null && emailIn(address) === null) {
    throw new RosterFault(`${quoted(address)} is in the email column, but is not one email address.`, line);
  }
  const whole = best('name');
  const inName = whole === null ? null : emailIn(whole);
  const ids = [...all('id'), ...all('login')].map((id) => checkedId(id, line));
  return {
    line,
    name: nameFrom(
      whole === null || inName === null ? whole : tidy(whole.replace(/<[^<>]*>|\S+@\S+/, '')) || null,
      best('first'),
      best('last'),
    ),
    id: ids[0] ?? null,
    email: address === null ? inName : emailIn(address),
    handles: [...ids, ...all('name').slice(1)],
    cells: columns.map(({ index }) => (cells[index] ?? '').trim().replace(/^="(.*)"$/, '$1')),
  };
}

/** The rows that each system adds to its export, which are nobody in the class. */
function isStandIn(source: RosterSource, cell: (key: string) => string, name: string): boolean {
  if (source === 'slack') return /bot|deactivated/i.test(cell('status')) || /^uslackbot$/i.test(cell('userid'));
  if (source === 'blackboard') return /_previewuser$/i.test(cell('username'));
  if (/^points possible$/i.test(name)) return true;
  if (source !== 'canvas' || cell('sisuserid') !== '') return false;
  // In any language, the test student's login is a SHA-1 hash.
  return /^test student$/i.test(name) || /^[\da-f]{40}$/i.test(cell('sisloginid'));
}

function checkShape({ line, cells }: Row, width: number, columns: readonly Column[]): void {
  if (cells.slice(width).some((cell) => tidy(cell) !== '')) {
    const cause = `it has more cells than the ${width} headings. If a name holds a comma, put the name in quotation marks.`;
    throw new RosterFault(cause, line);
  }
  const spilt = columns
    .map(({ index }) => cells[index] ?? '')
    .find((cell) => cell.trim().includes('\n') && /[,;\t|].*[,;\t|]/s.test(cell));
  if (spilt !== undefined)
    throw new RosterFault(`a quotation mark joins ${quoted(spilt)} to the next line. Close it or remove it.`, line);
}

export function readTable(lines: readonly string[], header: Header): Listing {
  const [{ cells: headings } = { cells: [] }, ...rows] = rowsOf(lines, header);
  const source = sourceOf(headings);
  const columns = columnsOf(headings);
  const ranked = identifying(columns).toSorted((a, b) => a.rank - b.rank);
  const keys = headings.map(keyOf);
  const people: ListedPerson[] = [];
  const skipped: number[] = [];
  const blank: number[] = [];
  for (const row of rows) {
    const cell = (key: string): string => tidy(row.cells[keys.indexOf(key)] ?? '');
    const filled = row.cells.map(tidy).filter((text) => /[\p{L}\p{N}]/u.test(text));
    const [first] = filled;
    if (first === undefined || ranked.every(({ index }) => keyOf(row.cells[index] ?? '') === keys[index])) continue;
    const isFooter =
      (filled.length === 1 && /[\s:#]/.test(first) && isCaption(first)) ||
      /^(?:total|sum|average|mean|count)s?:?$|^#\s/i.test(first);
    if (isFooter && !filled.some((text) => text.includes('@'))) {
      skipped.push(row.line);
      continue;
    }
    checkShape(row, headings.length, columns);
    if (
      filled.length === 1 &&
      headings.length > 1 &&
      /[\t;|]|,.*[,@\d]/.test(row.cells.join('').trim().slice(0, 300))
    ) {
      throw new RosterFault(
        'it uses a different separator from the headings. Use the same one on every line.',
        row.line,
      );
    }
    const person = personIn(row, columns, ranked);
    // Canvas's posting policy and points come before the first student, in the account's language.
    const isPreamble =
      source === 'canvas' && people.length === 0 && cell('id') === '' && !/,/.test(first) && person.id === null;
    if (isPreamble) continue;
    if ((person.name ?? person.id ?? person.email) === null) blank.push(row.line);
    else if (isStandIn(source, cell, person.name ?? '')) skipped.push(row.line);
    else people.push(person);
  }
  const notes = [
    ...noteOn('Skipped as not a person in the class', skipped),
    ...noteOn('Skipped with no name, ID or email', blank),
  ];
  if (people.every(({ name }) => name === null) && headings.length > columns.length) {
    notes.push('I found no names. If a column holds them, head it "Name".');
  }
  return { source, columns: columns.map(({ heading }) => heading), people, notes };
}
