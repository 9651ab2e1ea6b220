/**
 * The chip game of Qian et al. (arXiv 2509.09071). Three players start with the same chips and propose
 * in turn. The proposer offers chips of one colour for chips of another. The other
 * two answer in private, and if both accept, one is drawn. The paper has no pass; we allow one.
 * The numbers (how many turns and chips, and what a chip can be worth) are in `rule-set.ts`.
 */

import { amountOf, byColor, type Color, type Hand } from './chips.js';
import { canPay, type Lot, type Offer } from './offer.js';
import type { Rules } from './rule-set.js';
import { type BySeat, bySeat, othersOf, type Seat } from './seat.js';

/** No game has more chips of one colour. It keeps an unfillable offer a small number. */
export const MOST_ASKED = 999;

/** All that is public about a finished turn. */
export interface Turn {
  readonly offer: Offer | null;
  readonly partner: Seat | null;
}

export type Holdings = BySeat<Hand>;

export type OfferFault =
  | { readonly kind: 'colorNotInPlay'; readonly color: Color }
  | { readonly kind: 'sameColor' }
  | { readonly kind: 'badCount' }
  | { readonly kind: 'notHeld'; readonly lot: Lot; readonly held: number };

export type TurnFault =
  | OfferFault
  | { readonly kind: 'gameOver'; readonly turns: number }
  | { readonly kind: 'tradedOnPass' }
  | { readonly kind: 'tradedWithSelf' }
  | { readonly kind: 'partnerCannotPay'; readonly partner: Seat; readonly lot: Lot; readonly held: number };

/** Turns count from 0 in code and from 1 wherever a person reads them. */
export function proposerOf(turn: number): Seat {
  return (turn % 3) as Seat;
}

export function startingHoldings(colors: readonly Color[], rules: Rules): Holdings {
  return bySeat(() => byColor(colors, () => rules.startingChips));
}

function swap(hand: Hand, out: Lot, into: Lot): Hand {
  return {
    ...hand,
    [out.color]: amountOf(hand, out.color) - out.count,
    [into.color]: amountOf(hand, into.color) + into.count,
  };
}

export function afterTurn(holdings: Holdings, proposer: Seat, { offer, partner }: Turn): Holdings {
  if (offer === null || partner === null) return holdings;
  return bySeat((seat) => {
    if (seat === proposer) return swap(holdings[seat], offer.give, offer.get);
    return seat === partner ? swap(holdings[seat], offer.get, offer.give) : holdings[seat];
  });
}

export function holdingsAfter(colors: readonly Color[], turns: readonly Turn[], rules: Rules): Holdings {
  return turns.reduce((held, turn, index) => afterTurn(held, proposerOf(index), turn), startingHoldings(colors, rules));
}

/** The responders who hold what the offer asks for. */
export function ableToPay(holdings: Holdings, proposer: Seat, offer: Offer): readonly Seat[] {
  return othersOf(proposer).filter((seat) => canPay(holdings[seat], offer.get));
}

/** An offer that loses money, or that nobody can fill, is legal. */
export function offerFault(hand: Hand, offer: Offer): OfferFault | null {
  for (const { color, count } of [offer.give, offer.get]) {
    if (hand[color] === undefined) return { kind: 'colorNotInPlay', color };
    if (!Number.isInteger(count) || count < 1 || count > MOST_ASKED) return { kind: 'badCount' };
  }
  if (offer.give.color === offer.get.color) return { kind: 'sameColor' };
  if (canPay(hand, offer.give)) return null;
  return { kind: 'notHeld', lot: offer.give, held: amountOf(hand, offer.give.color) };
}

function turnFault(holdings: Holdings, index: number, { offer, partner }: Turn, rules: Rules): TurnFault | null {
  if (index >= rules.turns) return { kind: 'gameOver', turns: rules.turns };
  if (offer === null) return partner === null ? null : { kind: 'tradedOnPass' };
  const proposer = proposerOf(index);
  const fault = offerFault(holdings[proposer], offer);
  if (fault !== null || partner === null) return fault;
  if (partner === proposer) return { kind: 'tradedWithSelf' };
  if (canPay(holdings[partner], offer.get)) return null;
  return { kind: 'partnerCannotPay', partner, lot: offer.get, held: amountOf(holdings[partner], offer.get.color) };
}

/** The first impossible turn of a history, if it has one. */
export function historyFault(
  colors: readonly Color[],
  turns: readonly Turn[],
  rules: Rules,
): { readonly turn: number; readonly fault: TurnFault } | null {
  let holdings = startingHoldings(colors, rules);
  for (const [index, turn] of turns.entries()) {
    const fault = turnFault(holdings, index, turn, rules);
    if (fault !== null) return { turn: index, fault };
    holdings = afterTurn(holdings, proposerOf(index), turn);
  }
  return null;
}

/** For files, logs and programs. What a player reads is in `screens`. */
export function describeFault(fault: TurnFault): string {
  switch (fault.kind) {
    case 'colorNotInPlay':
      return `${fault.color} is not in this game`;
    case 'sameColor':
      return 'an offer needs two different colours';
    case 'badCount':
      return `a count must be a whole number from 1 to ${MOST_ASKED}`;
    case 'notHeld':
      return `the proposer offers ${fault.lot.count} ${fault.lot.color} but holds ${fault.held}`;
    case 'gameOver':
      return `a game has only ${fault.turns} turns`;
    case 'tradedOnPass':
      return 'a pass cannot have a partner';
    case 'tradedWithSelf':
      return 'the proposer cannot be the partner';
    case 'partnerCannotPay':
      return `seat ${fault.partner} pays ${fault.lot.count} ${fault.lot.color} but holds ${fault.held}`;
  }
}
