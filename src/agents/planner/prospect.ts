// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
import { STRIDE } from '../position.js';
import { FIRST_GAINING } from '../valuations.js';
import { BOOKS } from './books.js';

const { TAIL, GIVE_TAIL, GET_TAIL, PAGE_SIZE, pageOf } = BOOKS;

/** What `lookAt` found: the chance that somebody would profit, and that partner's mean gain in dimes. */
export const prospect = { chance: 0.5, partnerGain: 0.5 };

/** Reads a book whose windows are open. */
export function lookAt(
  book: number,
  hands: readonly number[],
  proposer: number,
  give: number,
  given: number,
  get: number,
  asked: number,
): void {
  let refusal = 1;
  let shares = 0;
  let gains = 0;
  for (let step = 1; step < 3; step++) {
    const seat = (proposer + step) % 3;
    if (hands[seat * STRIDE + get]! < asked) continue;
    const at = pageOf(book, seat, give, get) * PAGE_SIZE + FIRST_GAINING[given * 32 + asked]!;
    refusal *= 1 - TAIL[at]!;
    shares += TAIL[at]!;
    gains += given * GIVE_TAIL[at]! - asked * GET_TAIL[at]!;
  }
  prospect.chance = 1 - refusal;
  prospect.partnerGain = shares > 1e-12 ? gains / shares : 0;
}

/** The most chips of a colour that either responder holds. */
export function supplyOf(hands: readonly number[], proposer: number, color: number): number {
  return Math.max(hands[((proposer + 1) % 3) * STRIDE + color]!, hands[((proposer + 2) % 3) * STRIDE + color]!);
}
