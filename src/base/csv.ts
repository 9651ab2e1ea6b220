import { stringify } from 'csv-stringify/sync';

/** `unguarded` is our own text, such as a lone dash, which an importer must get exactly. */
export type CsvValue = string | number | boolean | null | { readonly unguarded: string };

/** What OWASP lists as the start of a formula, with the full-width forms and any spaces before it. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const PLAIN_NUMBER = /^[+-]?\d+(?:\.\d+)?$/;

function cellOf(value: CsvValue): string {
  if (value === null || (typeof value === 'number' && !Number.isFinite(value))) return 'NA';
  if (typeof value === 'object') return value.unguarded;
  if (typeof value !== 'string') return String(value);
  return FORMULA.test(value) && !PLAIN_NUMBER.test(value) ? `'${value}` : value;
}

/** Null is `NA`. Text that a spreadsheet would run as a formula gets a leading apostrophe; a negative number does not. */
export function toCsv(
  header: readonly string[],
  rows: readonly (readonly CsvValue[])[],
  { quoteAll = false } = {},
): string {
  // Spreadsheets in many locales split at a semicolon or a tab, which would start a new, unguarded cell.
  return stringify(
    [header, ...rows].map((row) => row.map(cellOf)),
    { quoted: quoteAll, quoted_match: /[;\t\r]/ },
  );
}
