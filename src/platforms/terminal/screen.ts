import { styleText } from 'node:util';
import type { Button, Card, Span } from '../../chat/card.js';
import { paragraphsOf } from '../../chat/plain-text.js';

/** Control characters in a model's words must not drive the terminal. */
function printable(words: string): string {
  return words.replace(/[^\P{Cc}\n]/gu, ' ');
}

export function drawCard(card: Card, choices: readonly Button[], colored: boolean): string {
  const strong = (words: string): string => (colored ? styleText('bold', printable(words)) : printable(words));
  const draw = (span: Span): string => {
    if (typeof span === 'string') return printable(span);
    if ('bold' in span) return strong(span.bold);
    if ('time' in span) return new Date(span.time).toLocaleTimeString();
    return 'code' in span ? printable(span.code) : '';
  };
  const title = card.title === undefined ? [] : [strong(`── ${card.title} ──`)];
  const menu =
    choices.length === 0 ? [] : [choices.map(({ label }, index) => `${strong(`[${index + 1}]`)} ${label}`).join('  ')];
  return `\n${[...title, ...paragraphsOf(card, draw), ...menu].join('\n')}\n`;
}
