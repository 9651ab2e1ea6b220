/** Shared deals: every table of a round plays the same values, as in duplicate bridge, so that results compare. */
import type { Random } from '../base/random.js';
import { amountOf, type ColorCount, colorsOf, type Values, worthOf } from '../game/chips.js';
import { type Deal, dealValues } from '../game/deal.js';
import { optimumOf } from '../game/optimum.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { startingHoldings } from '../game/rules.js';
import { othersOf, SEATS } from '../game/seat.js';

/** The optimum, as a share of what all the chips are worth at the start. A quarter to a half of all deals pass both tests. */
const LEAST_OPTIMUM = { 2: 0.2, 3: 0.28, 4: 0.32 } as const;
/** For some swap of colours, one player's highest price is this many times the other's lowest. */
const LEAST_PRICE_RANGE = 1.5;

function canTrade(one: Values, other: Values): boolean {
  const ratios = colorsOf(one).map((color) => amountOf(one, color) / amountOf(other, color));
  return Math.max(...ratios) >= LEAST_PRICE_RANGE * Math.min(...ratios);
}

/** There is plenty to gain, and nobody is left out: every two players have a trade with room to bargain. */
export function isWorthTeaching(deal: Deal, colors: ColorCount): boolean {
  if (!SEATS.every((seat) => canTrade(deal[othersOf(seat)[0]], deal[othersOf(seat)[1]]))) return false;
  const holdings = startingHoldings(colorsOf(deal[0]), STANDARD_RULES);
  const worth = SEATS.reduce<number>((sum, seat) => sum + worthOf(holdings[seat], deal[seat]), 0);
  return optimumOf(deal, STANDARD_RULES).gain >= LEAST_OPTIMUM[colors] * worth;
}

/** One deal for each round. None is another with its seats swapped. */
export function drawSharedDeals(random: Random, rounds: number, colors: ColorCount): Deal[] {
  const deals = new Map<string, Deal>();
  while (deals.size < rounds) {
    const deal = dealValues(random, colors, STANDARD_RULES);
    const inAnySeats = deal.map((values) => JSON.stringify(values)).sort();
    if (isWorthTeaching(deal, colors)) deals.set(inAnySeats.join(), deal);
  }
  return [...deals.values()];
}
