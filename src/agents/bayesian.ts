// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * The Bayesian agent of Qian et al. (arXiv 2509.09071). It keeps the set of values that each opponent might hold,
 * offers whatever maximises its gain times the chance of a taker, and accepts exactly when it gains. Where the
 * paper is silent, it passes when no offer is of use.
 */

import { askedOf, type Bid, bidOf, getOf, givenOf, giveOf, PASS, type Position, STRIDE, tokenBid } from './position.js';
import { possibleValuations } from './possible-valuations.js';
import type { Question } from './thought.js';
import { FIRST_GAINING, MOST_VALUATIONS, RANK, RATIOS } from './valuations.js';
import { answerGain, consideredBids, plainAnswer, plainOffer, type Weighed } from './weighed.js';

const RANKS = RATIOS.length + 1;

// Scratch space, rewritten in full by every call.
const counts = new Int32Array(RANKS);
/** At `(opponent * 16 + give * 4 + get) * RANKS + rank`: the share of the set at that rank or above. */
const shares = new Float64Array(2 * STRIDE * STRIDE * RANKS);

function tabulate(colors: number, possible: Uint16Array, opponent: number): void {
  const size = possible.length;
  for (let a = 0; a < colors; a++) {
    for (let b = a + 1; b < colors; b++) {
      counts.fill(0);
      const ranks = (a * STRIDE + b) * MOST_VALUATIONS;
      for (let at = 0; at < size; at++) counts[RANK[ranks + possible[at]!]!]!++;
      const forward = (opponent * 16 + a * STRIDE + b) * RANKS;
      const backward = (opponent * 16 + b * STRIDE + a) * RANKS;
      let below = 0;
      for (let rank = 0; rank < RANKS; rank++) {
        shares[forward + rank] = (size - below) / size;
        shares[backward + RANKS - 1 - rank] = below / size;
        below += counts[rank]!;
      }
    }
  }
}

function chanceOf({ seat, hands }: Position, give: number, given: number, get: number, asked: number): number {
  let refusal = 1;
  for (let opponent = 0; opponent < 2; opponent++) {
    if (hands[((seat + 1 + opponent) % 3) * STRIDE + get]! < asked) continue;
    refusal *= 1 - shares[(opponent * 16 + give * STRIDE + get) * RANKS + FIRST_GAINING[given * 32 + asked]!]!;
  }
  return 1 - refusal;
}

function bestBid(position: Position): Bid {
  const { colors, seat, values, hands } = position;
  let best = PASS;
  let most = 0;
  for (let get = 0; get < colors; get++) {
    const supply = Math.max(hands[((seat + 1) % 3) * STRIDE + get]!, hands[((seat + 2) % 3) * STRIDE + get]!);
    for (let give = 0; give < colors; give++) {
      if (give === get) continue;
      for (let given = 1; given <= hands[seat * STRIDE + give]!; given++) {
        for (let asked = supply; asked > 0; asked--) {
          const gain = asked * values[get]! - given * values[give]!;
          if (gain <= most) break;
          const expected = gain * chanceOf(position, give, given, get, asked);
          if (expected > most + 1e-9) {
            most = expected;
            best = bidOf(give, given, get, asked);
          }
        }
      }
    }
  }
  return best;
}

export function bayesian(position: Position, question: Question): Weighed {
  if (position.pending !== PASS) return plainAnswer(position, answerGain(position) > 0);
  for (const opponent of [0, 1]) {
    tabulate(
      position.colors,
      possibleValuations(position.colors, position.steps, (position.seat + 1 + opponent) % 3),
      opponent,
    );
  }
  const best = bestBid(position);
  const choice = best === PASS && question.mustOffer ? tokenBid(position) : best;
  const chance = (bid: Bid): number => chanceOf(position, giveOf(bid), givenOf(bid), getOf(bid), askedOf(bid));
  return plainOffer(position, choice, consideredBids(question), chance);
}
