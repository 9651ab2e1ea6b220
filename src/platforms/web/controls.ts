import type { Card } from '../../chat/card.js';
import { buttonsOf, selectsOf } from '../../chat/plain-text.js';

/** The ids of a card's buttons and selects. Two cards that have the same ones ask the same question. */
export function controlsOf(card: Card): string {
  return [...buttonsOf(card), ...selectsOf(card)].map(({ id }) => id).join(' ');
}
