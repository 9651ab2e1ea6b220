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

const LONGEST_WORD = 10;

function wordOf(name: string, at: number): string {
  const letters = [...(name.split(' ').at(at) ?? name)];
  return letters.length > LONGEST_WORD ? `${letters.slice(0, LONGEST_WORD - 3).join('')}…` : letters.join('');
}

/** For narrow columns: each good by its first word, or else its last, where that tells them apart. */
export function briefly({ scenario }: Storied): Storied {
  if (!scenario) return {};
  const { goods } = scenario;
  const at = [0, -1].find(
    (at) => new Set(goods.map(({ many }) => wordOf(many, at).toLowerCase())).size === goods.length,
  );
  if (at === undefined) return { scenario };
  const brief = goods.map((good) => ({ ...good, one: wordOf(good.one, at), many: wordOf(good.many, at) }));
  return { scenario: { ...scenario, goods: brief } };
}
