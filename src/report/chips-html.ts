import type { Lot } from '../game/offer.js';
import { goodName, type Storied } from '../game/scenario.js';
import { type Seat, seatLetter } from '../game/seat.js';
import { html, type Markup } from './markup.js';

export function badge(seat: Seat): Markup {
  return html`<b class="seat seat${seat}">${seatLetter(seat)}</b>`;
}

export function chipsOf({ color, count }: Lot, names: Storied): Markup {
  return html`<span class="lot ${color}">${count} ${goodName(color, names, count)}</span>`;
}

/** For narrow columns: each good by its first word, or else its last, where that tells them apart. */
export function briefly({ scenario }: Storied): Storied {
  if (!scenario) return {};
  const cut = [0, -1]
    .map((at) => (name: string) => name.split(' ').at(at) ?? name)
    .find((word) => new Set(scenario.goods.map(({ many }) => word(many).toLowerCase())).size === scenario.goods.length);
  const goods = scenario.goods.map((good) => (cut ? { ...good, one: cut(good.one), many: cut(good.many) } : good));
  return { scenario: { ...scenario, goods } };
}
