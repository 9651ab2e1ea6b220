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
const DETECTION = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: Number.MAX_SAFE_INTEGER };

export interface DecodedText {
  readonly encoding: string;
  /** With no byte order mark. */
  readonly text: string;
}

export const isEncoding: (name: string) => boolean = iconv.encodingExists;

/** Null for bytes that are not text. On a few words the detector can be wrong, so a user may name the encoding. */
export function decodeText(bytes: Uint8Array, named?: string): DecodedText | null {
  const encoding = named ?? ENCODINGS[chardet.detect(bytes, DETECTION).encoding ?? ''];
  return encoding === undefined ? null : { encoding, text: iconv.decode(bytes, encoding) };
}
