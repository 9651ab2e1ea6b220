import type { Card } from './card.js';

/** Moves every time on a card back by `aheadMs`, so that a deadline is right by its reader's own clock. */
export function withLocalTimes(card: Card, aheadMs: number): Card {
  if (aheadMs < 1000) return card;
  const blocks = card.blocks.map((block) => {
    if (!('text' in block) || typeof block.text === 'string') return block;
    const text = block.text.map((span) =>
      typeof span !== 'string' && 'time' in span ? { ...span, time: span.time - aheadMs } : span,
    );
    return { ...block, text };
  });
  return { ...card, blocks };
}
