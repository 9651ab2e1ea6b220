/** Lists with no columns to go by: typed, pasted from an email's To line, or copied out of a spreadsheet. */
import { isFullName } from './cells.js';
import { isCaption, isIdentityHeading } from './headings.js';
import { checkedId, contentOf, EMAIL, firstLast, isSuffix, tidy, withoutTags } from './identity.js';
import { type ListedPerson, type Listing, MOST_PEOPLE, noteOn, quoted, RosterFault, TOO_MANY } from './roster.js';

const BULLET = /^(?:[•·▪◦‣●]\s*|[-*–]\s+|\d{1,4}[.)]\s+(?=\D))/;
const EMAILS = new RegExp(`[<(\\[]?(?:mailto:)?(?<![\\p{L}\\p{N}._%+-])(${EMAIL})[>)\\]]?`, 'giu');
/** A comma with a space after it is inside "Last, First". One without is between cells. */
const CELL = /\s*"(?:[^"]|"")*"|(?:, |[^\t;|,])+/g;
const ADD_HEADINGS = 'Add a first line of headings, such as "First name,Last name,ID,Email".';
const FIELDS = ['name', 'id', 'email'] as const;
const HEADINGS = { name: 'Name', id: 'ID', email: 'Email' } as const;

/** A mail program writes the address again where it knows no name: `"ann@example.edu" <ann@example.edu>`. */
const ADDRESS_TWICE = new RegExp(
  `["']{0,2}(?<![\\p{L}\\p{N}._%+-])(${EMAIL})["']{0,2} ?[<(](?:mailto:)?\\1[>)]`,
  'giu',
);

/** A line with several parts, which may make sense as a row of a table. */
export class UnclearLine extends RosterFault {}

interface Entry {
  readonly line: number;
  readonly text: string;
  readonly email: string | null;
}

