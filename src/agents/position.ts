// biome-ignore-all lint/style/noNonNullAssertion: every index is a seat or a colour.
/** A seat's view as small whole numbers, for the loops that search. Colours are indexes and money is in dimes. */

import { amountOf, COLORS, colorsOf } from '../game/chips.js';
import type { Offer } from '../game/offer.js';
import { isStandard, STANDARD_RULES } from '../game/rule-set.js';
import type { SeatView } from '../game/view.js';

/** Cents in a dime. Every value is a whole number of dimes. */
export const DIME = 10;
/** Hands and values are laid out as `seat * STRIDE + colour`. */
export const STRIDE = COLORS.length;
export const NOBODY = -1;

/** An offer packed into one integer. */
export type Bid = number;
export const PASS: Bid = 0;

export const bidOf = (give: number, given: number, get: number, asked: number): Bid =>
  give | (get << 2) | (given << 4) | (asked << 9);
export const giveOf = (bid: Bid): number => bid & 3;
export const getOf = (bid: Bid): number => (bid >> 2) & 3;
export const givenOf = (bid: Bid): number => (bid >> 4) & 31;
export const askedOf = (bid: Bid): number => bid >> 9;

export function packOffer(offer: Offer | null): Bid {
  if (offer === null) return PASS;
  return bidOf(COLORS.indexOf(offer.give.color), offer.give.count, COLORS.indexOf(offer.get.color), offer.get.count);
}

export function unpackOffer(bid: Bid): Offer | null {
  if (bid === PASS) return null;
  return {
    give: { color: COLORS[giveOf(bid)]!, count: givenOf(bid) },
    get: { color: COLORS[getOf(bid)]!, count: askedOf(bid) },
  };
}

/** A finished turn, with everyone's chips as they stood before it. */
export interface Step {
  readonly proposer: number;
  readonly bid: Bid;
  readonly partner: number;
  readonly hands: readonly number[];
}

export interface Position {
  readonly colors: number;
  readonly seat: number;
  /** The seat's own, by colour. */
  readonly values: readonly number[];
  readonly steps: readonly Step[];
  readonly hands: readonly number[];
  /** The offer to answer, or PASS when the seat proposes. */
  readonly pending: Bid;
}

function afterTrade(hands: readonly number[], proposer: number, partner: number, bid: Bid): readonly number[] {
  const next = hands.slice();
  next[proposer * STRIDE + giveOf(bid)]! -= givenOf(bid);
  next[proposer * STRIDE + getOf(bid)]! += askedOf(bid);
  next[partner * STRIDE + giveOf(bid)]! += givenOf(bid);
  next[partner * STRIDE + getOf(bid)]! -= askedOf(bid);
  return next;
}

const FIRST_HANDS: readonly number[] = Array.from({ length: 3 * STRIDE }, () => STANDARD_RULES.startingChips);

/** The packed counts above and the tables in `valuations.ts` are sized for the standard rules, and would overflow. */
export function positionOf(view: SeatView): Position {
  if (view.rules !== undefined && !isStandard(view.rules))
    throw new RangeError('The agents play only by the standard rules: 9 turns, 10 chips, values of 10 to 100 cents.');
  const steps: Step[] = [];
  let hands = FIRST_HANDS;
  for (const turn of view.turns) {
    const step = { proposer: steps.length % 3, bid: packOffer(turn.offer), partner: turn.partner ?? NOBODY, hands };
    steps.push(step);
    if (step.partner !== NOBODY) hands = afterTrade(hands, step.proposer, step.partner, step.bid);
  }
  const values = colorsOf(view.values).map((color) => amountOf(view.values, color) / DIME);
  return { colors: values.length, seat: view.seat, values, steps, hands, pending: packOffer(view.offer ?? null) };
}

/** What the proposer gains, in dimes. A responder with the same values loses as much. */
export function bidGain(bid: Bid, values: readonly number[]): number {
  return askedOf(bid) * values[getOf(bid)]! - givenOf(bid) * values[giveOf(bid)]!;
}

export function canFill(hands: readonly number[], seat: number, bid: Bid): boolean {
  return hands[seat * STRIDE + getOf(bid)]! >= askedOf(bid);
}

/**
 * For a table that forbids passing when no offer is worth making: one chip of the seat's cheapest colour
 * for just enough of another to show a profit. Nobody need be able to fill it. A seat with no chips passes.
 */
export function tokenBid({ colors, seat, values, hands }: Position): Bid {
  const byValue = Array.from({ length: colors }, (_, color) => color).sort((a, b) => values[a]! - values[b]!);
  const give = byValue.find((color) => hands[seat * STRIDE + color]! > 0);
  if (give === undefined) return PASS;
  const get = byValue.findLast((color) => color !== give)!;
  return bidOf(give, 1, get, Math.floor(values[give]! / values[get]!) + 1);
}
