/** What a player can infer about the others, in words. A hint is made of these and of nothing that names a move. */

import type { CluedRead } from '../../agents/explanation.js';
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { proposerOf } from '../../game/rules.js';
import { goodName } from '../../game/scenario.js';
import type { SeatView } from '../../game/view.js';
import type { Names } from '../names.js';
import { counted, money } from '../words.js';

/** One seat at one decision. It needs no table, so a puzzle can be worded too. */
export interface Reader {
  readonly view: SeatView;
  readonly names: Names;
  readonly showChance: boolean;
}

/** In cents. A read that is wider than this, or whose mean is still near the middle, is not worth a sentence. */
const WIDEST_USEFUL = 50;
const MIDDLE = { from: 46, to: 64 };
const MOST_IN_A_HINT = 2;

const CLUE_WORDS: Readonly<Record<NonNullable<CluedRead['clue']>['kind'], (it: string) => string>> = {
  asked: (it) => `asked for ${it}`,
  took: (it) => `bought ${it}`,
  kept: (it) => `declined to sell ${it}`,
  offered: (it) => `offered ${it}`,
  paid: (it) => `sold ${it}`,
  refused: (it) => `turned ${it} down`,
};

export function rangeWords({ low, high }: CluedRead): string {
  return `${money(low)} to ${money(high)}`;
}

export function clueWords({ clue }: CluedRead, names: Names): string | null {
  if (clue === null) return null;
  // A story's goods are plural.
  const deed = CLUE_WORDS[clue.kind](names.scenario ? 'some' : 'it');
  return `${deed}${clue.times === 1 ? '' : clue.times === 2 ? ' twice' : ` ${clue.times} times`}`;
}

/** "Bot B probably values red at $0.70 to $1.00: they asked for it twice." */
export function readWords(read: CluedRead, names: Names): string {
  const clue = clueWords(read, names);
  return `${names[read.seat]} probably values ${goodName(read.color, names)} at ${rangeWords(read)}${clue === null ? '' : `: they ${clue}`}.`;
}

export function isTelling({ low, high, mean, clue }: CluedRead): boolean {
  return clue !== null && high - low <= WIDEST_USEFUL && (mean < MIDDLE.from || mean > MIDDLE.to);
}

/** How far a read lies above the reader's own value, in cents. A trade's gain comes from that gap. */
export function gapOf({ values }: SeatView, read: CluedRead): number {
  return read.mean - amountOf(values, read.color);
}

/** The reader's turns to propose after this one. */
export function offersLeft({ seat, turns, rules = STANDARD_RULES }: SeatView): number {
  return Array.from({ length: rules.turns }, (_, turn) => turn).filter(
    (turn) => turn > turns.length && proposerOf(turn) === seat,
  ).length;
}

function timeLeft(view: SeatView): string {
  const turns = (view.rules ?? STANDARD_RULES).turns - view.turns.length - 1;
  if (turns === 0) return 'No turn follows this one.';
  const offers = offersLeft(view);
  if (view.offer === undefined)
    return offers === 0 ? 'This is your last offer.' : `You have ${counted(offers, 'more offer')}.`;
  return `${counted(turns, 'turn')} left, with ${offers === 0 ? 'no offer' : counted(offers, 'offer')} of yours.`;
}

/** With nothing to go on, the gap to look for is between the reader's own values and the average. */
function cluelessLine({ view, names }: Reader, reads: readonly CluedRead[], colors: readonly Color[]): string {
  const [read] = reads
    .filter(({ color }) => colors.includes(color))
    .sort((a, b) => Math.abs(gapOf(view, b)) - Math.abs(gapOf(view, a)));
  if (read === undefined || Math.abs(gapOf(view, read)) < 10)
    return 'No strong clues yet: each offer and refusal will give one.';
  const gap = gapOf(view, read) > 0 ? 'more' : 'less';
  return `No strong clues yet, but someone probably values ${goodName(read.color, names)} ${gap} than you do.`;
}

/** The reads that differ most from the reader's own values, and the time left. To an offer, only its two colours matter. */
export function hintLines(reader: Reader, reads: readonly CluedRead[]): string[] {
  const { view, names } = reader;
  const colors = view.offer ? [view.offer.give.color, view.offer.get.color] : colorsOf(view.values);
  const telling = reads
    .filter((read) => isTelling(read) && colors.includes(read.color))
    .sort((a, b) => Math.abs(gapOf(view, b)) - Math.abs(gapOf(view, a)))
    .slice(0, MOST_IN_A_HINT)
    .map((read) => readWords(read, names));
  return [...(telling.length > 0 ? telling : [cluelessLine(reader, reads, colors)]), timeLeft(view)];
}