function cellsIn(text: string): string[] {
  const cells = (text.match(CELL) ?? []).map((cell) =>
    tidy(cell)
      .replace(/^["“'](.*)["”']$|^\(([^()]*)\)$/, '$1$2')
      .replaceAll('""', '"'),
  );
  return cells
    .map((cell) => cell.replace(/^[\s,:–—-]+|(?<![\s,:–—-])[\s,:–—-]+$/g, ''))
    .filter((cell) => /[\p{L}\p{N}]/u.test(cell));
}

function isPhrase(text: string): boolean {
  return text.includes(' ');
}

/** Each email ends an entry, and the text before it is that person's name. */
function splitAtEmails(text: string, line: number): Entry[] {
  const parts = text.split(EMAILS);
  const emails = parts.filter((_, index) => index % 2 === 1).map((email) => email.toLowerCase());
  const between = parts.filter((_, index) => index % 2 === 0);
  if (emails.length > MOST_PEOPLE) throw new RosterFault(TOO_MANY);
  const long = between.find((part) => part.length > 5000);
  if (long !== undefined) throw new RosterFault(`${quoted(long)} is too long. Put one person on each line.`, line);
  if (emails.length <= 1) return [{ line, text: between.join('\t'), email: emails[0] ?? null }];
  const names = between.map((part) => part.replace(/^[\s,;]*(?:and |& )/, ''));
  const named = names.map((name) => cellsIn(name).length > 0);
  const isAddressList = (text.match(/</g) ?? []).length >= named.filter(Boolean).length;
  if (named.at(-1) || !(isAddressList || named.slice(0, -1).every(Boolean))) {
    throw new RosterFault(
      'I cannot tell whose each email address is. Put one person on each line, with one address.',
      line,
    );
  }
  return emails.map((email, index) => ({ line, text: (names[index] ?? '').replace(/^[\s,;]+/, ''), email }));
}

/** A lone line can hold a whole class. An even number of single words could also be pairs of "Last, First". */
function splitNames(entry: Entry): Entry[] {
  const cells = cellsIn(entry.text);
  const parts = cells.length > 1 && /[;\t|"]/.test(entry.text) ? cells : cells.flatMap((cell) => cell.split(', '));
  const isMany = parts.every(isPhrase)
    ? parts.length > 2 || cells.length > 1
    : parts.length > 2 && parts.length % 2 === 1;
  if (entry.email !== null || !isMany || parts.some(isSuffix) || parts.some((part) => /^\S*\d\S*$/.test(part)))
    return [entry];
  return parts.map((text) => ({ ...entry, text: text.replace(/^(?:and|&) /, '') }));
}

function personIn({ line, text, email }: Entry): Omit<ListedPerson, 'cells'> & { readonly written: string } {
  if (text.split('"').length % 2 === 0)
    throw new RosterFault('a quotation mark is opened and not closed on this line.', line);
  const stray = /\S*@\S*/.exec(text)?.[0];
  if (stray !== undefined) throw new RosterFault(`${quoted(stray)} is not a whole email address.`, line);
  // A company's directory adds a site or a department: "Quill, Mara - Dayton, OH", "Mara Quill (Finance)".
  const named =
    email === null ? withoutTags(text) : text.replace(/(?<=\p{L}\.?) (?:[-–|] |[([])[^\d"\t]+(?="?\s*$)/u, '');
  const withIdApart = named.replace(
    /\((\w*\d{4}\w*)\)|(?<=^|\s)([A-Za-z]{0,3}\d{5,})(?=[\s,]|$)|(?<=, )(\d+)(?=,|\s*$)/g,
    '\t$1$2$3\t',
  );
  const cells = cellsIn(withIdApart).flatMap((cell) => contentOf(cell, line) ?? []);
  const ids = cells.filter((cell) => /^\S*\d\S*$/.test(cell));
  const names = cells.filter((cell) => !ids.includes(cell));
  const [id = null] = ids;
  const [written = ''] = names;
  const pieces = written.split(',').filter((piece) => !isSuffix(tidy(piece)));
  // A short number beside a name is as likely a mark or a row number as an id.
  const isUnclearId = id !== null && (names.length > 0 || email !== null) && /^(?:\d{1,3}|\d+[.,]\d+)%?$/.test(id);
  if (ids.length > 1 || names.length > 1 || pieces.length > 2 || isUnclearId) {
    throw new UnclearLine(`I cannot tell what each part of ${quoted(cells.join(', '))} is. ${ADD_HEADINGS}`, line);
  }
  if (written.split(' ').length > 10 || /[{}<>]/.test(written))
    throw new RosterFault(`${quoted(written)} is not a name.`, line);
  return { line, written, name: firstLast(written) || null, id: id && checkedId(id, line), email, handles: ids };
}

/** "Ann Lee, Bo Chan" is one person or two. Only a plain "Last, First" elsewhere, or an email or id, settles it. */
function checkCommas(people: readonly ReturnType<typeof personIn>[]): void {
  const turned = people.filter(
    ({ written }) => written.split(',').filter((piece) => !isSuffix(tidy(piece))).length === 2,
  );
  if (turned.some(({ written }) => !isPhrase(written.split(',')[0] ?? ''))) return;
  const bare = turned.filter(({ email, id }) => email === null && id === null);
  const unclear = bare.find(({ written }) => bare.length > 2 || written.split(', ').every(isPhrase));
  if (unclear === undefined) return;
  const fix = 'Put one person on each line. If it is "Last, First", add "Name" as the first line.';
  throw new RosterFault(`${quoted(unclear.written)} could be one name or two things. ${fix}`, unclear.line);
}

function isHeading(text: string): boolean {
  if (text.length > 200) return false;
  const cells = cellsIn(text.replace(/ {2,}/g, '\t'));
  return cells.length > 0 && cells.every(isIdentityHeading);
}

/** A course code on top, such as "ECON 101", unless the names themselves are numbered. */
function courseCodesIn(entries: readonly Entry[]): Entry[] {
  const numbered = entries.filter(({ text }) => /\d/.test(text));
  if (numbered.length > Math.min(3, entries.length / 2)) return [];
  return entries
    .slice(0, 3)
    .filter(({ text, email }) => email === null && /\b[A-Za-z]{2,}[ -]?\d{3,4}[A-Z]?\b/.test(text));
}

/** Bare text above a list in which everyone has an email. A separator after it shows a person with a blank cell. */
function leadInOf(entries: readonly Entry[], lines: readonly string[]): Entry[] {
  const start = entries.findIndex(({ email }) => email !== null);
  const [above, below] = [entries.slice(0, start), entries.slice(start)];
  const last = above.at(-1);
  if (start > 2 || last === undefined || below.length < 2 || below.some(({ email }) => email === null)) return [];
  const standsApart = (below[0]?.line ?? 0) > last.line + 1;
  const lacksCells = below.every(({ text }) => cellsIn(text).length > 0) && !/[,;\t]/.test(lines[last.line - 1] ?? '');
  return standsApart || lacksCells ? above : [];
}

/** In any language, one word above nothing but full names, emails or ids is their heading. */
function headingOf([top, ...rest]: readonly Entry[]): Entry[] {
  const word = tidy(top?.text ?? '');
  if (top?.email !== null || rest.length < 2 || /\d/.test(word)) return [];
  const areKeys = rest.every(({ text, email }) => (email === null ? /^\S*\d{4}\S*$/ : /^\s*$/).test(text));
  const isSpaced = ({ text }: Entry): boolean => isPhrase(tidy(text)) && isFullName(cellsIn(text)[0] ?? '');
  // So is a line that stands apart above nothing but "Last, First".
  const standsApart = (rest[0]?.line ?? 0) > top.line + 1 && (rest[1]?.line ?? 0) === (rest[0]?.line ?? 0) + 1;
  if (standsApart && !word.includes(',') && rest.every(({ text }) => text.includes(', '))) return [top];
  return (areKeys && !isFullName(word)) || (/^[^\s,;]+$/.test(word) && rest.every(isSpaced)) ? [top] : [];
}

function isTitle({ text, email }: Entry): boolean {
  // An id in a cell of its own can look like a year.
  return email === null && isCaption(tidy(text)) && !cellsIn(text).some((cell) => /^\d+$/.test(cell));
}

function entriesIn(text: string, line: number): Entry[] {
  const plain = text
    .replace(/[^\S\t]/g, ' ')
    .trim()
    .replace(BULLET, '')
    .replace(/^(?:to|cc|bcc|an|à|para|aan|(?:required|optional)(?: attendees)?) ?: /i, '')
    .replace(ADDRESS_TWICE, '<$1>');
  const entries = /[\p{L}\p{N}]/u.test(plain) ? splitAtEmails(plain, line) : [];
  return entries.filter((entry) => entry.email !== null || !isHeading(entry.text));
}

/** `from` is the first line to read, from 0. With a heading above it, each line is known to be one person. */
export function readList(lines: readonly string[], from: number, headed: boolean): Listing {
  const entries = lines.slice(from).flatMap((text, index) => entriesIn(text, from + index + 1));
  if (entries.length > 2 * MOST_PEOPLE) throw new RosterFault(TOO_MANY);
  const titles = new Set([
    ...(headed
      ? []
      : [
          ...courseCodesIn(entries),
          ...leadInOf(entries, lines),
          ...headingOf(entries.filter((each) => !isTitle(each))),
        ]),
    ...entries.filter(isTitle),
  ]);
  const rest = entries.filter((entry) => !titles.has(entry));
  const found = (rest.length === 1 && !headed ? rest.flatMap(splitNames) : rest).map(personIn);
  if (!headed) checkCommas(found);

  const people = found.filter(({ name, id, email }) => (name ?? id ?? email) !== null);
  const fields = FIELDS.filter((field) => people.some((person) => person[field] !== null));
  const [top, ...others] = people;
  const mayBeTitle = !headed && top?.email === null && top.id === null && (others[0]?.line ?? 0) > top.line + 1;
  return {
    source: 'list',
    columns: fields.map((field) => HEADINGS[field]),
    people: people.map(({ written, ...person }) => ({
      ...person,
      cells: fields.map((field) => (field === 'name' ? written : (person[field] ?? ''))),
    })),
    notes: [
      ...noteOn(
        'Skipped as a title',
        entries.filter((entry) => titles.has(entry)).map(({ line }) => line),
      ),
      ...(mayBeTitle ? [`Line ${top.line} was read as a person. If it is a title, delete it.`] : []),
    ],
  };
}
