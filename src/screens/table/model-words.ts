/** A model speaks of "Player B" and of colours. These put its words in the table's own names. */
import { COLORS } from '../../game/chips.js';
import { goodName } from '../../game/scenario.js';
import { bySeat, seatLetter } from '../../game/seat.js';
import type { Names } from '../names.js';

export const MODEL_NAMES: Names = bySeat((seat) => `Player ${seatLetter(seat)}`);

/** One pattern, so that a name which has been put in is never read again. */
const NAMED = new RegExp(`\\b(?:player [abc]|(\\d+ |one )?(${COLORS.join('|')})(?:s| chips?)?|chips?)\\b`, 'gi');

export function withTableNames(words: string, names: Names, withSeats = true): string {
  return words.replace(NAMED, (found: string, count = '', colorWord = '') => {
    const seat = MODEL_NAMES.findIndex((each) => each.toLowerCase() === found.toLowerCase());
    if (seat >= 0) return (withSeats && names[seat]) || found;
    if (!names.scenario) return found;
    const color = COLORS.find((each) => each === colorWord.toLowerCase());
    if (color === undefined) return found.endsWith('s') ? 'goods' : 'unit';
    return count + goodName(color, names, /^(1|one) $/i.test(count) ? 1 : undefined);
  });
}
