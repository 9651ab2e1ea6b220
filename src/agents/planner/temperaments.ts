// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/** The kinds of opponent that the planner tells apart. They are broad on purpose: none is a copy of `human-like`. */
import { STANDARD_RULES } from '../../game/rule-set.js';

export interface Temperament {
  /** Tables tend to hold one family: bots of one make, or people. */
  readonly family: 'textbook' | 'strategist' | 'person';
  readonly prior: number;
  /** The chance of answering against its interest when very little is at stake. */
  readonly slip: number;
  /** The chance of accepting a trade that gains nothing. */
  readonly even: number;
  /** The chance that it turns down a thin profit on the first turn, hoping for better. It fades to nothing by the last. */
  readonly patience: number;
  /** The weight it puts on its partner's gain. */
  readonly care: number;
  /** An offer's odds grow with these powers of what it is worth and of its chance. */
  readonly worthPower: number;
  readonly chancePower: number;
  /** The share of offers that have nothing to do with its values. */
  readonly lapse: number;
  /** For a person: the usual count of chips on one side of an offer, and how many offers come to mind. */
  readonly lot: number;
  readonly ideas: number;
}

const BOT = { slip: 0.002, lot: 10, ideas: 0 };
const PERSON = { family: 'person', even: 0.45, patience: 0, care: 0 } as const;

export const TEMPERAMENTS: readonly Temperament[] = [
  {
    ...BOT,
    family: 'textbook',
    prior: 0.25,
    even: 0.005,
    patience: 0,
    care: 0,
    worthPower: 0,
    chancePower: 0,
    lapse: 0.002,
  },
  {
    ...BOT,
    family: 'strategist',
    prior: 0.15,
    even: 0.6,
    patience: 0.95,
    care: 0.55,
    worthPower: 9,
    chancePower: 6,
    lapse: 0.03,
  },
  {
    ...BOT,
    family: 'strategist',
    prior: 0.1,
    even: 0.55,
    patience: 0.55,
    care: 1,
    worthPower: 7,
    chancePower: 5,
    lapse: 0.06,
  },
  { ...PERSON, prior: 0.13, slip: 0.05, worthPower: 3, chancePower: 3, lapse: 0.03, lot: 6, ideas: 10 },
  { ...PERSON, prior: 0.27, slip: 0.17, worthPower: 1, chancePower: 2, lapse: 0.07, lot: 4, ideas: 4 },
  { ...PERSON, prior: 0.1, slip: 0.32, worthPower: 1, chancePower: 1, lapse: 0.25, lot: 3, ideas: 2 },
];

export const KINDS = TEMPERAMENTS.length;
/** The paper's Bayesian agent. */
export const TEXTBOOK = 0;

/** The chance that two opponents were drawn from one family, and not independently. */
const KINSHIP = 0.7;

/** At `first * KINDS + second`. */
export const PAIR_PRIOR = Float64Array.from({ length: KINDS * KINDS }, (_, at) => {
  const first = TEMPERAMENTS[Math.floor(at / KINDS)]!;
  const second = TEMPERAMENTS[at % KINDS]!;
  const family = TEMPERAMENTS.reduce((sum, each) => sum + (each.family === first.family ? each.prior : 0), 0);
  return first.prior * second.prior * (1 - KINSHIP + (first.family === second.family ? KINSHIP / family : 0));
});

/** People's slips halve when this many dimes are at stake. */
const STAKE = 11;
/** Patience halves at a gain of this many dimes for each chip that moves. */
const RICH_MARGIN = 2.5;

/** `gain` is the responder's, in dimes, and `chips` counts both sides of the trade. */
export function acceptChance(temperament: Temperament, gain: number, chips: number, turn: number): number {
  const slip = (temperament.slip * STAKE) / (STAKE + Math.abs(gain));
  if (gain < 0) return slip;
  const keen = gain === 0 ? temperament.even : 1 - slip;
  if (temperament.patience === 0) return keen;
  const margin = gain / (chips * RICH_MARGIN);
  return (
    keen *
    (1 -
      (temperament.patience * (STANDARD_RULES.turns - 1 - turn)) / (STANDARD_RULES.turns - 1) / (1 + margin * margin))
  );
}
