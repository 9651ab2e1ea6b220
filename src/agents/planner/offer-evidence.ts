// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * What an offer says about its proposer. The textbook agent makes its best offer. Everyone else draws one with odds
 * that grow with its worth and its chance, so an offer's likelihood is its odds over those of all the offers open to
 * the proposer. Those depend on two values at a time, so they are summed for each pair of colours, not each valuation.
 */
import { askedOf, type Bid, getOf, givenOf, giveOf, PASS, STRIDE } from '../position.js';
import { MOST_CHIPS, MOST_VALUATIONS, VALUE, valuationCount } from '../valuations.js';
import { NAIVE, SHREWD } from './books.js';
import { lookAt, prospect, supplyOf } from './prospect.js';
import { TEMPERAMENTS, TEXTBOOK } from './temperaments.js';

const SIDE = MOST_CHIPS + 1;
const PAGE = MOST_VALUATIONS;
const KINDS = TEMPERAMENTS.length;
const GREEN = VALUE[0]!;
/** Above any gain plus any partner's gain, in dimes. */
const WORTHS = 20 * MOST_CHIPS + 2;

const worthOdds = new Float64Array(KINDS * WORTHS);
/** At `(kind * SIDE + given) * SIDE + asked`: a taste for the counts alone, summing to 1. */
const taste = new Float64Array(KINDS * SIDE * SIDE);
for (const [kind, { family, lot, worthPower }] of TEMPERAMENTS.entries()) {
  for (let worth = 0; worth < WORTHS; worth++) worthOdds[kind * WORTHS + worth] = (worth + 0.3) ** worthPower;
  const page = taste.subarray(kind * SIDE * SIDE, (kind + 1) * SIDE * SIDE);
  for (let given = 1; given < SIDE; given++) {
    for (let asked = 1; asked < SIDE; asked++) {
      const plain = Math.exp(-(given + asked) / lot) * (given === asked ? 4 : Math.min(given / asked, asked / given));
      page[given * SIDE + asked] = family === 'person' ? plain : 1;
    }
  }
  const total = page.reduce((sum, each) => sum + each, 0);
  page.set(page.map((each) => each / total));
}

const OFFERS = SIDE * SIDE;
const CELLS = 11 * 11;
const value = VALUE;

/** For one swap of colours, at `kind * OFFERS + given * SIDE + asked`: the part of the odds that values do not touch. */
const odds = new Float64Array(KINDS * OFFERS);
/** Likewise, where the offer's worth starts in `worthOdds`. A kind that cares for its partner starts further along. */
const worthAt = new Int32Array(KINDS * OFFERS);
/** For two colours a < b, at `kind * CELLS + value(a) * 11 + value(b)`: the total of `rivals`, over both directions. */
const cells = new Float64Array(KINDS * CELLS);
/** At `kind * MOST_VALUATIONS + valuation`: the sum of all offers' odds, or for the textbook agent its best expected gain. */
const rivals = new Float64Array(KINDS * MOST_VALUATIONS);

function power(base: number, exponent: number): number {
  let result = 1;
  for (let times = 0; times < exponent; times++) result *= base;
  return result;
}

function weighTerms(
  hands: readonly number[],
  proposer: number,
  give: number,
  given: number,
  get: number,
  asked: number,
): void {
  const offer = given * SIDE + asked;
  lookAt(NAIVE, hands, proposer, give, given, get, asked);
  const naive = prospect.chance;
  lookAt(SHREWD, hands, proposer, give, given, get, asked);
  // People keep only a loose track of what has been refused. Mostly they go by how the counts look.
  const hunch = 0.6 * ((given * given) / (given * given + 0.5 * asked * asked)) + 0.4 * naive;
  odds[offer] = naive;
  for (let kind = 1; kind < KINDS; kind++) {
    const { ideas, chancePower, care } = TEMPERAMENTS[kind]!;
    odds[kind * OFFERS + offer] =
      power(ideas > 0 ? hunch : prospect.chance, chancePower) * taste[kind * OFFERS + offer]!;
    worthAt[kind * OFFERS + offer] = kind * WORTHS + ((care * prospect.partnerGain + 0.5) | 0);
  }
}

