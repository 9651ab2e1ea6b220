// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * Beliefs in the form that a rollout can read and update in a few steps. For each seat and pair of colours, a page
 * holds the distribution of the ratio of the two values, and a window on it that evidence narrows.
 * The naive book is what the paper's agent believes. The shrewd book is what the planner believes.
 */
import { STRIDE } from '../position.js';
import { massByRank, project, writeTails } from '../ratio-masses.js';
import { RATIOS } from '../valuations.js';

const PAIRS = STRIDE * STRIDE;
export const NAIVE = 0;
export const SHREWD = 3 * PAIRS;
const PAGES = 6 * PAIRS;
const TOP = RATIOS.length;
const PAGE_SIZE = TOP + 1;

const pageOf = (book: number, seat: number, give: number, get: number): number => book + seat * 16 + give * 4 + get;

/** At `page * PAGE_SIZE + rank`: the chance of that rank or a higher one. */
const TAIL = new Float64Array(PAGES * PAGE_SIZE);
/** In the shrewd book only: the same sum weighted by the value of the page's first colour, and of its second. */
const GIVE_TAIL = new Float64Array(PAGES * PAGE_SIZE);
const GET_TAIL = new Float64Array(PAGES * PAGE_SIZE);

/** At `2 * page`: the window's first rank, then the rank after its last. */
const WINDOW = new Uint8Array(2 * PAGES);
const WIDE_OPEN = WINDOW.map((_, at) => (at % 2) * TOP);

/** V8 folds a module's own constants into hot code but reloads an import at each use, so readers unpack this once. */
export const BOOKS = { TAIL, GIVE_TAIL, GET_TAIL, WINDOW, PAGE_SIZE, pageOf } as const;

export function openWindows(): void {
  WINDOW.set(WIDE_OPEN);
}

/** Null weights are uniform on the valuations listed. Others are by valuation, and sum to 1. */
export function writePages(
  book: number,
  seat: number,
  colors: number,
  valuations: Uint16Array,
  weights: Float64Array | null,
): void {
  project(valuations, weights);
  for (let a = 0; a < colors; a++) {
    for (let b = a + 1; b < colors; b++) {
      const forward = pageOf(book, seat, a, b) * PAGE_SIZE;
      const backward = pageOf(book, seat, b, a) * PAGE_SIZE;
      writeTails(massByRank(a, b), TAIL, forward, TAIL, backward);
      if (book === NAIVE) continue;
      writeTails(massByRank(a, b, a), GIVE_TAIL, forward, GET_TAIL, backward);
      writeTails(massByRank(a, b, b), GET_TAIL, forward, GIVE_TAIL, backward);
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
