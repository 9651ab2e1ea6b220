// biome-ignore-all lint/style/noNonNullAssertion: hot loops over tables of fixed size.
/** Plays the rest of a game in one imagined world. Each player in it acts on its own values and public beliefs alone. */
import { STANDARD_RULES } from '../../game/rule-set.js';
import {
  askedOf,
  type Bid,
  getOf,
  givenOf,
  giveOf,
  NOBODY,
  PASS,
  type Position,
  STRIDE as SHARED_STRIDE,
} from '../position.js';
import { FIRST_EVEN, FIRST_GAINING, MOST_VALUATIONS, RANK, RATIOS, VALUE } from '../valuations.js';
import { BOOKS, NAIVE, narrow, openWindows, SHREWD } from './books.js';
import { bestOffer, casualOffer, scramble, sortColors, TABLE } from './quick-offers.js';
import { acceptChance, TEMPERAMENTS, TEXTBOOK } from './temperaments.js';
import type { World } from './worlds.js';

const { GIVE_TAIL, PAGE_SIZE, pageOf } = BOOKS;

const { hands, values, outlook } = TABLE;
const STRIDE = SHARED_STRIDE;
const TOP = RATIOS.length;
const LAST = STANDARD_RULES.turns - 1;

// These shape the planner's quick play of its own later turns, and were tuned on rollouts alone.
/** On the first turn, how far a chip's worth moves towards what the others would pay, in an offer and in an answer. */
export const OFFER_DRIFT = 0.35;
const ANSWER_DRIFT = 0.7;
/** In dimes for each chip that moves: the profit it holds out for on the first turn, and what a proposer is taken to gain. */
const HOLD_OUT = 1.7;
const PROPOSER_MARGIN = 0.9;
/** How closely, in ranks, a bot's offer gives away the ratio of its two values. */
const TELL = 12;

/** A move to try: a bid, or one of these when the seat answers. */
export type Option = number;
export const DECLINE: Option = 0;
export const ACCEPT: Option = 1;

const start = { colors: 0, seat: 0, turn: 0, pending: PASS, care: 0.5, luck: 0 };
const firstHands = new Int32Array(3 * STRIDE);
const kinds = new Int32Array(3);
const valuations = new Int32Array(3);
/** By `seat * STRIDE + colour`: the higher and the lower of what the other two are thought to value it at. */
const dearest = new Float64Array(3 * STRIDE);
const cheapest = new Float64Array(3 * STRIDE);
/** By seat, in dimes, from the position to the end of the last rollout. */
export const gains = new Int32Array(3);

/** The books must already be written. `care` is the weight that the seat puts on the others' gain. */
export function setTable(position: Position, care: number): void {
  const { colors, seat, steps, pending } = position;
  Object.assign(start, { colors, seat, turn: steps.length, pending, care });
  firstHands.set(position.hands);
  values.set(position.values, seat * STRIDE);
  sortColors(colors, seat);
  for (let each = 0; each < 3; each++) {
    for (let color = 0; color < colors; color++) {
      const mean = (step: number): number =>
        GIVE_TAIL[pageOf(SHREWD, (each + step) % 3, color, color === 0 ? 1 : 0) * PAGE_SIZE]!;
      dearest[each * STRIDE + color] = Math.max(mean(1), mean(2));
      cheapest[each * STRIDE + color] = Math.min(mean(1), mean(2));
    }
  }
}

function seatOpponent(seat: number, kind: number, valuation: number): void {
  kinds[seat] = kind;
  valuations[seat] = valuation;
  for (let color = 0; color < STRIDE; color++) {
    values[seat * STRIDE + color] = VALUE[color * MOST_VALUATIONS + valuation]!;
  }
  sortColors(start.colors, seat);
}

export function enter(world: World): void {
  seatOpponent((start.seat + 1) % 3, world.nextKind, world.nextValuation);
  seatOpponent((start.seat + 2) % 3, world.afterKind, world.afterValuation);
  start.luck = world.luck;
}

/** While turns remain, a chip that could be sold is worth more than its face, and one that could be bought cheaply less. */
export function worthOf(seat: number, color: number, turn: number, drift: number): number {
  const at = seat * STRIDE + color;
  const value = values[at]!;
  const pull = Math.max(0, dearest[at]! - value) - Math.max(0, value - cheapest[at]!);
  return value + (drift * pull * (LAST - turn)) / LAST;
}

