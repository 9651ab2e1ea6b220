// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * A posterior over each seat's temperament and values, from public moves alone. Evidence lowers a weight and never
 * zeroes it, because people err.
 */
import { LRUCache } from 'lru-cache';
import {
  askedOf,
  type Bid,
  canFill,
  getOf,
  givenOf,
  giveOf,
  NOBODY,
  PASS,
  type Position,
  type Step,
} from '../position.js';
import { possibleValuations } from '../possible-valuations.js';
import type { Question } from '../thought.js';
import { EVERY_VALUATION, MOST_VALUATIONS, VALUE, valuationCount } from '../valuations.js';
import { NAIVE, openWindows, SHREWD, writePages } from './books.js';
import { weighOffer } from './offer-evidence.js';
import { acceptChance, KINDS, PAIR_PRIOR, TEMPERAMENTS } from './temperaments.js';

/** By seat, at `kind * valuationCount(colors) + valuation`: the likelihood of that seat's moves. Never changed once built. */
type Evidence = readonly Float64Array[];

export interface Beliefs {
  readonly evidence: Evidence;
  /** By seat and kind: the sum of the evidence over valuations. */
  readonly totals: readonly (readonly number[])[];
  /** The joint chance of the kinds of the next seat and the one after it, at `next * KINDS + after`. */
  readonly kinds: Float64Array;
}

const scratch = new Float64Array(MOST_VALUATIONS);

const cellChances = new Float64Array(11 * 11);

/** Leaves in `scratch` the chance, by valuation, that a responder of this kind accepts. */
function acceptChances(colors: number, kind: number, bid: Bid, turn: number): Float64Array {
  const [given, asked] = [givenOf(bid), askedOf(bid)];
  for (let giveValue = 1; giveValue <= 10; giveValue++) {
    for (let getValue = 1; getValue <= 10; getValue++) {
      const gain = given * giveValue - asked * getValue;
      cellChances[giveValue * 11 + getValue] = acceptChance(TEMPERAMENTS[kind]!, gain, given + asked, turn);
    }
  }
  const give = VALUE.subarray(giveOf(bid) * MOST_VALUATIONS);
  const get = VALUE.subarray(getOf(bid) * MOST_VALUATIONS);
  for (let at = valuationCount(colors) - 1; at >= 0; at--) scratch[at] = cellChances[give[at]! * 11 + get[at]!]!;
  return scratch;
}

function afterAnswers(
  evidence: Evidence,
  colors: number,
  { proposer, bid, partner, hands }: Step,
  turn: number,
): Evidence {
  const count = valuationCount(colors);
  return evidence.map((before, seat) => {
    if (bid === PASS || seat === proposer || !canFill(hands, seat, bid)) return before;
    // When the other responder traded, this one either declined, or accepted and lost the draw.
    const base = partner === seat ? 0 : 1;
    const slope = partner === seat ? 1 : partner === NOBODY ? -1 : -0.5;
    const after = before.slice();
    for (let kind = 0; kind < KINDS; kind++) {
      const chances = acceptChances(colors, kind, bid, turn);
      for (let valuation = count - 1; valuation >= 0; valuation--) {
        after[kind * count + valuation]! *= base + slope * chances[valuation]!;
      }
    }
    return after;
  });
}

/** How much likelier a family becomes for a seat that is known to hold its bot. */
const ANNOUNCED = 200;
const FAMILY_OF = { bayesian: 'textbook', planner: 'strategist', 'human-like': 'person' } as const;

function seenFrom(viewer: number, evidence: Evidence, colors: number, bots: Question['bots'] = []): Beliefs {
  const count = valuationCount(colors);
  const totals = evidence.map((weights) =>
    TEMPERAMENTS.map((_, kind) => {
      let total = 0;
      for (let valuation = 0; valuation < count; valuation++) total += weights[kind * count + valuation]!;
      return total;
    }),
  );
  const oddsOf = (seat: number): number[] =>
    TEMPERAMENTS.map(({ family }, kind) => {
      const announced = bots.some((bot) => bot.seat === seat && FAMILY_OF[bot.policy] === family);
      return totals[seat]![kind]! * (announced ? ANNOUNCED : 1);
    });
  const [next, after] = [oddsOf((viewer + 1) % 3), oddsOf((viewer + 2) % 3)];
  const joint = PAIR_PRIOR.map((prior, at) => prior * next[Math.floor(at / KINDS)]! * after[at % KINDS]!);
  const sum = joint.reduce((all, each) => all + each, 0);
  return { evidence, totals, kinds: joint.map((each) => each / sum) };
}

