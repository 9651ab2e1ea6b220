// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import type { Random } from '../../base/random.js';
import type { Position } from '../position.js';
import { MOST_VALUATIONS, valuationCount } from '../valuations.js';
import type { Beliefs } from './beliefs.js';
import { KINDS } from './temperaments.js';

/** One guess at all that is hidden: for the next seat and the one after, a kind and a valuation, and then all later luck. */
export interface World {
  nextKind: number;
  nextValuation: number;
  afterKind: number;
  afterValuation: number;
  luck: number;
}

const running = [0, 1].map(() => new Float64Array(KINDS * MOST_VALUATIONS));

/** The first index, of `count` from `start`, whose running sum passes this share of the whole. */
function find(sums: Float64Array, start: number, count: number, share: number): number {
  const mark = share * sums[start + count - 1]!;
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sums[start + middle]! > mark) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Each call draws a world from the beliefs into the same object. Only the latest sampler may be used. */
export function worldSampler({ evidence, kinds }: Beliefs, { colors, seat }: Position, random: Random): () => World {
  const count = valuationCount(colors);
  for (const [opponent, sums] of running.entries()) {
    const weights = evidence[(seat + 1 + opponent) % 3]!;
    for (let start = 0; start < weights.length; start += count) {
      let sum = 0;
      for (let at = start; at < start + count; at++) {
        sum += weights[at]!;
        sums[at] = sum;
      }
    }
  }
  const kindSums = kinds.slice();
  for (let at = 1; at < kindSums.length; at++) kindSums[at]! += kindSums[at - 1]!;
  const world = { nextKind: 0, nextValuation: 0, afterKind: 0, afterValuation: 0, luck: 0 };
  return () => {
    const pair = find(kindSums, 0, kindSums.length, random());
    world.nextKind = Math.floor(pair / KINDS);
    world.afterKind = pair % KINDS;
    world.nextValuation = find(running[0]!, world.nextKind * count, count, random());
    world.afterValuation = find(running[1]!, world.afterKind * count, count, random());
    world.luck = Math.floor(random() * 2 ** 30);
    return world;
  };
}
