// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * A simulated person, fitted to the aggregates of the 144 human games in Qian et al. (arXiv 2509.09071).
 * It answers at people's rates. It draws an offer in proportion to its appeal: some profit, a price that looks
 * fair, a modest size and a liking for equal counts. `npm run bench` shows the fit.
 */
import { type Random, seeded } from '../base/random.js';
import {
  askedOf,
  type Bid,
  bidGain,
  bidOf,
  canFill,
  getOf,
  givenOf,
  giveOf,
  NOBODY,
  PASS,
  type Position,
  STRIDE,
  tokenBid,
} from './position.js';
import type { Question } from './thought.js';
import { MOST_CHIPS, MOST_VALUATIONS, VALUE } from './valuations.js';
import { answerGain, consideredBids, plainAnswer, plainOffer, type Weighed } from './weighed.js';

/** Coefficients of an offer's log appeal, fitted by matching the published moments in self-play. */
const APPEAL = {
  logGain: 1.13,
  noGain: -1.29,
  loss: -2.68,
  dimeLost: -0.02,
  logChance: 1.9,
  logChips: 1.57,
  chip: -0.48,
  lopsided: -1.13,
  equalCounts: 0.64,
  roundCount: 0.96,
  refusedBefore: -2.49,
} as const;

/** The share of people who accepted a gain of this many dimes. */
function acceptanceRate(gain: number): number {
  if (gain < 0) return gain < -10 ? 0.046 : 0.11;
  if (gain === 0) return 0.46;
  return gain <= 5 ? 0.86 : gain <= 10 ? 0.883 : 0.947;
}

const SIDE = MOST_CHIPS + 1;
const MOST_GAIN = MOST_CHIPS * 10;
const strangers = new Map<number, number>();

/** The chance that one person with unknown values accepts. Only green differs from the other colours. */
function strangerChance(bid: Bid): number {
  const give = giveOf(bid) === 0 ? 0 : 1;
  const get = getOf(bid) === 0 ? 0 : 2;
  const key = bidOf(give, givenOf(bid), get, askedOf(bid));
  let chance = strangers.get(key);
  if (chance === undefined) {
    chance = 0;
    for (let valuation = 0; valuation < 100; valuation++) {
      const value = (color: number): number => VALUE[color * MOST_VALUATIONS + valuation]!;
      chance += acceptanceRate(givenOf(bid) * value(give) - askedOf(bid) * value(get)) / 100;
    }
    strangers.set(key, chance);
  }
  return chance;
}

function termsAppeal(bid: Bid): number {
  const [given, asked] = [givenOf(bid), askedOf(bid)];
  return Math.exp(
    APPEAL.logChance * Math.log(strangerChance(bid)) +
      APPEAL.logChips * Math.log(given + asked) +
      APPEAL.chip * (given + asked) +
      APPEAL.lopsided * Math.abs(Math.log(given / asked)) +
      APPEAL.equalCounts * Number(given === asked) +
      APPEAL.roundCount * (Number(given % 5 === 0) + Number(asked % 5 === 0)),
  );
}

const GAIN_APPEAL = Float64Array.from({ length: 2 * MOST_GAIN + 1 }, (_, at) => {
  const gain = at - MOST_GAIN;
  if (gain > 0) return gain ** APPEAL.logGain;
  return Math.exp(gain === 0 ? APPEAL.noGain : APPEAL.loss - APPEAL.dimeLost * gain);
});
/** By bid, filled in as bids are met. */
const TERMS_APPEAL = new Float64Array(SIDE << 9);

/** The lowest price, in chips asked for each chip given, at which this swap of colours has found no taker. */
function refusedPrice({ steps }: Position, give: number, get: number): number {
  let price = Number.POSITIVE_INFINITY;
  for (const { bid, partner } of steps) {
    if (bid === PASS || partner !== NOBODY || giveOf(bid) !== give || getOf(bid) !== get) continue;
    price = Math.min(price, askedOf(bid) / givenOf(bid));
  }
  return price;
}

const bids = new Int32Array(STRIDE * STRIDE * SIDE * SIDE);
const running = new Float64Array(bids.length);

function drawBid(position: Position, random: Random, leastGain: number): Bid {
  const { colors, seat, values, hands } = position;
  const shy = Math.exp(APPEAL.refusedBefore);
  let count = 0;
  let total = 0;
  for (let get = 0; get < colors; get++) {
    const supply = Math.max(hands[((seat + 1) % 3) * STRIDE + get]!, hands[((seat + 2) % 3) * STRIDE + get]!);
    for (let give = 0; give < colors; give++) {
      if (give === get) continue;
      const refused = refusedPrice(position, give, get);
      for (let given = 1; given <= hands[seat * STRIDE + give]!; given++) {
        for (let asked = 1; asked <= supply; asked++) {
          const bid = bidOf(give, given, get, asked);
          const gain = bidGain(bid, values);
          if (gain < leastGain) continue;
          TERMS_APPEAL[bid] ||= termsAppeal(bid);
          total += TERMS_APPEAL[bid]! * GAIN_APPEAL[gain + MOST_GAIN]! * (asked / given >= refused ? shy : 1);
          bids[count] = bid;
          running[count++] = total;
        }
      }
    }
  }
  const mark = random() * total;
  for (let at = 0; at < count; at++) if (running[at]! > mark) return bids[at]!;
  return PASS;
}

export function humanLike(position: Position, question: Question): Weighed {
  const random = seeded(question.seed);
  if (position.pending !== PASS) return plainAnswer(position, random() < acceptanceRate(answerGain(position)));
  // A person may slip, but an offer made only because the table forbids passing must not lose money.
  const drawn = drawBid(position, random, question.mustOffer ? 0 : -MOST_GAIN);
  const choice = drawn === PASS && question.mustOffer ? tokenBid(position) : drawn;
  const chance = (bid: Bid): number => {
    const payers = [0, 1, 2].filter((seat) => seat !== position.seat && canFill(position.hands, seat, bid)).length;
    return payers === 0 ? 0 : 1 - (1 - strangerChance(bid)) ** payers;
  };
  return plainOffer(position, choice, consideredBids(question), chance);
}
