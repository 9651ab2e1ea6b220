// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/** The offers that players make inside a rollout, where each has about a microsecond to think. */
import { normal, seeded } from '../../base/random.js';
import { type Bid, bidOf, PASS, STRIDE as SHARED_STRIDE } from '../position.js';
import { FIRST_GAINING } from '../valuations.js';
import { BOOKS, NAIVE, shareFrom } from './books.js';
import { TEMPERAMENTS } from './temperaments.js';

const { TAIL, GIVE_TAIL, GET_TAIL, WINDOW, PAGE_SIZE, pageOf } = BOOKS;

// Local copies, for the same reason that `BOOKS` is unpacked.
const STRIDE = SHARED_STRIDE;
const firstGaining = FIRST_GAINING;

/** The imagined table, by `seat * STRIDE + colour`. */
const hands = new Int32Array(3 * STRIDE);
const values = new Int32Array(3 * STRIDE);
/** At `seat * STRIDE + place`: the seat's colours from cheapest to dearest. */
const order = new Int32Array(3 * STRIDE);
/** What the proposer takes each colour to be worth, given the trades that may still come. */
const outlook = new Float64Array(STRIDE);
export const TABLE = { hands, values, outlook } as const;

/** Call after setting a seat's values. Trying its likeliest swaps first lets `bestOffer` dismiss the rest at a glance. */
export function sortColors(colors: number, seat: number): void {
  for (let color = 0; color < colors; color++) {
    let place = seat * STRIDE + color;
    for (
      ;
      place > seat * STRIDE && values[seat * STRIDE + order[place - 1]!]! > values[seat * STRIDE + color]!;
      place--
    ) {
      order[place] = order[place - 1]!;
    }
    order[place] = color;
  }
}

