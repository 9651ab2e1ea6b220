// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/**
 * The Bayesian agent of Qian et al. (arXiv 2509.09071). It keeps the set of values that each opponent might hold,
 * offers whatever maximises its gain times the chance of a taker, and accepts exactly when it gains. Where the
 * paper is silent, it passes when no offer is of use.
 */

import { askedOf, type Bid, bidOf, getOf, givenOf, giveOf, PASS, type Position, STRIDE, tokenBid } from './position.js';
import { possibleValuations } from './possible-valuations.js';
import { massByRank, PAGE_SIZE, project, writeTails } from './ratio-masses.js';
import type { Question } from './thought.js';
import { FIRST_GAINING } from './valuations.js';
import { answerGain, consideredBids, plainAnswer, plainOffer, type Weighed } from './weighed.js';

/** At `(opponent * 16 + give * 4 + get) * PAGE_SIZE + rank`: the share of the set at that rank or above. */
const shares = new Float64Array(2 * STRIDE * STRIDE * PAGE_SIZE);

function tabulate({ colors, steps, seat }: Position, opponent: number): void {
  project(possibleValuations(colors, steps, (seat + 1 + opponent) % 3), null);
  const page = (give: number, get: number): number => (opponent * 16 + give * STRIDE + get) * PAGE_SIZE;
  for (let a = 0; a < colors; a++) {
    for (let b = a + 1; b < colors; b++) writeTails(massByRank(a, b), shares, page(a, b), shares, page(b, a));
  }
}

function chanceOf({ seat, hands }: Position, give: number, given: number, get: number, asked: number): number {
  let refusal = 1;
  for (let opponent = 0; opponent < 2; opponent++) {
    if (hands[((seat + 1 + opponent) % 3) * STRIDE + get]! < asked) continue;
    refusal *= 1 - shares[(opponent * 16 + give * STRIDE + get) * PAGE_SIZE + FIRST_GAINING[given * 32 + asked]!]!;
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
        const cost = given * values[give]!;
        // A higher price never has a better chance, so each chance bounds the rest of the row.
        for (let asked = Math.floor((cost + most) / values[get]!) + 1; asked <= supply; asked++) {
          const chance = chanceOf(position, give, given, get, asked);
          if (chance * (supply * values[get]! - cost) <= most) break;
          const expected = chance * (asked * values[get]! - cost);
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
  tabulate(position, 0);
  tabulate(position, 1);
  const best = bestBid(position);
  const choice = best === PASS && question.mustOffer ? tokenBid(position) : best;
  const chance = (bid: Bid): number => chanceOf(position, giveOf(bid), givenOf(bid), getOf(bid), askedOf(bid));
  return plainOffer(position, choice, consideredBids(question), chance);
}
