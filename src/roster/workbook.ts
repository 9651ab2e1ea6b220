import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { RosterFault } from './roster.js';

export const MOST_UNPACKED_BYTES = 30_000_000;
/** Rows times columns, over all sheets. The library fills that whole rectangle, however empty it is. */
const MOST_CELLS = 3_000_000;
const MOST_PARTS = 1000;
/** Deflate packs about 1,000 to 1 at most, so one slice cannot run far past the limit. */
const SLICE_BYTES = 4096;

const TOO_LARGE = 'The workbook is too large once unpacked. Copy the name, ID and email columns to a new one.';
const DAMAGED = 'This workbook is damaged. Open it and save it again, as .xlsx or CSV.';

export interface Sheet {
  readonly name: string;
  /** Tab-separated, a line for each row. */
  readonly text: string;
}

/** Counts the bytes that come out, since a zip's own sizes can lie. */
function unpack(bytes: Uint8Array): Map<string, string> {
  const parts = new Map<string, Uint8Array[]>();
  let [size, count] = [0, 0];
  const unzip = new Unzip((file) => {
    count += 1;
    const chunks: Uint8Array[] = [];
    if (/^xl\/.*\.(?:xml|rels)$/.test(file.name)) parts.set(file.name, chunks);
    file.ondata = (error, chunk): void => {
      if (error !== null) throw error;
      size += chunk.length;
      chunks.push(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    unzip.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    if (size > MOST_UNPACKED_BYTES || count > MOST_PARTS) throw new RosterFault(TOO_LARGE);
  }
  return new Map([...parts].map(([name, chunks]) => [name, strFromU8(Buffer.concat(chunks))]));
}

function areaOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, , place = ''] of xml.matchAll(/<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r\s*=\s*(["'])([^"'<]*)\1/g)) {
    const [, letters = '', row] = /^([A-Z]*)(\d+)$/.exec(place) ?? [];
    rows = Math.max(rows, Number(row ?? Number.POSITIVE_INFINITY));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/** For each cell style, the width of a format such as `000000`, or 0. */
function paddingsIn(styles: string): number[] {
  const attribute = (tag: string, name: string): string => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? '';
  const formats = styles.match(/<numFmt [^<>]*>/g) ?? [];
  const codes = new Map(formats.map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]));
  const cellStyles = styles.split(/<\/?cellXfs\b/)[1]?.match(/<xf\b[^<>]*>/g) ?? [];
  return cellStyles.map((tag) => /^0{2,30}$/.exec(codes.get(attribute(tag, 'numFmtId')) ?? '')?.[0].length ?? 0);
}

/** Shows an id as Excel does, with its leading zeros, and drops cells and rows that hold only a style. */
function tidySheet(xml: string, paddings: readonly number[]): string {
  return xml
    .replace(/<c\b[^<>]*\/>/g, '')
    .replace(/<row\b[^<>]*(?:\/>|><\/row>)/g, '')
    .replace(/(<c\b[^<>]*>)<v>(\d+)(?=<)/g, (cell, tag: string, digits: string) => {
      const width = / t="(?!n")/.test(tag) ? 0 : (paddings[Number(/ s="(\d+)"/.exec(tag)?.[1])] ?? 0);
      return width === 0 ? cell : `${tag}<v>${digits.padStart(width, '0')}`;
    });
}

function cellText(cell: unknown): string {
  const text = cell instanceof Date ? (cell.toJSON() ?? '').slice(0, 10) : String(cell ?? '').replace(/\s+/g, ' ');
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Excel stores a long id as 1.23456789E+11, with every digit. */
function numberText(stored: string): string {
  return /[e.]/i.test(stored) && Number.isSafeInteger(Number(stored)) ? String(Number(stored)) : stored;
}

async function sheetsIn(bytes: Uint8Array): Promise<Sheet[]> {
  const parts = unpack(bytes);
  if (!parts.has('xl/workbook.xml')) {
    throw new RosterFault(
      'This is a zip, or a document of another kind, not an .xlsx workbook. Save it as .xlsx or CSV.',
    );
  }
  // The XML parser is very slow to give up on a tag that never ends.
  if ([...parts.values()].some((xml) => /<(?!!)(?:[^<>]{100000}|[^<>]*<)/.test(xml))) throw new RosterFault(DAMAGED);
  // The library reads a sheet again each time that the workbook lists it.
  const listed = parts.get('xl/workbook.xml')?.match(/<(?:\w+:)?sheet\s/g)?.length ?? 0;
  if (listed > parts.size) throw new RosterFault(DAMAGED);
  const paddings = paddingsIn(parts.get('xl/styles.xml') ?? '');
  const tidied = [...parts].map(([name, xml]) => [name, tidySheet(xml, paddings)] as const);
  if (tidied.reduce((sum, [, xml]) => sum + areaOf(xml), 0) > MOST_CELLS) throw new RosterFault(TOO_LARGE);
  const archive = zipSync(Object.fromEntries(tidied.map(([name, xml]) => [name, strToU8(xml)])), { level: 0 });
  const sheets = await readXlsxFile(archive, { parseNumber: numberText });
  let room = MOST_UNPACKED_BYTES;
  const lineOf = (row: readonly unknown[]): string => {
    // Many cells can share one long string.
    room -= row.reduce((sum: number, cell) => sum + (typeof cell === 'string' ? cell.length : 0), 0);
    if (room < 0) throw new RosterFault(TOO_LARGE);
    return row.map(cellText).join('\t');
  };
  return sheets.map(({ sheet, data }) => ({ name: sheet, text: data.map(lineOf).join('\n') }));
}

export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    return await sheetsIn(bytes);
  } catch (error) {
    if (error instanceof RosterFault) throw error;
    throw new RosterFault(DAMAGED);
  }
}