/** A 32-bit hash. Luck is a function of world and turn, so that rival moves meet the same luck. */
export function scramble(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** A walk ends once the worth has fallen to this share of its best. */
const PAST_THE_PEAK = 0.8;

/**
 * The offer with the best expected worth. Doubling both counts doubles the worth and keeps the chance, so the best
 * offer nearly always uses all that one side holds. Only that edge is walked, from generous to greedy.
 */
export function bestOffer(colors: number, seat: number, book: number, care: number): Bid {
  const next = seat === 2 ? 0 : seat + 1;
  const after = 3 - seat - next;
  let best = PASS;
  let most = 1e-9;
  for (let dear = colors - 1; dear >= 0; dear--) {
    const get = order[seat * STRIDE + dear]!;
    const rich = hands[next * STRIDE + get]! >= hands[after * STRIDE + get]! ? next : after;
    const poor = next + after - rich;
    const richHolds = hands[rich * STRIDE + get]!;
    const poorHolds = hands[poor * STRIDE + get]!;
    if (richHolds === 0) continue;
    const getValue = values[seat * STRIDE + get]!;
    const getWorth = outlook[get]!;
    for (let cheap = 0; cheap < colors; cheap++) {
      const give = order[seat * STRIDE + cheap]!;
      const held = hands[seat * STRIDE + give]!;
      if (give === get || held === 0) continue;
      const giveValue = values[seat * STRIDE + give]!;
      const giveWorth = outlook[give]!;
      if (richHolds * getValue < giveValue || (care === 0 && richHolds * getWorth - giveWorth <= most)) continue;
      const richPage = pageOf(book, rich, give, get);
      const poorPage = pageOf(book, poor, give, get);
      const richLow = richPage * PAGE_SIZE + WINDOW[2 * richPage]!;
      const richHigh = richPage * PAGE_SIZE + WINDOW[2 * richPage + 1]!;
      const poorLow = poorPage * PAGE_SIZE + WINDOW[2 * poorPage]!;
      const poorHigh = poorPage * PAGE_SIZE + WINDOW[2 * poorPage + 1]!;
      const richScale = 1 / (TAIL[richLow]! - TAIL[richHigh]!);
      const poorScale = 1 / (TAIL[poorLow]! - TAIL[poorHigh]!);

      // First the edge where only the richer responder can pay, then the edge where both can.
      for (let both = 0; both < 2; both++) {
        const supply = both === 1 ? poorHolds : richHolds;
        const least = both === 1 ? 1 : poorHolds + 1;
        if (supply < least) continue;
        let given = held;
        let asked = Math.max(least, ((held * giveValue + getValue - 1) / getValue) | 0);
        if (asked > supply) {
          asked = supply;
          given = ((supply * getValue) / giveValue) | 0;
        }
        const ceiling = supply * getWorth - giveWorth;
        let peak = 0;
        while (given > 0) {
          const rank = firstGaining[given * 32 + asked]!;
          const richAt = Math.min(richHigh, Math.max(richLow, richPage * PAGE_SIZE + rank));
          const poorAt = both === 1 ? Math.min(poorHigh, Math.max(poorLow, poorPage * PAGE_SIZE + rank)) : poorHigh;
          const richShare = (TAIL[richAt]! - TAIL[richHigh]!) * richScale;
          const poorShare = (TAIL[poorAt]! - TAIL[poorHigh]!) * poorScale;
          const chance = richShare + poorShare - richShare * poorShare;
          if (chance < 0.01) break;
          let shared = 0;
          if (care > 0) {
            const richGain =
              given * (GIVE_TAIL[richAt]! - GIVE_TAIL[richHigh]!) - asked * (GET_TAIL[richAt]! - GET_TAIL[richHigh]!);
            const poorGain =
              given * (GIVE_TAIL[poorAt]! - GIVE_TAIL[poorHigh]!) - asked * (GET_TAIL[poorAt]! - GET_TAIL[poorHigh]!);
            shared = care * (richGain * richScale * (1 - poorShare / 2) + poorGain * poorScale * (1 - richShare / 2));
          }
          if (chance * ceiling + shared <= most) break;
          const worth = chance * (asked * getWorth - given * giveWorth) + shared;
          if (peak > 0 && worth < peak * PAST_THE_PEAK) break;
          if (worth > peak) peak = worth;
          if (worth > most) {
            most = worth;
            best = bidOf(give, given, get, asked);
          }
          if (asked < supply) asked++;
          else given--;
        }
      }
    }
  }
  return best;
}

const IDEAS = 256;
/** At `2 * (kind * IDEAS + idea)`: two counts that might come to a person's mind. They are equal four times in ten. */
const COUNTS = new Uint8Array(2 * TEMPERAMENTS.length * IDEAS);
const random = seeded(1);
for (let at = 0; at < COUNTS.length; at += 2) {
  const size = TEMPERAMENTS[Math.floor(at / 2 / IDEAS)]!.lot * Math.exp(0.55 * normal(random) - 0.15);
  const tilt = random() < 0.4 ? 1 : Math.exp(0.3 * normal(random));
  COUNTS.set(
    [size * tilt, size / tilt].map((count) => Math.min(10, Math.max(1, Math.round(count)))),
    at,
  );
}

/** A person's offer: the best of the few swaps that come to mind, each turned the way that pays. */
export function casualOffer(colors: number, seat: number, kind: number, luck: number): Bid {
  const next = seat === 2 ? 0 : seat + 1;
  const after = 3 - seat - next;
  let best = PASS;
  let most = 0;
  let ideas = TEMPERAMENTS[kind]!.ideas;
  // A swap that cannot be made does not count as an idea, up to a point.
  for (let tries = ideas + 4; tries > 0 && ideas > 0; tries--) {
    const bits = scramble(luck + Math.imul(tries, 0x9e3779b9));
    const first = ((bits & 255) * colors) >> 8;
    const second = (first + 1 + ((((bits >> 8) & 255) * (colors - 1)) >> 8)) % colors;
    const at = 2 * (kind * IDEAS + ((bits >> 16) & 255));
    const gain = COUNTS[at + 1]! * values[seat * STRIDE + second]! - COUNTS[at]! * values[seat * STRIDE + first]!;
    const give = gain > 0 ? first : second;
    const get = first + second - give;
    const given = COUNTS[gain > 0 ? at : at + 1]!;
    const asked = COUNTS[gain > 0 ? at + 1 : at]!;
    const nextPays = hands[next * STRIDE + get]! >= asked;
    const afterPays = hands[after * STRIDE + get]! >= asked;
    if (gain === 0 || hands[seat * STRIDE + give]! < given || !(nextPays || afterPays)) continue;
    ideas--;
    const rank = firstGaining[given * 32 + asked]!;
    const nextShare = nextPays ? shareFrom(pageOf(NAIVE, next, give, get), rank) : 0;
    const afterShare = afterPays ? shareFrom(pageOf(NAIVE, after, give, get), rank) : 0;
    const chance = 0.1 + nextShare + afterShare - nextShare * afterShare;
    const worth = Math.abs(gain) * chance * chance;
    if (worth > most) {
      most = worth;
      best = bidOf(give, given, get, asked);
    }
  }
  return best;
}
