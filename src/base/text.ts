/** Turns the bytes of a file into text. Every reader of a user's file goes through here. */
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** The detector's name for each encoding that it may choose, and the usual name, which iconv-lite knows. */
const ENCODINGS: Readonly<Record<string, string>> = {
  ascii: 'UTF-8',
  'utf-8': 'UTF-8',
  'utf-8-sig': 'UTF-8',
  'utf-16': 'UTF-16',
  'utf-16-le': 'UTF-16LE',
  'utf-16-be': 'UTF-16BE',
  'utf-32': 'UTF-32',
  cp1250: 'Windows-1250',
  cp1251: 'Windows-1251',
  cp1252: 'Windows-1252',
  cp1253: 'Windows-1253',
  cp1254: 'Windows-1254',
  cp1255: 'Windows-1255',
  cp1256: 'Windows-1256',
  cp874: 'Windows-874',
  cp932: 'Shift_JIS',
  cp949: 'EUC-KR',
  gb18030: 'GB18030',
  big5hkscs: 'Big5',
  'mac-roman': 'Macintosh',
};
const DETECTION = {
  includeEncodings: Object.keys(ENCODINGS),
  compatNames: false,
  ignoreThreshold: true,
  maxBytes: Number.MAX_SAFE_INTEGER,
};
/** Code pages often tie on a few names. The commonest wins if its confidence is within this of the best. */
const CLOSE_CALL = 0.005;

export interface DecodedText {
  readonly encoding: string;
  /** With no byte order mark. */
  readonly text: string;
}

export const isEncoding: (name: string) => boolean = iconv.encodingExists;

function detect(bytes: Uint8Array): string | undefined {
  // The detector takes a text that starts with BM, MZ or OTTO for a binary format, so it sees the first capital in lower case.
  const shown = bytes.map((byte, index) => (index === 0 && byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));
  const ranked = chardet.detectAll(shown, DETECTION);
  const close = ranked.filter(({ confidence }) => confidence >= (ranked[0]?.confidence ?? 0) - CLOSE_CALL);
  return ENCODINGS[(close.find(({ encoding }) => encoding === 'cp1252') ?? close[0])?.encoding ?? ''];
}

/** Null for bytes that are not text. On a few words the detector can be wrong, so a user may name the encoding. */
export function decodeText(bytes: Uint8Array, named?: string): DecodedText | null {
  const encoding = named ?? detect(bytes);
  return encoding === undefined ? null : { encoding, text: iconv.decode(bytes, encoding) };
}
