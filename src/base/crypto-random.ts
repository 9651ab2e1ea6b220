import { randomInt } from 'node:crypto';
import { pick, type Random } from './random.js';

const RANGE = 2 ** 48 - 1;
/** No vowels, so that an id never spells a word, and no digit that looks like a letter. */
const LETTERS = [...'bcdfghjkmnpqrstvwxz23456789'];

/** For live games, where nobody may guess a deal. */
export const cryptoRandom: Random = () => randomInt(RANGE) / RANGE;

/** The prefix keeps a spreadsheet from reading an id as a number. */
export function newId(prefix: string, random: Random): string {
  return prefix + Array.from({ length: 12 }, () => pick(random, LETTERS)).join('');
}
