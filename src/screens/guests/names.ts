/** What a guest may call themselves. Anyone with a code can type anything. */
import { clipped } from '../words.js';
import { DEFAULT_NAMES } from './refusals.js';

const LONGEST_NAME = 40;

/** Cyrillic and Greek letters, and digits, that pass for a Latin letter. `i` and `l` pass for each other. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  a: 'аα',
  b: 'вβь',
  c: 'сϲ',
  e: 'еε',
  h: 'нһη',
  i: 'lіι1|',
  k: 'кκ',
  m: 'мμ',
  o: 'оο0',
  p: 'рρ',
  s: 'ѕ5$',
  t: 'тτ',
  x: 'хχ',
  y: 'уυ',
};
const LATIN = new Map(
  Object.entries(LOOKALIKES).flatMap(([latin, others]) => [...others].map((other) => [other, latin])),
);

/** Alike for two names that a reader could take for one. */
export function likenessOf(name: string): string {
  const letters = [...name.normalize('NFKD').toLowerCase()].map((letter) => LATIN.get(letter) ?? letter);
  // Only Latin accents go. In other scripts a mark can make another name.
  return letters.join('').replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}|[^\p{L}\p{M}\p{N}]/gu, '');
}

const ROLES = ['host', 'cohost', 'bot', 'chiptable'].map(likenessOf);
const RESERVED = [
  ...['the host', 'your host', 'from the host', 'bot a', 'bot b', 'bot c', 'a bot', 'you', 'former player'],
  ...['advisor', 'coach', 'delegate', 'stand-in', 'your delegate'],
].map(likenessOf);

/** A role counts as the first word or in brackets, since Bot and Host are also surnames. */
function claimsRole(name: string): boolean {
  const claims = [name, name.split(/[\s:]/)[0] ?? '', ...(name.match(/[([{<].*?[)\]}>]/g) ?? [])].map(likenessOf);
  return /🤖|📣/u.test(name) || RESERVED.includes(likenessOf(name)) || claims.some((claim) => ROLES.includes(claim));
}

export const NAME_TAKEN =
  'Someone here has that name already. Add an initial. If it is you, ask your host to give your seat back.';

export function isUnnamed(name: string): boolean {
  return name === DEFAULT_NAMES.player;
}

export function readGuestName(typed: string): { readonly name: string } | { readonly problem: string } {
  const name = clipped(typed.normalize('NFC'), Number.POSITIVE_INFINITY);
  if (likenessOf(name) === '') return { problem: 'Please type your name.' };
  if ([...name].length > LONGEST_NAME) return { problem: `A name can be at most ${LONGEST_NAME} characters.` };
  if (isUnnamed(name)) return { problem: 'That would not tell you from the other players. Please use another name.' };
  return claimsRole(name)
    ? { problem: 'That name could be taken for the host or a bot. Please use another.' }
    : { name };
}
