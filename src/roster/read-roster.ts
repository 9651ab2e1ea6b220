/** Reads a class list from the bytes of a file. */
import { decodeText, isEncoding } from '../base/text.js';
import {
  type Corrections,
  type Doubt,
  type LaidOut,
  type Layout,
  NO_LAYOUT,
  RosterQuestion,
  withLayout,
} from './layout.js';
import { readText } from './read-text.js';
import { withoutRepeats } from './repeats.js';
import { attempt, choose } from './rivals.js';
import { MOST_PEOPLE, MOST_ROSTER_BYTES, quoted, type Roster, RosterFault, TOO_LARGE, TOO_MANY } from './roster.js';
import { readWorkbook } from './workbook.js';

export interface RosterFile {
  readonly bytes: Uint8Array;
  readonly name: string;
  readonly corrections?: Corrections;
}

/** A message, a note or a layout can quote the file, so escape it like any typed text. */
export type RosterReading =
  | { readonly kind: 'roster'; readonly roster: Roster; readonly layout: Layout; readonly notes: readonly string[] }
  | { readonly kind: 'question'; readonly message: string; readonly about: Doubt; readonly layout: Layout }
  | { readonly kind: 'fault'; readonly message: string; readonly line: number | null };

const SAVE_AS = 'Save the list as CSV or .xlsx.';
const OTHER_DOCUMENTS = /\.(pdf|docx?|rtf|odt|ods|numbers|pages|pptx?|png|jpe?g|heic|json|html?|vcf)$/i;

function startsWith(bytes: Uint8Array, ...signature: number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

async function readSheets(bytes: Uint8Array, corrections: Corrections): Promise<LaidOut> {
  const all = await readWorkbook(bytes);
  const written = all.filter(({ text }) => text.trim() !== '');
  const sheets = written.map(({ name }) => name);
  const { sheet: called } = corrections;
  const named = all.find(({ name }) => name === called) ?? all[Number(called) - 1];
  if (called !== undefined && named === undefined) throw new RosterFault(`There is no sheet ${quoted(called)}.`);
  if (written.length === 0) return readText('', corrections);
  const attempts = (named ? [named] : written).map(({ name, text }) => ({
    name,
    ...attempt(() => readText(text, corrections), text.split('\n').length / 4),
  }));
  const { chosen, rival } = choose(attempts);
  if (rival !== undefined) {
    const question = `Sheets ${quoted(chosen.name)} and ${quoted(rival.name)} could each be the list.`;
    throw new RosterQuestion(question, 'sheet', { ...NO_LAYOUT, sheets });
  }
  const listing = withLayout({ sheets, sheet: chosen.name }, chosen.result);
  const only = `Read only sheet ${quoted(chosen.name)}, of the ${sheets.length} that hold text.`;
  return sheets.length === 1 ? listing : { ...listing, notes: [only, ...listing.notes] };
}

/** Goes by the bytes, since Blackboard's `.xls` is text and people rename files. */
async function listingIn({ bytes, name, corrections = {} }: RosterFile): Promise<LaidOut> {
  if (bytes.length > MOST_ROSTER_BYTES) throw new RosterFault(TOO_LARGE);
  const extension = OTHER_DOCUMENTS.exec(name)?.[1]?.toLowerCase();
  if (extension !== undefined) throw new RosterFault(`I cannot read .${extension} files. ${SAVE_AS}`);
  if (startsWith(bytes, 0x50, 0x4b, 3, 4)) return readSheets(bytes, corrections);
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) {
    throw new RosterFault(
      'This is an old Excel file, or one with a password. Save it as CSV, or as .xlsx with no password.',
    );
  }
  if (startsWith(bytes, 0x25, 0x50, 0x44, 0x46)) throw new RosterFault(`This is a PDF. ${SAVE_AS}`);
  if (corrections.encoding !== undefined && !isEncoding(corrections.encoding))
    throw new RosterFault(`I know no encoding ${quoted(corrections.encoding)}. Try UTF-8 or Windows-1252.`);
  const decoded = decodeText(bytes, corrections.encoding);
  if (decoded === null)
    throw new RosterQuestion(`This is not a text file that I know. ${SAVE_AS} Or choose its encoding.`, 'encoding');
  if (/^(?:<(?:!doctype|html|table|\?xml)|\{|\[\s*[{"]|BEGIN:VCARD)/i.test(decoded.text.trimStart()))
    throw new RosterFault(`This is a web page, XML, JSON, a contact card or rich text. ${SAVE_AS}`);
  return withLayout({ encoding: decoded.encoding }, () => readText(decoded.text, corrections));
}

export async function readRoster(file: RosterFile): Promise<RosterReading> {
  try {
    const listing = await listingIn(file);
    const { source, columns, layout } = listing;
    const { people, notes } = withoutRepeats(listing);
    if (people.length === 0)
      throw new RosterFault('I found nobody in this list. Give a name or an email on each line.');
    if (people.length > MOST_PEOPLE) throw new RosterFault(TOO_MANY);
    const roster = { source, columns, people: people.map(({ line: _line, ...person }) => person) };
    return { kind: 'roster', roster, layout, notes: [...listing.notes, ...notes] };
  } catch (error) {
    if (error instanceof RosterQuestion)
      return { kind: 'question', message: error.message, about: error.about, layout: error.layout };
    if (!(error instanceof RosterFault)) throw error;
    return { kind: 'fault', message: error.message, line: error.line };
  }
}
