/**
 * A second model of people, built unlike `human-like` and unlike anything the planner expects, to show that the
 * planner's lead does not rest on one model. It has a persona for a whole game, misjudges its own values, haggles
 * by conceding on a refused offer, and answers by a logistic rule on its return.
 */
import type { Player } from '../src/arena/match.js';
import { normal, pick, type Random, seeded, seedFrom } from '../src/base/random.js';
import { amountOf, type Color, colorsOf } from '../src/game/chips.js';
import { type Offer, proposerGain } from '../src/game/offer.js';
import { othersOf } from '../src/game/seat.js';
import { holdingsIn, type SeatView } from '../src/game/view.js';

function personaOf({ seat, values }: SeatView): { boldness: number; fog: number; greed: number } {
  const random = seeded(seedFrom(seat, JSON.stringify(values)));
  return { boldness: 0.25 + 0.6 * random(), fog: 0.05 + 0.35 * random(), greed: 0.5 * random() };
}

function accepts(view: SeatView, offer: Offer, random: Random): boolean {
  const worth = (side: Offer['give']): number => side.count * amountOf(view.values, side.color);
  const margin = Math.log(worth(offer.give) / worth(offer.get)) - 0.03;
  if (random() < 0.06) return random() < 0.4;
  return random() < 1 / (1 + Math.exp((-2 * margin) / personaOf(view).fog));
}

function propose(view: SeatView, random: Random): Offer | null {
  const { boldness, fog, greed } = personaOf(view);
  const holdings = holdingsIn(view);
  const held = (color: Color): number => amountOf(holdings[view.seat], color);
  const supply = (color: Color): number =>
    Math.max(...othersOf(view.seat).map((seat) => amountOf(holdings[seat], color)));

  const last = view.turns.at(-3);
  if (last?.offer && last.partner === null && random() < 0.5) {
    const softer = { give: last.offer.give, get: { ...last.offer.get, count: last.offer.get.count - 1 } };
    if (softer.give.count <= held(softer.give.color) && proposerGain(softer, view.values) > 0) return softer;
  }

  const felt = colorsOf(view.values)
    .map((color) => ({ color, value: amountOf(view.values, color) * Math.exp(fog * normal(random)) }))
    .sort((a, b) => a.value - b.value);
  const give = felt.find(({ color }) => held(color) > 0);
  const wanted = felt.filter(({ color }) => color !== give?.color && supply(color) > 0);
  if (give === undefined || wanted.length === 0) return null;
  const get = pick(random, [...wanted.slice(-1), ...wanted.slice(-2)]);

  const breakEven = give.value / get.value;
  const price =
    breakEven < 1 && random() < 0.35 ? 1 : Math.max(1.1 * breakEven, Math.exp(greed - 0.2 + 0.3 * normal(random)));
  const given = Math.max(
    1,
    Math.round(Math.min(held(give.color), supply(get.color) / price, 10 * boldness * (0.5 + random()))),
  );
  const asked = Math.min(supply(get.color), Math.max(1, Math.round(given * price)));
  return { give: { color: give.color, count: given }, get: { color: get.color, count: asked } };
}

export const haggler: Player = {
  name: 'haggler',
  move: (view, seed) =>
    view.offer === undefined
      ? { offer: propose(view, seeded(seed)) }
      : { accept: accepts(view, view.offer, seeded(seed)) },
};
