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
