// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * Beliefs in the form that a rollout can read and update in a few steps. For each seat and pair of colours, a page
 * holds the distribution of the ratio of the two values, and a window on it that evidence narrows.
 * The naive book is what the paper's agent believes. The shrewd book is what the planner believes.
 */
import { STRIDE } from '../position.js';
import { MOST_VALUATIONS, RANK, RATIOS, VALUE, valuationCount } from '../valuations.js';

const PAIRS = STRIDE * STRIDE;
export const NAIVE = 0;
export const SHREWD = 3 * PAIRS;
const PAGES = 6 * PAIRS;
const TOP = RATIOS.length;
export const PAGE_SIZE = TOP + 1;

export const pageOf = (book: number, seat: number, give: number, get: number): number =>
  book + seat * PAIRS + give * STRIDE + get;

/** At `page * PAGE_SIZE + rank`: the chance of that rank or a higher one. */
export const TAIL = new Float64Array(PAGES * PAGE_SIZE);
/** The same sum weighted by the value of the page's first colour, and of its second. */
export const GIVE_TAIL = new Float64Array(PAGES * PAGE_SIZE);
export const GET_TAIL = new Float64Array(PAGES * PAGE_SIZE);

/** At `2 * page`: the window's first rank, then the rank after its last. */
export const WINDOW = new Uint8Array(2 * PAGES);
const WIDE_OPEN = WINDOW.map((_, at) => (at % 2) * TOP);

export function openWindows(): void {
  WINDOW.set(WIDE_OPEN);
}

const mass = new Float64Array(TOP);
const firstMass = new Float64Array(TOP);
const secondMass = new Float64Array(TOP);

/** `weights` are by valuation, and sum to 1. */
export function writePages(book: number, seat: number, colors: number, weights: Float64Array): void {
  const count = valuationCount(colors);
  for (let a = 0; a < colors; a++) {
    for (let b = a + 1; b < colors; b++) {
      mass.fill(0);
      firstMass.fill(0);
      secondMass.fill(0);
      const ranks = (a * STRIDE + b) * MOST_VALUATIONS;
      for (let valuation = 0; valuation < count; valuation++) {
        const weight = weights[valuation]!;
        if (weight === 0) continue;
        const rank = RANK[ranks + valuation]!;
        mass[rank]! += weight;
        firstMass[rank]! += weight * VALUE[a * MOST_VALUATIONS + valuation]!;
        secondMass[rank]! += weight * VALUE[b * MOST_VALUATIONS + valuation]!;
      }
      const forward = pageOf(book, seat, a, b) * PAGE_SIZE;
      const backward = pageOf(book, seat, b, a) * PAGE_SIZE;
      for (let rank = TOP - 1; rank >= 0; rank--) {
        const mirror = TOP - 1 - rank;
        TAIL[forward + rank] = TAIL[forward + rank + 1]! + mass[rank]!;
        GIVE_TAIL[forward + rank] = GIVE_TAIL[forward + rank + 1]! + firstMass[rank]!;
        GET_TAIL[forward + rank] = GET_TAIL[forward + rank + 1]! + secondMass[rank]!;
        TAIL[backward + rank] = TAIL[backward + rank + 1]! + mass[mirror]!;
        GIVE_TAIL[backward + rank] = GIVE_TAIL[backward + rank + 1]! + secondMass[mirror]!;
        GET_TAIL[backward + rank] = GET_TAIL[backward + rank + 1]! + firstMass[mirror]!;
      }
    }
  }
}

/** Learns that value(give) / value(get) has a rank from `from` to just below `to`, unless that was ruled out. */
export function narrow(book: number, seat: number, give: number, get: number, from: number, to: number): void {
  const page = pageOf(book, seat, give, get);
  const low = Math.max(from, WINDOW[2 * page]!);
  const high = Math.min(to, WINDOW[2 * page + 1]!);
  if (low >= high || TAIL[page * PAGE_SIZE + low]! - TAIL[page * PAGE_SIZE + high]! < 1e-9) return;
  const mirror = pageOf(book, seat, get, give);
  WINDOW[2 * page] = low;
  WINDOW[2 * page + 1] = high;
  WINDOW[2 * mirror] = TOP - high;
  WINDOW[2 * mirror + 1] = TOP - low;
}

/** The chance that the page's ratio has this rank or a higher one. */
export function shareFrom(page: number, rank: number): number {
  const low = WINDOW[2 * page]!;
  const high = WINDOW[2 * page + 1]!;
  if (rank >= high) return 0;
  if (rank <= low) return 1;
  const at = page * PAGE_SIZE;
  return (TAIL[at + rank]! - TAIL[at + high]!) / (TAIL[at + low]! - TAIL[at + high]!);
}