function propose(seat: number, turn: number, luck: number): Bid {
  const { colors } = start;
  const kind = kinds[seat]!;
  const own = seat === start.seat;
  if (!own && TEMPERAMENTS[kind]!.ideas > 0) return casualOffer(colors, seat, kind, luck);
  const textbook = !own && kind === TEXTBOOK;
  for (let color = 0; color < colors; color++) outlook[color] = worthOf(seat, color, turn, textbook ? 0 : OFFER_DRIFT);
  return bestOffer(colors, seat, textbook ? NAIVE : SHREWD, own ? start.care : TEMPERAMENTS[kind]!.care);
}

/** `draw` is uniform on 0 to 32767. */
function accepts(seat: number, bid: Bid, turn: number, draw: number): boolean {
  const give = giveOf(bid);
  const get = getOf(bid);
  const given = givenOf(bid);
  const asked = askedOf(bid);
  if (hands[seat * STRIDE + get]! < asked) return false;
  const gain = given * values[seat * STRIDE + give]! - asked * values[seat * STRIDE + get]!;
  const chips = given + asked;
  if (seat !== start.seat) return draw + 0.5 < 32768 * acceptChance(TEMPERAMENTS[kinds[seat]!]!, gain, chips, turn);
  if (gain < 0) return false;
  if (turn === LAST) return gain > 0 || start.care > 0;
  const worth = given * worthOf(seat, give, turn, ANSWER_DRIFT) - asked * worthOf(seat, get, turn, ANSWER_DRIFT);
  return worth + start.care * PROPOSER_MARGIN * chips > (HOLD_OUT * chips * (LAST - turn)) / LAST;
}

function credit(seat: number, color: number, count: number): void {
  hands[seat * STRIDE + color]! += count;
  gains[seat]! += count * values[seat * STRIDE + color]!;
}

function settle(proposer: number, bid: Bid, partner: number): void {
  const give = giveOf(bid);
  const get = getOf(bid);
  const given = givenOf(bid);
  const asked = askedOf(bid);
  if (partner === NOBODY) {
    for (let seat = 0; seat < 3; seat++) {
      if (seat === proposer || hands[seat * STRIDE + get]! < asked) continue;
      narrow(NAIVE, seat, give, get, 0, FIRST_GAINING[given * 32 + asked]!);
      narrow(SHREWD, seat, give, get, 0, FIRST_GAINING[given * 32 + asked]!);
    }
    return;
  }
  narrow(NAIVE, partner, give, get, FIRST_GAINING[given * 32 + asked]!, TOP);
  narrow(SHREWD, partner, give, get, FIRST_GAINING[given * 32 + asked]!, TOP);
  narrow(NAIVE, proposer, give, get, 0, FIRST_EVEN[given * 32 + asked]!);
  credit(proposer, give, -given);
  credit(proposer, get, asked);
  credit(partner, give, given);
  credit(partner, get, -asked);
}

/** Reading an offer in full would take too long here. The shrewd book learns that it pays, and of a bot roughly how well. */
function readOffer(proposer: number, bid: Bid, luck: number): void {
  const give = giveOf(bid);
  const get = getOf(bid);
  narrow(SHREWD, proposer, give, get, 0, FIRST_GAINING[givenOf(bid) * 32 + askedOf(bid)]!);
  if (proposer === start.seat || TEMPERAMENTS[kinds[proposer]!]!.ideas > 0) return;
  const rank = RANK[(give * STRIDE + get) * MOST_VALUATIONS + valuations[proposer]!]!;
  const from = rank - (((luck & 255) * TELL) >> 8);
  narrow(SHREWD, proposer, give, get, from, from + TELL);
}

/** Fills `gains`. */
export function rollOut(option: Option): void {
  for (let at = 0; at < 3 * STRIDE; at++) hands[at] = firstHands[at]!;
  gains[0] = 0;
  gains[1] = 0;
  gains[2] = 0;
  openWindows();
  for (let turn = start.turn; turn < STANDARD_RULES.turns; turn++) {
    const proposer = turn % 3;
    const luck = scramble(start.luck + Math.imul(turn + 1, 0x632be5ab));
    const now = turn === start.turn;
    const bid = !now ? propose(proposer, turn, luck) : start.pending === PASS ? option : start.pending;
    if (bid === PASS) continue;
    if (!now) readOffer(proposer, bid, scramble(luck + 1));
    const next = (proposer + 1) % 3;
    const after = (proposer + 2) % 3;
    const nextAccepts = now && next === start.seat ? option === ACCEPT : accepts(next, bid, turn, luck & 32767);
    const afterAccepts =
      now && after === start.seat ? option === ACCEPT : accepts(after, bid, turn, (luck >> 15) & 32767);
    settle(proposer, bid, nextAccepts && (!afterAccepts || luck < 0) ? next : afterAccepts ? after : NOBODY);
  }
}
