import { decodeText } from '../base/text.js';
import { handleKey, wordsOf } from './identity.js';
import { readText } from './layout.js';
import {
  type ListedPerson,
  type Listing,
  MOST_PEOPLE,
  MOST_ROSTER_BYTES,
  noteOn,
  quoted,
  type Roster,
  RosterFault,
  TOO_LARGE,
  TOO_MANY,
} from './roster.js';
import { readWorkbook } from './workbook.js';

/** A fault's message can quote the file, so escape it like any typed text. Notes hold no names. */
export type RosterReading =
  | { readonly kind: 'roster'; readonly roster: Roster; readonly notes: readonly string[] }
  | { readonly kind: 'fault'; readonly message: string; readonly line: number | null };

const SAVE_AS = 'Save the list as CSV or .xlsx.';
const OTHER_DOCUMENTS = /\.(pdf|docx?|rtf|odt|ods|numbers|pages|pptx?|png|jpe?g|heic|json|html?)$/i;

function startsWith(bytes: Uint8Array, ...signature: number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

function nameKey({ name }: ListedPerson): string | null {
  return name?.toLowerCase() ?? null;
}

function agrees(a: string | null, b: string | null): boolean {
  return a === null || b === null || handleKey(a) === handleKey(b);
}

/** A row repeats another when they share an id or email and agree on the rest, or are the same bare name. */
function withoutRepeats(listed: readonly ListedPerson[]): Pick<Listing, 'people' | 'notes'> {
  const people: ListedPerson[] = [];
  const places = new Map<string, number>();
  const repeats: number[] = [];
  const namesakes: number[] = [];
  for (const person of listed) {
    const { id, email, line } = person;
    const isBare = id === null && email === null;
    const keys = isBare
      ? [`name ${nameKey(person)}`]
      : [id && `id ${handleKey(id)}`, email && `email ${email}`].filter((key) => key !== null);
    const place = keys.map((key) => places.get(key)).find((found) => found !== undefined) ?? -1;
    const earlier = people[place];
    const sameName =
      earlier !== undefined &&
      agrees(earlier.name && wordsOf(earlier.name).join(), person.name && wordsOf(person.name).join());
    if (earlier !== undefined && sameName && agrees(earlier.id, id) && agrees(earlier.email, email)) {
      const cells = earlier.cells.map((cell, index) => cell || (person.cells[index] ?? ''));
      const handles = [...new Set([...earlier.handles, ...person.handles])];
      people[place] = {
        ...earlier,
        name: earlier.name ?? person.name,
        id: earlier.id ?? id,
        email: earlier.email ?? email,
        cells,
        handles,
      };
      (isBare ? namesakes : repeats).push(line);
      for (const key of keys) places.set(key, place);
      continue;
    }
    // Canvas has two kinds of id, and one person's can equal another's of the other kind.
    const sharesId = id !== null && earlier?.id === id && earlier.handles[1] === person.handles[1];
    if (earlier !== undefined && (sharesId || (email !== null && earlier.email === email && agrees(earlier.id, id)))) {
      const shared = quoted((sharesId ? id : email) ?? '');
      throw new RosterFault(
        `${shared} is also on line ${earlier.line}, with other details. Correct or delete one.`,
        line,
      );
    }
    for (const key of keys) places.set(key, people.length);
    people.push(person);
  }
  const namesakeNote = noteOn('Skipped as a repeated name (add emails if these are different people)', namesakes);
  return { people, notes: [...noteOn('Skipped as a repeat', repeats), ...namesakeNote] };
}

/** A sheet with headings beats one without, such as a page of notes. */
async function readSheets(bytes: Uint8Array): Promise<Listing> {
  const sheets = (await readWorkbook(bytes)).filter(({ text }) => text.trim() !== '');
  if (sheets.length <= 1) return readText(sheets[0]?.text ?? '');
  const results = sheets.map(({ name, text }) => {
    try {
      return { name, listing: readText(text), fault: null };
    } catch (error) {
      if (!(error instanceof RosterFault)) throw error;
      return { name, listing: null, fault: error };
    }
  });
  const lists = results.flatMap(({ name, listing }) => (listing?.people.length ? [{ name, listing }] : []));
  const sure = lists.filter(
    ({ listing }) => listing.source !== 'list' || listing.people.some(({ email }) => email !== null),
  );
  const [chosen, rival] = sure.length > 0 ? sure : lists;
  const broken = results.find(({ fault }) => fault !== null);
  if (sure.length === 0 && broken?.fault)
    throw new RosterFault(`Sheet ${quoted(broken.name)}. ${broken.fault.message}`);
  if (chosen === undefined) return readText('');
  if (rival !== undefined) {
    throw new RosterFault(
      `Sheets ${quoted(chosen.name)} and ${quoted(rival.name)} could each be the list. Keep only one.`,
    );
  }
  const place = results.findIndex(({ name }) => name === chosen.name) + 1;
  return {
    ...chosen.listing,
    notes: [`Read only sheet ${place} of the ${sheets.length} that hold text.`, ...chosen.listing.notes],
  };
}

/** Goes by the bytes, since Blackboard's `.xls` is text and people rename files. */
async function listingIn(bytes: Uint8Array, fileName: string): Promise<Listing> {
  if (bytes.length > MOST_ROSTER_BYTES) throw new RosterFault(TOO_LARGE);
  const extension = OTHER_DOCUMENTS.exec(fileName)?.[1]?.toLowerCase();
  if (extension !== undefined) throw new RosterFault(`I cannot read .${extension} files. ${SAVE_AS}`);
  if (startsWith(bytes, 0x50, 0x4b, 3, 4)) return readSheets(bytes);
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) {
    throw new RosterFault(
      'This is an old Excel file, or one with a password. Save it as CSV, or as .xlsx with no password.',
    );
  }
  if (startsWith(bytes, 0x25, 0x50, 0x44, 0x46)) throw new RosterFault(`This is a PDF. ${SAVE_AS}`);
  const decoded = decodeText(bytes);
  if (decoded === null) throw new RosterFault(`This is not a text file or a spreadsheet. ${SAVE_AS}`);
  const text = decoded.text.replace(/\r\r?\n|[\r\v\f\u0085\u2028\u2029]/g, '\n').replaceAll('\ufeff', '');
  const notes = decoded.encoding.startsWith('UTF')
    ? []
    : [`Read as ${decoded.encoding}. If accents look wrong, save it as "CSV UTF-8".`];
  if (/^(?:<(?:!doctype|html|table|\?xml)|\{|\[\s*[{"])/i.test(text.trimStart())) {
    throw new RosterFault(`This is a web page, XML, JSON or rich text. ${SAVE_AS}`);
  }
  const listing = readText(text);
  return { ...listing, notes: [...notes, ...listing.notes] };
}

export async function readRoster(bytes: Uint8Array, fileName = ''): Promise<RosterReading> {
  try {
    const { source, columns, ...listing } = await listingIn(bytes, fileName);
    const { people, notes } = withoutRepeats(listing.people);
    if (people.length === 0)
      throw new RosterFault('I found nobody in this list. Give a name or an email on each line.');
    if (people.length > MOST_PEOPLE) throw new RosterFault(TOO_MANY);
    const roster = { source, columns, people: people.map(({ line: _line, ...person }) => person) };
    return { kind: 'roster', roster, notes: [...listing.notes, ...notes] };
  } catch (error) {
    if (!(error instanceof RosterFault)) throw error;
    return { kind: 'fault', message: error.message, line: error.line };
  }
}
