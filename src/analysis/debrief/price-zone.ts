/** The zone of possible agreement: the prices at which a trade profits both sides. All of it is public after the reveal. */
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import type { Deal } from '../../game/deal.js';
import { type Lot, type Offer, proposerGain, responderGain } from '../../game/offer.js';
import { ableToPay, type Holdings, holdingsAfter } from '../../game/rules.js';
import { othersOf, SEATS, type Seat } from '../../game/seat.js';
import { dealOf } from '../../table/views.js';
import type { DecisionRow } from '../decisions.js';
import { type Estimate, shareOf } from '../estimate.js';
import type { GameRow } from '../games.js';
import type { Keyed } from './ranking.js';

/** In chips asked. The proposer gains from `low` up, and the responder gains and can pay up to `high`. */
export interface Zone {
  readonly responder: Seat;
  readonly low: number;
  readonly high: number;
}

function zonesOf(deal: Deal, holdings: Holdings, proposer: Seat, give: Lot, get: Color): Zone[] {
  const breakEven = (seat: Seat): number => (give.count * amountOf(deal[seat], give.color)) / amountOf(deal[seat], get);
  return othersOf(proposer).flatMap((responder) => {
    const low = Math.floor(breakEven(proposer)) + 1;
    const high = Math.min(Math.ceil(breakEven(responder)) - 1, amountOf(holdings[responder], get));
    return low <= high ? [{ responder, low, high }] : [];
  });
}

/** Whether two players could still both have gained when the game ended. If so, it was not Pareto efficient. */
export function hasTradeLeft({ table: { game } }: GameRow): boolean {
  const deal = dealOf(game);
  const colors = colorsOf(deal[0]);
  const holdings = holdingsAfter(colors, game.turns, game.rules);
  const lotsOf = (seat: Seat): Lot[] =>
    colors.flatMap((color) =>
      Array.from({ length: amountOf(holdings[seat], color) }, (_, at) => ({ color, count: at + 1 })),
    );
  return SEATS.some((seat) =>
    lotsOf(seat).some((give) =>
      colors.some((get) => get !== give.color && zonesOf(deal, holdings, seat, give, get).length > 0),
    ),
  );
}

const REFUSAL_KINDS = ['price', 'noZone', 'suited', 'unpayable'] as const;
/** `price`: asking for another number of chips would have profited both. `suited`: it did already. */
export type RefusalKind = (typeof REFUSAL_KINDS)[number];

/** An offer that asked for a little too much. */
export interface NearMiss {
  readonly proposer: Seat;
  readonly offer: Offer;
  readonly deal: Deal;
  readonly zone: Zone;
}

export interface Refusals {
  readonly kinds: readonly Keyed<RefusalKind>[];
  readonly price: Estimate;
  readonly example: NearMiss | null;
}

/** The slide draws a box for each price up to the one asked. */
const MOST_ASKED_IN_EXAMPLE = 10;

function refusalOf(
  { game, cluster, turn, seat }: DecisionRow,
  offer: Offer,
): { cluster: string; kind: RefusalKind; misses: NearMiss[] } {
  const { turns, rules } = game.table.game;
  const deal = dealOf(game.table.game);
  const holdings = holdingsAfter(colorsOf(deal[0]), turns.slice(0, turn), rules);
  const able = ableToPay(holdings, seat, offer);
  const zones = zonesOf(deal, holdings, seat, offer.give, offer.get.color);
  const suited = proposerGain(offer, deal[seat]) > 0 && able.some((each) => responderGain(offer, deal[each]) > 0);
  const kind = suited ? 'suited' : able.length === 0 ? 'unpayable' : zones.length > 0 ? 'price' : 'noZone';
  const asked = offer.get.count;
  const misses = zones
    .filter(
      ({ responder, high }) =>
        kind === 'price' && able.includes(responder) && asked > high && asked <= MOST_ASKED_IN_EXAMPLE,
    )
    .map((zone) => ({ proposer: seat, offer, deal, zone }));
  return { cluster, kind, misses };
}

/** The plainest example has a wide zone, a price on each side of it, and a responder who would really have lost. */
function clarity({ offer, deal, zone: { low, high, responder } }: NearMiss): number {
  return (
    Math.min(4, high - low) +
    Number(low > 1) +
    2 * Number(responderGain(offer, deal[responder]) < 0) -
    (offer.get.count - high) / 4
  );
}

export function refusalsOf(chosen: readonly DecisionRow[]): Refusals {
  const refused = chosen.flatMap((row) =>
    row.kind === 'offer' && row.offer !== null && !row.traded ? [refusalOf(row, row.offer)] : [],
  );
  const share = (key: RefusalKind): Estimate => shareOf(refused, ({ kind }) => kind === key);
  const [example = null] = refused.flatMap(({ misses }) => misses).sort((a, b) => clarity(b) - clarity(a));
  return { kinds: REFUSAL_KINDS.map((key) => ({ key, figure: share(key) })), price: share('price'), example };
}
