import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import { type Offer, proposerGain, sameOffer } from '../../game/offer.js';
import { othersOf } from '../../game/seat.js';
import { holdingsIn, type SeatView } from '../../game/view.js';

/** The median count in people's offers (Qian et al., arXiv 2509.09071). */
const USUAL_COUNT = 4;

function withCounts({ give, get }: Offer, given: number, asked: number): Offer {
  return { give: { color: give.color, count: given }, get: { color: get.color, count: asked } };
}

/**
 * What a player might have offered in place of `chosen`: their cheapest colour for their dearest, one for one; the
 * chosen offer at half the size; and the chosen offer at a higher price. Each is legal, fillable and profitable.
 */
export function obviousOffers(view: SeatView, chosen: Offer | null): Offer[] {
  const { seat, values } = view;
  const holdings = holdingsIn(view);
  const held = (color: Color): number => amountOf(holdings[seat], color);
  const supply = (color: Color): number => Math.max(...othersOf(seat).map((other) => amountOf(holdings[other], color)));
  const byValue = colorsOf(values).toSorted((a, b) => amountOf(values, a) - amountOf(values, b));
  const [cheap, dear] = [byValue.find((color) => held(color) > 0), byValue.findLast((color) => supply(color) > 0)];
  const offers: Offer[] = [];
  if (cheap !== undefined && dear !== undefined) {
    const wanted = chosen?.give.count ?? USUAL_COUNT;
    const count = Math.min(wanted, held(cheap), supply(dear));
    // A player would not think of a swap that too few chips are left for.
    if (2 * count > wanted) offers.push({ give: { color: cheap, count }, get: { color: dear, count } });
  }
  if (chosen !== null) {
    const [given, asked] = [chosen.give.count, chosen.get.count];
    const half = Math.ceil(given / 2);
    const step = Math.ceil(asked / 5);
    offers.push(
      withCounts(chosen, half, Math.round((asked * half) / given)),
      asked + step <= supply(chosen.get.color)
        ? withCounts(chosen, given, asked + step)
        : withCounts(chosen, given - Math.ceil(given / 5), asked),
    );
  }
  return offers.filter(
    (offer, at) =>
      offer.give.count > 0 &&
      proposerGain(offer, values) > 0 &&
      ![chosen, ...offers.slice(0, at)].some((other) => sameOffer(offer, other)),
  );
}
