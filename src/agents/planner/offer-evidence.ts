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
import { KINDS, TEMPERAMENTS, TEXTBOOK } from './temperaments.js';

const SIDE = MOST_CHIPS + 1;
const GREEN = VALUE[0]!;
/** Above any gain plus any partner's gain, in dimes. */
const WORTHS = 20 * MOST_CHIPS + 2;

const worthOdds = new Float64Array(KINDS * WORTHS);
/** At `(kind * SIDE + given) * SIDE + asked`: a taste for the counts alone, summing to 1. */
const taste = new Float64Array(KINDS * SIDE * SIDE);
export function refit(): void {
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
}
refit();

const cellOf = (give: number, get: number, giveValue: number, getValue: number): number =>
  (((give * STRIDE + get) * 11 + giveValue) * 11 + getValue) * KINDS;

/** By cell and kind: the sum of the odds, or for the textbook agent the best expected gain. */
const totals = new Float64Array(STRIDE * STRIDE * 11 * 11 * KINDS);
/** For one offer, by kind: the part of its odds that values do not touch, and where its worth starts in `worthOdds`. */
const odds = new Float64Array(KINDS);
const worthAt = new Int32Array(KINDS);
const rivals = new Float64Array(KINDS);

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
  lookAt(NAIVE, hands, proposer, give, given, get, asked);
  const naive = prospect.chance;
  lookAt(SHREWD, hands, proposer, give, given, get, asked);
  // People keep only a loose track of what has been refused. Mostly they go by how the counts look.
  const hunch = 0.6 * ((given * given) / (given * given + 0.5 * asked * asked)) + 0.4 * naive;
  odds[TEXTBOOK] = naive;
  for (let kind = 1; kind < KINDS; kind++) {
    const { family, chancePower, care } = TEMPERAMENTS[kind]!;
    const chance = family === 'person' ? hunch : prospect.chance;
    odds[kind] = power(chance, chancePower) * taste[(kind * SIDE + given) * SIDE + asked]!;
    worthAt[kind] = kind * WORTHS + Math.round(care * prospect.partnerGain);
  }
}

function addOffer(give: number, given: number, get: number, asked: number): void {
  const naive = odds[TEXTBOOK]!;
  for (let giveValue = give === 0 ? GREEN : 1; giveValue <= (give === 0 ? GREEN : 10); giveValue++) {
    for (let getValue = get === 0 ? GREEN : 10; getValue >= (get === 0 ? GREEN : 1); getValue--) {
      const gain = asked * getValue - given * giveValue;
      if (gain < 0) break;
      const cell = cellOf(give, get, giveValue, getValue);
      if (gain * naive > totals[cell]!) totals[cell] = gain * naive;
      for (let kind = 1; kind < KINDS; kind++) totals[cell + kind]! += odds[kind]! * worthOdds[worthAt[kind]! + gain]!;
    }
  }
}

function sumOffers(colors: number, hands: readonly number[], proposer: number): void {
  totals.fill(0);
  for (let get = 0; get < colors; get++) {
    const supply = supplyOf(hands, proposer, get);
    for (let give = 0; give < colors; give++) {
      if (give === get) continue;
      for (let given = 1; given <= hands[proposer * STRIDE + give]!; given++) {
        for (let asked = 1; asked <= supply; asked++) {
          weighTerms(hands, proposer, give, given, get, asked);
          addOffer(give, given, get, asked);
        }
      }
    }
  }
}

function sumRivals(colors: number, valuation: number): void {
  for (let kind = 0; kind < KINDS; kind++) rivals[kind] = 0;
  for (let give = 0; give < colors; give++) {
    for (let get = 0; get < colors; get++) {
      if (give === get) continue;
      const cell = cellOf(
        give,
        get,
        VALUE[give * MOST_VALUATIONS + valuation]!,
        VALUE[get * MOST_VALUATIONS + valuation]!,
      );
      if (totals[cell]! > rivals[TEXTBOOK]!) rivals[TEXTBOOK] = totals[cell]!;
      for (let kind = 1; kind < KINDS; kind++) rivals[kind]! += totals[cell + kind]!;
    }
  }
}

/** Of lapses, the share that are passes. A missed deadline looks the same. */
const LAPSED_PASSES = 0.2;
/** Passing has the odds of a middling offer worth this many dimes. */
const PASS_WORTH = 1;

/** Multiplies `weights`, at `kind * MOST_VALUATIONS + valuation`, by the bid's likelihood. The books must be the proposer's. */
export function weighOffer(
  weights: Float64Array,
  colors: number,
  hands: readonly number[],
  proposer: number,
  bid: Bid,
): void {
  const [give, given, get, asked] = [giveOf(bid), givenOf(bid), getOf(bid), askedOf(bid)];
  const unfillable = bid !== PASS && asked > supplyOf(hands, proposer, get);
  sumOffers(colors, hands, proposer);
  if (bid !== PASS && !unfillable) weighTerms(hands, proposer, give, given, get, asked);
  // An offer that nobody can fill is how a player passes at a table that forbids it.
  const idle = bid === PASS || unfillable;
  const lapses = TEMPERAMENTS.map(({ lapse }, kind) =>
    idle ? lapse * LAPSED_PASSES : (lapse * taste[(kind * SIDE + given) * SIDE + asked]!) / (colors * (colors - 1)),
  );
  const passes = TEMPERAMENTS.map(
    ({ chancePower }, kind) =>
      worthOdds[kind * WORTHS + PASS_WORTH]! * 0.3 ** chancePower * taste[(kind * SIDE + 1) * SIDE + 1]!,
  );

  for (let valuation = 0; valuation < valuationCount(colors); valuation++) {
    sumRivals(colors, valuation);
    const gain = idle
      ? 0
      : asked * VALUE[get * MOST_VALUATIONS + valuation]! - given * VALUE[give * MOST_VALUATIONS + valuation]!;
    const expected = idle ? 0 : gain * odds[TEXTBOOK]!;
    const best = expected >= rivals[TEXTBOOK]! - 1e-9 && (idle || expected > 0);
    weights[valuation]! *= best ? 1 : lapses[TEXTBOOK]!;
    for (let kind = 1; kind < KINDS; kind++) {
      const own = idle ? passes[kind]! : gain < 0 ? 0 : odds[kind]! * worthOdds[worthAt[kind]! + gain]!;
      const meant = ((1 - TEMPERAMENTS[kind]!.lapse) * own) / (rivals[kind]! + passes[kind]!);
      weights[kind * MOST_VALUATIONS + valuation]! *= meant + lapses[kind]!;
    }
  }
}
