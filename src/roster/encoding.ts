import iconv from 'iconv-lite';
import { quoted, RosterFault } from './roster.js';

export interface Decoded {
  readonly text: string;
  readonly notes: readonly string[];
}

const SAVE_AS_UTF8 = 'Save it as "CSV UTF-8" or .xlsx.';
/** Excel's "CSV" and "CSV (Macintosh)" in western Europe and the Americas. */
const LEGACY = [
  { encoding: 'windows-1252', label: 'Windows-1252' },
  { encoding: 'macintosh', label: 'Mac Roman' },
] as const;
const SYMBOL = '[^\\p{ASCII}\\p{Lu}\\p{Ll}’‘“”«»–—´°ºª·®™\\u00a0]';
/** What the wrong code page makes of a name. */
const GARBLED = new RegExp(
  [
    `${SYMBOL}\\p{L}|\\p{L}${SYMBOL}`,
    // A capital or a dash in mid-word.
    '\\p{Ll}(?!\\p{ASCII})\\p{Lu}|\\p{Ll}[–—‘“”]\\p{Ll}',
    // Another alphabet comes out as a run of accents.
    '[^\\p{ASCII}\\s]{4}|[ƒ\\ufffd]',
  ].join('|'),
  'u',
);

export function startsWith(bytes: Uint8Array, ...signature: number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

function wideEncodingOf(bytes: Uint8Array): string | null {
  if (startsWith(bytes, 0xff, 0xfe, 0, 0)) return 'utf-32le';
  if (startsWith(bytes, 0, 0, 0xfe, 0xff)) return 'utf-32be';
  if (startsWith(bytes, 0xff, 0xfe)) return 'utf-16le';
  if (startsWith(bytes, 0xfe, 0xff)) return 'utf-16be';
  // With no mark, UTF-16 shows in the zero half of each ASCII character, which even a Chinese list has between names.
  const sample = bytes.subarray(0, 4096);
  const zerosAt = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < sample.length / 20 || even === odd) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function linesIn(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

function decodeLegacy(bytes: Uint8Array): Decoded {
  // Only Excel for Mac still ends lines with a lone carriage return.
  const isMac = bytes.includes(13) && !bytes.includes(10);
  const readings = LEGACY.map((page) => ({ ...page, text: iconv.decode(Buffer.from(bytes), page.encoding) }));
  const clean = readings.filter(({ text }) => !GARBLED.test(text));
  const windows = clean.find(({ encoding }) => encoding === 'windows-1252');
  // Mac Roman's è, í, ñ and ó are curly quotes and dashes in Windows-1252.
  const looksMac = isMac && /\p{L}[’‘“”–—]/u.test(windows?.text ?? '') && !/\b[ODL]’\p{Lu}/u.test(windows?.text ?? '');
  const mac = clean.find(({ encoding }) => encoding === 'macintosh');
  const chosen = (looksMac ? mac : undefined) ?? windows ?? (isMac ? mac : undefined);
  if (chosen !== undefined) {
    return { text: chosen.text, notes: [`Read as ${chosen.label}. If accents look wrong, save it as "CSV UTF-8".`] };
  }
  const lines = linesIn(readings[0]?.text ?? '');
  const index = lines.findIndex((line) => GARBLED.test(line));
  const word = lines[index]?.split(/[,;\t|]/).find((cell) => GARBLED.test(cell)) ?? '';
  throw new RosterFault(`${quoted(word)} is in a text encoding that I cannot be sure of. ${SAVE_AS_UTF8}`, index + 1);
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function refuseControls(text: string): void {
  const [before = '', ...after] = text.split(/[^\P{Cc}\t\n\v\f\r\u0080-\u009f]/u, 12);
  if (after.length > 10) throw new RosterFault(`This is not a text file or a spreadsheet. ${SAVE_AS_UTF8}`);
  if (after.length > 0)
    throw new RosterFault('it holds a hidden control character. Type that line again.', linesIn(before).length);
}

/** Text with `\n` line ends and no byte order mark. */
export function decode(given: Uint8Array): Decoded {
  // MS-DOS ended a file with this byte, and some exports still do.
  const bytes = given.at(-1) === 0x1a && given.at(-2) !== 0 ? given.subarray(0, -1) : given;
  const wide = wideEncodingOf(bytes);
  const unicode = iconv.decode(Buffer.from(bytes), wide ?? 'utf-8');
  refuseControls(unicode);
  const isUnicode = wide !== null || startsWith(bytes, 0xef, 0xbb, 0xbf) || isUtf8(bytes);
  const { text, notes } = isUnicode ? { text: unicode, notes: [] } : decodeLegacy(bytes);
  return { text: text.replace(/\r\r?\n|[\r\v\f\u0085\u2028\u2029]/g, '\n').replaceAll('\ufeff', ''), notes };
}
