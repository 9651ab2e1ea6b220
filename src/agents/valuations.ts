// biome-ignore-all lint/style/noNonNullAssertion: the tables are indexed within the sizes they were built with.
/**
 * Every set of values that a player might hold, numbered so that a game of k colours uses the first 10^(k-1).
 * Whether a trade pays depends only on the ratio of two values, so the 63 possible ratios are ranked once.
 */
import { STANDARD_RULES } from '../game/rule-set.js';
import { DIME, STRIDE } from './position.js';

const LEVELS = STANDARD_RULES.privateValues.length;
export const MOST_VALUATIONS = LEVELS ** (STRIDE - 1);
/** All the chips of one colour. */
export const MOST_CHIPS = 3 * STANDARD_RULES.startingChips;

export function valuationCount(colors: number): number {
  return colors === 2 ? LEVELS : colors === 3 ? LEVELS * LEVELS : MOST_VALUATIONS;
}

export const EVERY_VALUATION = Uint16Array.from({ length: MOST_VALUATIONS }, (_, valuation) => valuation);

/** In dimes, at `colour * MOST_VALUATIONS + valuation`. */
export const VALUE = Uint8Array.from({ length: STRIDE * MOST_VALUATIONS }, (_, at) => {
  const color = Math.floor(at / MOST_VALUATIONS);
  if (color === 0) return STANDARD_RULES.greenValue / DIME;
  return STANDARD_RULES.privateValues[Math.floor((at % MOST_VALUATIONS) / LEVELS ** (color - 1)) % LEVELS]! / DIME;
});

/** Ascending. The reciprocal of the ratio at rank r is at rank `RATIOS.length - 1 - r`. */
export const RATIOS: readonly number[] = [
  ...new Set(STANDARD_RULES.privateValues.flatMap((top) => STANDARD_RULES.privateValues.map((bottom) => top / bottom))),
].sort((a, b) => a - b);

const rankOfRatio = new Map(RATIOS.map((ratio, rank) => [ratio, rank]));

/** The rank of value(a) / value(b), at `(a * STRIDE + b) * MOST_VALUATIONS + valuation`. */
export const RANK = Uint8Array.from({ length: STRIDE * STRIDE * MOST_VALUATIONS }, (_, at) => {
  const pair = Math.floor(at / MOST_VALUATIONS);
  const value = (color: number): number => VALUE[color * MOST_VALUATIONS + (at % MOST_VALUATIONS)]!;
  return rankOfRatio.get(value(Math.floor(pair / STRIDE)) / value(pair % STRIDE))!;
});

/** At `given * 32 + asked`: the lowest rank of value(give) / value(get) at which a responder gains. */
export const FIRST_GAINING = Uint8Array.from({ length: 32 * 32 }, (_, at) => {
  const price = (at % 32) / Math.floor(at / 32);
  return RATIOS.filter((ratio) => ratio <= price).length;
});

/** Likewise, the lowest rank at which a responder does not lose. A proposer gains at the ranks below it. */
export const FIRST_EVEN = Uint8Array.from({ length: 32 * 32 }, (_, at) => {
  const price = (at % 32) / Math.floor(at / 32);
  return RATIOS.filter((ratio) => ratio < price).length;
});
