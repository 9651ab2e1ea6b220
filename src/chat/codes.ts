/** A code is short enough to type, and so to guess. Anything longer is a link's key. */
const LONGEST_CODE = 12;

/** As people type it: in either case, and with spaces or dashes. */
export function normalCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\p{Pd}]/gu, '')
    .toLowerCase();
}

export function isShortCode(typed: string): boolean {
  return normalCode(typed).length <= LONGEST_CODE;
}

/** `bcdfgh` is shown as `BCD FGH`. */
export function shownCode(code: string): string {
  return code.toUpperCase().replace(/(.{3})(?=.)/g, '$1 ');
}
