// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import { type Bid, bidOf, type Position, STRIDE } from '../position.js';
import { SHREWD } from './books.js';
import { lookAt, prospect, supplyOf } from './prospect.js';
import { worthOf } from './rollout.js';
import { T } from './tuning.js';

interface Candidate {
  readonly bid: Bid;
  readonly logPrice: number;
  readonly logSize: number;
  promise: number;
}

const swapOf = (bid: Bid): number => bid & 15;

/** Every offer that does not lose money and that somebody might profit from. The planner never counts on a blunder. */
function soundOffers({ colors, seat, values, hands, steps }: Position, care: number): Candidate[] {
  const found: Candidate[] = [];
  const worth = values.map((_, color) =>
    worthOf(seat, color, steps.length, T.offerUp * T.shadowRoot, T.offerDown * T.shadowRoot),
  );
  for (let get = 0; get < colors; get++) {
    const supply = supplyOf(hands, seat, get);
    for (let give = 0; give < colors; give++) {
      if (give === get) continue;
      for (let given = 1; given <= hands[seat * STRIDE + give]!; given++) {
        for (let asked = Math.ceil((given * values[give]!) / values[get]!); asked <= supply; asked++) {
          lookAt(SHREWD, hands, seat, give, given, get, asked);
          if (prospect.chance < T.least) break;
          const gain = asked * values[get]! - given * values[give]!;
          const promise =
            prospect.chance *
            (Math.max(gain / 4, asked * worth[get]! - given * worth[give]!) + care * prospect.partnerGain);
          if (promise > 0)
            found.push({
              bid: bidOf(give, given, get, asked),
              logPrice: Math.log(asked / given),
              logSize: Math.log(asked * given) / 2,
              promise,
            });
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
      if (swapOf(each.bid) !== swapOf(best.bid)) continue;
      const distance = ((each.logPrice - best.logPrice) / 0.12) ** 2 + ((each.logSize - best.logSize) / 0.25) ** 2;
      each.promise *= 1 - T.crowdBase - T.crowd / (1 + distance);
    }
  }
  return picked;
}