/** Adds to one cell every offer of the weighed swap that does not lose money at these values. */
function addOffers(cell: number, held: number, supply: number, giveValue: number, getValue: number): void {
  let best = cells[cell]!;
  for (let given = 1, asked = 1; given <= held; given++) {
    while (asked * getValue < given * giveValue) asked++;
    if (asked > supply) break;
    const first = given * SIDE + asked;
    const last = given * SIDE + supply;
    const least = asked * getValue - given * giveValue;
    for (let at = first, gain = least; at <= last; at++, gain += getValue) {
      if (gain * odds[at]! > best) best = gain * odds[at]!;
    }
    for (let kind = 1; kind < KINDS; kind++) {
      let sum = 0;
      for (let at = kind * OFFERS + first, gain = least; at <= kind * OFFERS + last; at++, gain += getValue) {
        sum += odds[at]! * worthOdds[worthAt[at]! + gain]!;
      }
      cells[kind * CELLS + cell]! += sum;
    }
  }
  cells[cell] = best;
}

function addSwap(hands: readonly number[], proposer: number, give: number, get: number): void {
  const held = hands[proposer * STRIDE + give]!;
  const supply = supplyOf(hands, proposer, get);
  for (let given = 1; given <= held; given++) {
    for (let asked = 1; asked <= supply; asked++) weighTerms(hands, proposer, give, given, get, asked);
  }
  for (let giveValue = 1; giveValue <= 10; giveValue++) {
    for (let getValue = 1; getValue <= 10; getValue++) {
      if ((give === 0 && giveValue !== GREEN) || (get === 0 && getValue !== GREEN)) continue;
      addOffers(give < get ? giveValue * 11 + getValue : getValue * 11 + giveValue, held, supply, giveValue, getValue);
    }
  }
}

function sumRivals(colors: number, hands: readonly number[], proposer: number): void {
  rivals.fill(0);
  const count = valuationCount(colors);
  for (let a = 0; a < colors; a++) {
    for (let b = a + 1; b < colors; b++) {
      cells.fill(0);
      addSwap(hands, proposer, a, b);
      addSwap(hands, proposer, b, a);
      for (let at = 0; at < count; at++) {
        const cell = value[a * PAGE + at]! * 11 + value[b * PAGE + at]!;
        if (cells[cell]! > rivals[at]!) rivals[at] = cells[cell]!;
        for (let kind = 1; kind < KINDS; kind++) rivals[kind * PAGE + at]! += cells[kind * CELLS + cell]!;
      }
    }
  }
}

/** Of lapses, the share that are passes. A missed deadline looks the same. */
const LAPSED_PASSES = 0.2;
/** Passing has the odds of a one-for-one offer that gains a dime with this chance. */
const PASS_CHANCE = 0.3;

/** Multiplies `weights`, at `kind * count + valuation`, by the bid's likelihood. The books must be the proposer's. */
export function weighOffer(
  weights: Float64Array,
  colors: number,
  hands: readonly number[],
  proposer: number,
  bid: Bid,
): void {
  const [give, given, get, asked] = [giveOf(bid), givenOf(bid), getOf(bid), askedOf(bid)];
  // An offer that nobody can fill is how a player passes at a table that forbids it.
  const idle = bid === PASS || asked > supplyOf(hands, proposer, get);
  const count = valuationCount(colors);
  sumRivals(colors, hands, proposer);
  if (!idle) weighTerms(hands, proposer, give, given, get, asked);

  for (const [kind, { lapse, chancePower }] of TEMPERAMENTS.entries()) {
    const offer = kind * OFFERS + given * SIDE + asked;
    const lapsed = lapse * (idle ? LAPSED_PASSES : taste[offer]! / (colors * (colors - 1)));
    const pass = worthOdds[kind * WORTHS + 1]! * PASS_CHANCE ** chancePower * taste[kind * OFFERS + SIDE + 1]!;
    for (let at = count - 1; at >= 0; at--) {
      const gain = asked * value[get * PAGE + at]! - given * value[give * PAGE + at]!;
      const rival = rivals[kind * PAGE + at]!;
      let meant = 0;
      if (kind === TEXTBOOK) meant = Number(idle ? rival < 1e-9 : gain * odds[offer]! > Math.max(1e-9, rival - 1e-9));
      else if (idle) meant = pass / (rival + pass);
      else if (gain >= 0) meant = (odds[offer]! * worthOdds[worthAt[offer]! + gain]!) / (rival + pass);
      weights[kind * count + at]! *= (1 - lapse) * meant + lapsed;
    }
  }
}
