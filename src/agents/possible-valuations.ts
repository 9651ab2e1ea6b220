// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import { askedOf, type Bid, canFill, getOf, givenOf, giveOf, NOBODY, PASS, type Step } from './position.js';
import { EVERY_VALUATION, MOST_VALUATIONS, VALUE, valuationCount } from './valuations.js';

const possible = new Uint16Array(MOST_VALUATIONS);

/** Keeps the valuations under which `side * (proposer's gain)` is at least `least`, and returns how many remain. */
function keep(size: number, bid: Bid, side: number, least: number): number {
  const give = giveOf(bid) * MOST_VALUATIONS;
  const get = getOf(bid) * MOST_VALUATIONS;
  const given = side * givenOf(bid);
  const asked = side * askedOf(bid);
  const value = VALUE;
  let kept = 0;
  for (let at = 0; at < size; at++) {
    const valuation = possible[at]!;
    if (asked * value[get + valuation]! - given * value[give + valuation]! >= least) possible[kept++] = valuation;
  }
  return kept === 0 ? size : kept;
}

/**
 * What the paper's Bayesian agent still thinks a seat might hold: both sides of a trade gained, and when there was
 * no deal, nobody who could pay would have. Evidence that would empty the set is ignored. The next call overwrites it.
 */
export function possibleValuations(colors: number, steps: readonly Step[], seat: number): Uint16Array {
  possible.set(EVERY_VALUATION);
  let size = valuationCount(colors);
  for (const { proposer, bid, partner, hands } of steps) {
    if (bid === PASS) continue;
    if (partner === seat) size = keep(size, bid, -1, 1);
    else if (proposer === seat) size = partner === NOBODY ? size : keep(size, bid, 1, 1);
    else if (partner === NOBODY && canFill(hands, seat, bid)) size = keep(size, bid, 1, 0);
  }
  return possible.subarray(0, size);
}
