import { type Button, type Card, type Select, type Span, spansOf } from './card.js';

export function buttonsOf(card: Card): Button[] {
  return card.blocks.flatMap((block) => (block.kind === 'buttons' ? block.buttons : []));
}

export function selectsOf(card: Card): Select[] {
  return card.blocks.flatMap((block) => (block.kind === 'select' ? [block] : []));
}

/** A card's text blocks and notes, each drawn span by span. */
export function paragraphsOf(card: Card, draw: (span: Span) => string): string[] {
  return card.blocks.flatMap((block) => ('text' in block ? [spansOf(block.text).map(draw).join('')] : []));
}
