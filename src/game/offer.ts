import { amountOf, type Cents, type Color, type Hand, type Values } from './chips.js';

export interface Lot {
  readonly color: Color;
  readonly count: number;
}

/** Always from the proposer's side: they give `give` and get `get`. */
export interface Offer {
  readonly give: Lot;
  readonly get: Lot;
}

/** A null offer is a pass. The shapes are those of the agent protocol. */
export type Move = { readonly offer: Offer | null } | { readonly accept: boolean };

export function proposerGain(offer: Offer, values: Values): Cents {
  return offer.get.count * amountOf(values, offer.get.color) - offer.give.count * amountOf(values, offer.give.color);
}

export function responderGain(offer: Offer, values: Values): Cents {
  return proposerGain({ give: offer.get, get: offer.give }, values);
}

export function canPay(hand: Hand, lot: Lot): boolean {
  return amountOf(hand, lot.color) >= lot.count;
}

export function sameOffer(a: Offer | null, b: Offer | null): boolean {
  if (a === null || b === null) return a === b;
  const sameLot = (x: Lot, y: Lot): boolean => x.color === y.color && x.count === y.count;
  return sameLot(a.give, b.give) && sameLot(a.get, b.get);
}

export function sameMove(a: Move, b: Move): boolean {
  if ('offer' in a) return 'offer' in b && sameOffer(a.offer, b.offer);
  return 'accept' in b && a.accept === b.accept;
}
