// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/** Turns a distribution over valuations into one over the ratio of each two values, which is all that a trade depends on. */
import { STRIDE } from './position.js';
import { MOST_VALUATIONS, RANK, RATIOS, VALUE } from './valuations.js';

const [RED, BLUE, PURPLE] = [1, 2, 3];
const CELLS = 100;
/** One more than there are ranks, so that a running sum can end on zero. */
export const PAGE_SIZE = RATIOS.length + 1;

/** The three pairs of private colours. Each cell fixes both values, and is stood for by one valuation that has them. */
const PLANES = [
  [RED, BLUE],
  [RED, PURPLE],
  [BLUE, PURPLE],
] as const;
const cellOf = new Uint16Array(PLANES.length * MOST_VALUATIONS);
const example = new Uint16Array(PLANES.length * CELLS);
for (const [plane, [a, b]] of PLANES.entries()) {
  for (let valuation = 0; valuation < MOST_VALUATIONS; valuation++) {
    const cell =
      plane * CELLS + (VALUE[a * MOST_VALUATIONS + valuation]! - 1) * 10 + VALUE[b * MOST_VALUATIONS + valuation]! - 1;
    cellOf[valuation * PLANES.length + plane] = cell;
    example[cell] = valuation;
  }
}
const cells = new Float64Array(PLANES.length * CELLS);

/** Sums a distribution onto the planes, in one pass. Null weights are uniform on the valuations listed. */
export function project(valuations: Uint16Array, weights: Float64Array | null): void {
  cells.fill(0);
  const even = 1 / valuations.length;
  for (let at = 0; at < valuations.length; at++) {
    const valuation = valuations[at]!;
    const weight = weights === null ? even : weights[valuation]!;
    cells[cellOf[3 * valuation]!]! += weight;
    cells[cellOf[3 * valuation + 1]!]! += weight;
    cells[cellOf[3 * valuation + 2]!]! += weight;
  }
}

const masses = new Float64Array(PAGE_SIZE);

/**
 * Of the last projection, by rank of value(a) / value(b) with a < b: the mass, or with `times` the mass times that
 * colour's value. The next call overwrites it.
 */
export function massByRank(a: number, b: number, times = -1): Float64Array {
  masses.fill(0);
  const first = (a === BLUE ? 2 : b === PURPLE ? 1 : 0) * CELLS;
  const ranks = (a * STRIDE + b) * MOST_VALUATIONS;
  for (let cell = first; cell < first + CELLS; cell++) {
    const mass = cells[cell]!;
    if (mass === 0) continue;
    const valuation = example[cell]!;
    masses[RANK[ranks + valuation]!]! += times < 0 ? mass : mass * VALUE[times * MOST_VALUATIONS + valuation]!;
  }
  return masses;
}

/** Writes the sums from each rank upwards to the page at `forward`, and those for the reciprocal ratio at `backward`. */
export function writeTails(
  byRank: Float64Array,
  into: Float64Array,
  forward: number,
  intoMirror: Float64Array,
  backward: number,
): void {
  let above = 0;
  let below = 0;
  for (let rank = PAGE_SIZE - 2; rank >= 0; rank--) {
    above += byRank[rank]!;
    below += byRank[PAGE_SIZE - 2 - rank]!;
    into[forward + rank] = above;
    intoMirror[backward + rank] = below;
  }
}