/** The chance of each kind for one seat. For the viewer, this is how the others see it. */
function kindsOf({ totals, kinds }: Beliefs, viewer: number, seat: number): number[] {
  const odds = TEMPERAMENTS.map(({ prior }, kind) => (seat === viewer ? prior * totals[seat]![kind]! : 0));
  if (seat !== viewer) {
    for (let at = 0; at < kinds.length; at++)
      odds[seat === (viewer + 1) % 3 ? Math.floor(at / KINDS) : at % KINDS]! += kinds[at]!;
  }
  const sum = odds.reduce((all, each) => all + each, 0);
  return odds.map((each) => each / sum);
}

/** The chance of each of a seat's possible valuations. The next call overwrites it. */
export function valuationChances(beliefs: Beliefs, viewer: number, seat: number, colors: number): Float64Array {
  const count = valuationCount(colors);
  const weights = beliefs.evidence[seat]!;
  scratch.fill(0);
  for (const [kind, chance] of kindsOf(beliefs, viewer, seat).entries()) {
    const scale = chance / beliefs.totals[seat]![kind]!;
    for (let valuation = 0; valuation < count; valuation++)
      scratch[valuation]! += scale * weights[kind * count + valuation]!;
  }
  return scratch.subarray(0, count);
}

function writeBooks(
  beliefs: Beliefs,
  viewer: number,
  colors: number,
  steps: readonly Step[],
  seats: readonly number[],
): void {
  for (const seat of seats) {
    writePages(NAIVE, seat, colors, possibleValuations(colors, steps, seat), null);
    const chances = valuationChances(beliefs, viewer, seat, colors);
    writePages(SHREWD, seat, colors, EVERY_VALUATION.subarray(0, chances.length), chances);
  }
  openWindows();
}

/**
 * Weighing an offer is the slow part, and each decision of a game shares all but the last with the one before.
 * This holds 128 offers with four colours, and with three enough for the tables of a class of 1,000.
 */
const remembered = new LRUCache<string, Evidence>({ maxSize: 128 * KINDS * MOST_VALUATIONS });

function afterOffer(colors: number, steps: readonly Step[], hands: readonly number[], bid: Bid): Evidence {
  const key = `${colors} ${steps.map((step) => `${step.bid},${step.partner}`).join(' ')} ${bid}`;
  const known = remembered.get(key);
  if (known !== undefined) return known;
  const proposer = steps.length % 3;
  const before = afterSteps(colors, steps);
  writeBooks(seenFrom(proposer, before, colors), proposer, colors, steps, [(proposer + 1) % 3, (proposer + 2) % 3]);
  const weights = before[proposer]!.slice();
  weighOffer(weights, colors, hands, proposer, bid);
  const after = before.with(proposer, weights);
  remembered.set(key, after, { size: weights.length });
  return after;
}

function afterSteps(colors: number, steps: readonly Step[]): Evidence {
  const last = steps.at(-1);
  if (last === undefined) return [0, 1, 2].map(() => new Float64Array(KINDS * valuationCount(colors)).fill(1));
  return afterAnswers(afterOffer(colors, steps.slice(0, -1), last.hands, last.bid), colors, last, steps.length - 1);
}

/** Also writes the books, which stand until the next call. */
export function believe({ colors, seat, steps, hands, pending }: Position, bots?: Question['bots']): Beliefs {
  const evidence = pending === PASS ? afterSteps(colors, steps) : afterOffer(colors, steps, hands, pending);
  const beliefs = seenFrom(seat, evidence, colors, bots);
  writeBooks(beliefs, seat, colors, steps, [0, 1, 2]);
  return beliefs;
}

/** The chance that at least one responder accepts. */
export function chanceOf(
  { evidence, totals, kinds }: Beliefs,
  { colors, seat, steps, hands }: Position,
  bid: Bid,
): number {
  if (bid === PASS) return 0;
  const count = valuationCount(colors);
  const responders = [(seat + 1) % 3, (seat + 2) % 3];
  const refusals = TEMPERAMENTS.map((_, kind) => {
    const chances = acceptChances(colors, kind, bid, steps.length);
    return responders.map((responder) => {
      if (!canFill(hands, responder, bid)) return 1;
      const weights = evidence[responder]!;
      let accepted = 0;
      for (let valuation = count - 1; valuation >= 0; valuation--) {
        accepted += chances[valuation]! * weights[kind * count + valuation]!;
      }
      return 1 - accepted / totals[responder]![kind]!;
    });
  });
  return kinds.reduce(
    (sum, chance, at) => sum + chance * (1 - refusals[Math.floor(at / KINDS)]![0]! * refusals[at % KINDS]![1]!),
    0,
  );
}

/** The weight that the two opponents are thought to put on a partner's gain. */
export function goodwillOf({ kinds }: Beliefs): number {
  return kinds.reduce(
    (sum, chance, at) =>
      sum + (chance * (TEMPERAMENTS[Math.floor(at / KINDS)]!.care + TEMPERAMENTS[at % KINDS]!.care)) / 2,
    0,
  );
}
