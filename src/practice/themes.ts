/** For each theme, the moves to choose from in a position, and the one that looks obvious. */
import { evaluationOf } from '../agents/evaluation.js';
import type { Thought } from '../agents/thought.js';
import { type Random, shuffled } from '../base/random.js';
import { amountOf, type Color, colorsOf } from '../game/chips.js';
import { type Move, type Offer, proposerGain, responderGain, sameOffer } from '../game/offer.js';
import { ableToPay, offerFault, type Turn } from '../game/rules.js';
import { othersOf } from '../game/seat.js';
import { holdingsIn, type SeatView } from '../game/view.js';
import { BOTH_ANSWERS, type GeneratedTheme } from './puzzle.js';

export interface Position {
  readonly view: SeatView;
  readonly random: Random;
  /** A theme with two opposite traps sets this one or the other, so that no rule of thumb solves all its puzzles. */
  readonly greedyTrap: boolean;
  /** The planner's search, here or in another view. */
  search(consider?: readonly Move[], view?: SeatView): Thought;
}

export interface Draft {
  readonly choices: readonly Move[];
  readonly obvious: Move;
}

const MOST_CHOICES = 4;
/** An offer with less chance of a taker than this would fool nobody. */
const LEAST_CHANCE = 0.05;

function trade(given: number, give: Color, asked: number, get: Color): Offer {
  return { give: { color: give, count: given }, get: { color: get, count: asked } };
}

/** Nobody is tempted by an offer that loses money or that cannot be filled. */
function isPlausible(view: SeatView, offer: Offer): boolean {
  const holdings = holdingsIn(view);
  const legal = offerFault(holdings[view.seat], offer) === null;
  return legal && proposerGain(offer, view.values) > 0 && ableToPay(holdings, view.seat, offer).length > 0;
}

function distinct(offers: readonly Offer[]): Offer[] {
  return offers.filter((offer, at) => offers.findIndex((other) => sameOffer(offer, other)) === at);
}

function movesOf(offers: readonly Offer[]): Move[] {
  return offers.map((offer) => ({ offer }));
}

function draftOf(offers: readonly Offer[], obvious: Offer | undefined): Draft | null {
  return obvious === undefined || offers.length < 3 ? null : { choices: movesOf(offers), obvious: { offer: obvious } };
}

/** The biggest offers of one colour for another, at a few mark-ups on the proposer's own values. */
function fullOffers(view: SeatView, give: Color, get: Color): Offer[] {
  const holdings = holdingsIn(view);
  const supply = Math.max(...othersOf(view.seat).map((seat) => amountOf(holdings[seat], get)));
  return [1.3, 1.8, 2.5, 4, 6]
    .map((markUp) => {
      const price = (markUp * amountOf(view.values, give)) / amountOf(view.values, get);
      const given = Math.min(amountOf(holdings[view.seat], give), Math.round(supply / price));
      return trade(given, give, Math.min(supply, Math.round(given * price)), get);
    })
    .filter((offer) => isPlausible(view, offer));
}

/** The obvious swap is the cheapest colour for the dearest. Each swap is shown on the best terms found for it. */
function colors({ view, random, search }: Position, best: Offer): Draft | null {
  const ranked = colorsOf(view.values).toSorted((a, b) => amountOf(view.values, a) - amountOf(view.values, b));
  const isObvious = ({ give, get }: Offer): boolean => give.color === ranked[0] && get.color === ranked.at(-1);
  if (isObvious(best)) return null;
  const swaps = ranked
    .flatMap((give) => ranked.filter((get) => get !== give).map((get) => ({ give, get })))
    .filter(({ give, get }) => give !== best.give.color || get !== best.get.color)
    .map(({ give, get }) => fullOffers(view, give, get));
  const thought = search(movesOf(swaps.flat()));
  const worth = (offer: Offer): number => evaluationOf(thought, { offer })?.value ?? 0;
  const rivals = swaps.flatMap((offers) => offers.toSorted((a, b) => worth(b) - worth(a)).slice(0, 1));
  const obvious = rivals.filter(isObvious);
  const credible = rivals.filter((offer) => (evaluationOf(thought, { offer })?.chance ?? 0) >= LEAST_CHANCE);
  const offers = distinct([best, ...obvious, ...shuffled(random, credible)]).slice(0, MOST_CHOICES);
  return draftOf(shuffled(random, offers), obvious[0]);
}

/** About one price, in lots of several sizes. The obvious lot is the smallest, or else the largest. */
function size({ view, greedyTrap }: Position, best: Offer): Draft | null {
  const { give, get } = best;
  const scaled = (greedyTrap ? [0.5, 1, 1.5, 2] : [0.25, 0.5, 0.75, 1]).map((share) => {
    const given = Math.round(give.count * share);
    return trade(given, give.color, Math.round((get.count * given) / give.count), get.color);
  });
  const offers = distinct(scaled.filter((offer) => isPlausible(view, offer)));
  return draftOf(offers, offers.at(greedyTrap ? -1 : 0));
}

/** The larger lot stays, and the smaller one varies. The obvious price is the safest, or else the highest. */
function price({ view, random, greedyTrap }: Position, { give, get }: Offer): Draft | null {
  const step = Math.min(give.count, get.count) > 4 ? 2 : 1;
  const raised = (by: number): Offer =>
    give.count <= get.count
      ? trade(give.count - by, give.color, get.count, get.color)
      : trade(give.count, give.color, get.count + by, get.color);
  // The best price takes any place in the row but the obvious one's.
  const below = Number(!greedyTrap) + Math.floor(random() * (MOST_CHOICES - 1));
  const offers = Array.from({ length: MOST_CHOICES }, (_, at) => raised((at - below) * step)).filter((offer) =>
    isPlausible(view, offer),
  );
  return draftOf(offers, offers.at(greedyTrap ? -1 : 0));
}

function isRefused({ offer, partner }: Turn): boolean {
  return offer !== null && partner === null;
}

/** The obvious offer is the planner's own, had it not seen the offers that nobody took. The chips held are the same. */
function reading({ view, random, search }: Position, best: Offer): Draft | null {
  const turns = view.turns.map((turn) => (isRefused(turn) ? { offer: null, partner: null } : turn));
  const { choice, others } = search([], { ...view, turns });
  const blind = [choice, ...others]
    .flatMap(({ move }) => ('offer' in move && move.offer !== null ? [move.offer] : []))
    .filter((offer) => isPlausible(view, offer));
  return draftOf(shuffled(random, distinct([best, ...blind])), blind[0]);
}

/** Of an offer that profits the seat, the obvious answer goes by the count of chips: to take more, and to refuse fewer. */
function answer({ view: { offer, values }, greedyTrap }: Position): Draft | null {
  if (offer === undefined || responderGain(offer, values) <= 0) return null;
  const looksGood = offer.give.count >= offer.get.count;
  return looksGood === greedyTrap ? { choices: BOTH_ANSWERS, obvious: { accept: looksGood } } : null;
}

const OFFER_THEMES = { colors, size, price, reading };

/** Null where the position does not suit the theme. */
export function draftFor(theme: GeneratedTheme, position: Position): Draft | null {
  if (theme === 'answer') return answer(position);
  if (theme === 'reading' && position.view.turns.filter(isRefused).length < 2) return null;
  const { move } = position.search().choice;
  const best = 'offer' in move ? move.offer : null;
  return best !== null && isPlausible(position.view, best) ? OFFER_THEMES[theme](position, best) : null;
}
