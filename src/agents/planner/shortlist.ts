// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import { type Bid, bidOf, getOf, giveOf, type Position, STRIDE } from '../position.js';
import { SHREWD } from './books.js';
import { lookAt, prospect, supplyOf } from './prospect.js';
import { OFFER_DRIFT, worthOf } from './rollout.js';

interface Candidate {
  readonly bid: Bid;
  readonly logPrice: number;
  readonly logSize: number;
  promise: number;
}

/** Below this chance that somebody would profit, an offer is not worth a turn. */
const LEAST_CHANCE = 0.02;
/** The share of promise lost to each pick of the same two colours, and the further share when the terms are close too. */
const SAME_SWAP = 0.06;
const SAME_TERMS = 0.25;

const sameSwap = (a: Bid, b: Bid): boolean => giveOf(a) === giveOf(b) && getOf(a) === getOf(b);

/** Every offer that does not lose money and that somebody might profit from. The planner never counts on a blunder. */
function soundOffers({ colors, seat, values, hands, steps }: Position, care: number): Candidate[] {
  const found: Candidate[] = [];
  const worth = values.map((_, color) => worthOf(seat, color, steps.length, OFFER_DRIFT));
  for (let get = 0; get < colors; get++) {
    const supply = supplyOf(hands, seat, get);
    for (let give = 0; give < colors; give++) {
      if (give === get) continue;
      for (let given = 1; given <= hands[seat * STRIDE + give]!; given++) {
        for (let asked = Math.ceil((given * values[give]!) / values[get]!); asked <= supply; asked++) {
          lookAt(SHREWD, hands, seat, give, given, get, asked);
          if (prospect.chance < LEAST_CHANCE) break;
          const gain = asked * values[get]! - given * values[give]!;
          // A sure profit keeps some promise even when the chips might do better later.
          const outlook = Math.max(gain / 4, asked * worth[get]! - given * worth[give]!);
          const promise = prospect.chance * (outlook + care * prospect.partnerGain);
          if (promise <= 0) continue;
          const bid = bidOf(give, given, get, asked);
          found.push({ bid, logPrice: Math.log(asked / given), logSize: Math.log(asked * given) / 2, promise });
        }
      }
    }
  }
  return found;
}

/** The most promising offers, best first. Each one picked crowds out those like it, so that the list is varied. */
export function shortlist(position: Position, care: number, length: number): Bid[] {
  const candidates = soundOffers(position, care);
  const picked: Bid[] = [];
  while (picked.length < Math.min(length, candidates.length)) {
    const best = candidates.reduce((leader, each) => (each.promise > leader.promise ? each : leader));
    picked.push(best.bid);
    best.promise = 0;
    for (const each of candidates) {
      if (!sameSwap(each.bid, best.bid)) continue;
      const distance = ((each.logPrice - best.logPrice) / 0.12) ** 2 + ((each.logSize - best.logSize) / 0.25) ** 2;
      each.promise *= 1 - SAME_SWAP - SAME_TERMS / (1 + distance);
    }
  }
  return picked;
}
