import type { Cents, Color } from '../game/chips.js';
import type { Lot, Offer } from '../game/offer.js';
import { goodName, type Storied } from '../game/scenario.js';
import type { Help, Mode } from '../table/options.js';

const EMOJI: Readonly<Record<Color, string>> = { green: '🟢', red: '🔴', blue: '🔵', purple: '🟣' };

export const HELP_NAMES: Readonly<Record<Help, string>> = {
  advisor: 'Advisor',
  coach: 'Coach',
  delegate: 'Delegate',
  hint: 'Hints',
};

/** `$0.50`, or `-$0.50`. */
export function money(cents: Cents): string {
  const whole = Math.round(cents);
  return `${whole < 0 ? '-' : ''}$${(Math.abs(whole) / 100).toFixed(2)}`;
}

/** `+$0.50`, `-$0.50` or `$0.00`. */
export function signedMoney(cents: Cents): string {
  return `${Math.round(cents) > 0 ? '+' : ''}${money(cents)}`;
}

/** An expected gain is not known to the cent. */
export function roughly(cents: Cents): string {
  return `about ${money(Math.round(cents / 10) * 10)}`;
}

/** Follows "You": `gain $0.50`, `lose $0.50` or `break even`. */
export function gainPhrase(cents: Cents): string {
  return cents === 0 ? 'break even' : `${cents > 0 ? 'gain' : 'lose'} ${money(Math.abs(cents))}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

const NO_STORY: Storied = {};

/** A colour always has its name, or the story's name for it, because emoji alone fail colour-blind readers. */
export function colorName(color: Color, names = NO_STORY, count?: number): string {
  return `${EMOJI[color]} ${goodName(color, names, count)}`;
}

export function chips({ color, count }: Lot, names = NO_STORY): string {
  return `${count} ${colorName(color, names, count)}`;
}

/** From the proposer's side: `3 🔴 red for 2 🟢 green`. */
export function offerWords(offer: Offer, names = NO_STORY): string {
  return `${chips(offer.give, names)} for ${chips(offer.get, names)}`;
}

export function plainLot({ color, count }: Lot, names = NO_STORY): string {
  return `${count} ${goodName(color, names, count)}`;
}

/** For a button, where room is short, and as it would be typed: `3 red for 2 green`. */
export function plainOffer({ give, get }: Offer, names = NO_STORY): string {
  return `${plainLot(give, names)} for ${plainLot(get, names)}`;
}

/** What is traded, of whatever colour. */
export function goods({ scenario }: Storied): string {
  return scenario ? 'goods' : 'chips';
}

/** The line above a list of holdings. */
export function heldBy({ scenario }: Storied): string {
  return scenario ? 'Held by' : 'Chips held by';
}

export function gameBegun({ scenario }: Storied): string {
  return scenario ? 'Your game has begun.' : 'Your chip game has begun.';
}

export function gameTitle({ scenario }: Storied): string {
  return scenario?.title ?? 'Chip game';
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function listed(items: readonly string[], joiner: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}`;
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return counted(seconds, 'second');
  return seconds < 7200 ? counted(Math.round(seconds / 60), 'minute') : counted(Math.round(seconds / 3600), 'hour');
}

export function modeName(mode: Mode): string {
  if (mode === 'all') return 'Advisor, Coach and Delegate';
  if (mode === 'chosen') return 'each player’s own choice of help';
  return mode === 'none' ? 'no AI' : HELP_NAMES[mode];
}

/** Cuts untrusted text to one short line, never through the middle of a character. */
export function clipped(words: string, most: number): string {
  const letters = [...words.replace(/[\p{Cc}\s\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim()];
  return letters.length <= most ? letters.join('') : `${letters.slice(0, most - 1).join('')}…`;
}
