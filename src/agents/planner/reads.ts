// biome-ignore-all lint/style/noNonNullAssertion: every index is a colour or a value in dimes.
/** Turns the planner's beliefs into ranges that a player can be shown. `npm run bench:assistant` measures them. */
import { COLORS } from '../../game/chips.js';
import { othersOf } from '../../game/seat.js';
import type { SeatView } from '../../game/view.js';
import { DIME, positionOf } from '../position.js';
import type { Read } from '../read.js';
import type { Question } from '../thought.js';
import { MOST_VALUATIONS, VALUE } from '../valuations.js';
import { believe, valuationChances } from './beliefs.js';

const LEVELS = 10;
// Real people err more than the planner's temperaments allow for, so a read is less sure than the beliefs behind it.
/** The share of each value's chance that moves to each of its neighbours, for people who misjudge a price. */
const BLUR = 0.2;
/** The share that is spread evenly, for people whose moves say nothing true about their values. */
const DOUBT = 0.1;
const LEAST_COVER = 0.8;
/** Past that cover, a range still takes in one more value if it is this likely. */
const WORTH_A_STEP = 0.066;

/** The chance of each value of a colour, from one dime up. */
function valueChances(valuations: Float64Array, color: number): number[] {
  const believed = Array.from({ length: LEVELS }, () => 0);
  for (const [at, chance] of valuations.entries()) believed[VALUE[color * MOST_VALUATIONS + at]! - 1]! += chance;
  return believed.map((own, level) => {
    const neighbours = (believed[level - 1] ?? own) + (believed[level + 1] ?? own);
    return (1 - DOUBT) * ((1 - 2 * BLUR) * own + BLUR * neighbours) + DOUBT / LEVELS;
  });
}

function rangeOf(chances: readonly number[]): Pick<Read, 'low' | 'high'> {
  let best = { low: 0, high: LEVELS - 1, merit: Number.NEGATIVE_INFINITY };
  for (let low = 0; low < LEVELS; low++) {
    for (let high = low, cover = 0; high < LEVELS; high++) {
      cover += chances[high]!;
      const merit = cover - WORTH_A_STEP * (high - low);
      if (cover >= LEAST_COVER && merit > best.merit) best = { low, high, merit };
    }
  }
  return { low: (best.low + 1) * DIME, high: (best.high + 1) * DIME };
}

/** One for each opponent and each colour but green. An offer that is waiting for an answer counts as evidence. */
export function readsOf(view: SeatView, bots?: Question['bots']): Read[] {
  const position = positionOf(view);
  const beliefs = believe(position, bots);
  return othersOf(view.seat).flatMap((seat) => {
    const valuations = valuationChances(beliefs, view.seat, seat, position.colors);
    return COLORS.slice(1, position.colors).map((color) => {
      const chances = valueChances(valuations, COLORS.indexOf(color));
      const mean = chances.reduce((sum, chance, level) => sum + chance * (level + 1) * DIME, 0);
      return { seat, color, ...rangeOf(chances), mean: Math.round(mean) };
    });
  });
}
