import { styleText } from 'node:util';
import type { Button, Card, Span } from '../../chat/card.js';
import { paragraphsOf } from '../../chat/plain-text.js';

const WIDTH = 78;

/** Control characters in a model's words must not drive the terminal. */
function printable(words: string): string {
  return words.replace(/[^\P{Cc}\n]/gu, ' ');
}

/** Prints cards. Printed text cannot change, so of a card that follows itself it prints only what is new. */
export class Screen {
  private last: { readonly title: string | undefined; readonly paragraphs: readonly string[] } | null = null;

  constructor(
    private readonly write: (text: string) => void,
    private readonly colored: boolean,
  ) {}

  /** `asked`: the person wants to see it, even if nothing in it is new. */
  print(card: Card, choices: readonly Button[], asked: boolean): void {
    const paragraphs = [...paragraphsOf(card, (span) => this.draw(span)), ...this.menu(choices)];
    const seen = card.title !== undefined && card.title === this.last?.title ? this.last.paragraphs : null;
    const news = paragraphs.filter((paragraph) => !seen?.includes(paragraph));
    this.last = { title: card.title, paragraphs };
    const heading = card.title === undefined ? [] : [this.strong(`── ${card.title} ──`)];
    if (seen === null || (asked && news.length === 0)) this.write(`\n${[...heading, ...paragraphs].join('\n')}\n`);
    else if (news.length > 0) this.write(`\n${news.join('\n')}\n`);
  }

  private menu(choices: readonly Button[]): string[] {
    const rows: { text: string; width: number }[] = [];
    for (const [index, { label }] of choices.entries()) {
      const [text, width, row] = [`${this.strong(`[${index + 1}]`)} ${label}`, label.length + 6, rows.at(-1)];
      if (row === undefined || row.width + width > WIDTH) rows.push({ text, width });
      else rows[rows.length - 1] = { text: `${row.text}  ${text}`, width: row.width + width };
    }
    return rows.length === 0 ? [] : [rows.map(({ text }) => text).join('\n')];
  }

  private strong(words: string): string {
    return this.colored ? styleText('bold', printable(words)) : printable(words);
  }

  private draw(span: Span): string {
    if (typeof span === 'string') return printable(span);
    if ('bold' in span) return this.strong(span.bold);
    if ('time' in span) return new Date(span.time).toLocaleTimeString();
    return 'code' in span ? printable(span.code) : '';
  }
}
