import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { chromium } from 'playwright-core';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { type Block, Message } from 'slack-blocks-to-jsx';
import type { Card } from '../../src/chat/card.js';
import { mentionsIn, toMessage } from '../../src/platforms/slack/blocks.js';
import { chromiumPath } from '../../tests/needs.js';

const LOGO = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36"><path d="M0 0h36v36H0z" fill="#14532d"/>' +
    '<circle cx="18" cy="18" r="10" fill="#dc2626" stroke="#fff" stroke-width="4" stroke-dasharray="4 3.85"/></svg>',
)}`;

const PAGE_STYLE = `
  body { margin: 0; padding: 4px 12px; background: #fff; }
  article *:not(code) { font-family: Lato, "Liberation Sans", Arial, sans-serif !important; }
  article { margin: 12px 0; }
  figure { margin: 6px 0 0 44px; font-size: 13px; color: #616061; }
  figure img { display: block; max-width: 100%; border: 1px solid #ddd; border-radius: 8px; }`;

/** The renderer takes `verbatim` to mean no markup at all, and shows a select's choice only once a script has run. */
function forRenderer(key: string, value: { initial_option?: { text: object } } | null): unknown {
  if (key === 'verbatim') return undefined;
  return value?.initial_option ? { ...value, placeholder: value.initial_option.text } : value;
}

function markupOf(card: Card): string {
  const blocks = JSON.parse(JSON.stringify(toMessage(card).blocks, forRenderer)) as Block[];
  const users = mentionsIn(card).map((id) => ({ id, name: id }));
  const time = new Date(2026, 0, 5, 9, 41);
  const message = createElement(Message, {
    blocks,
    name: 'Chiptable',
    logo: LOGO,
    time,
    theme: 'light',
    data: { users },
  });
  const files = (card.files ?? []).map(({ name, bytes, alt }) => {
    const src = `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`;
    return createElement('figure', null, name, alt === undefined ? null : createElement('img', { src, alt }));
  });
  return renderToStaticMarkup(createElement('article', null, message, ...files));
}

/** Draws the blocks that the adapter would send. `width` is in CSS pixels, and a mention shows its user id. */
export async function renderSlack(cards: readonly Card[], outFile: string, width = 390): Promise<void> {
  const executablePath = chromiumPath();
  if (executablePath === undefined) throw new Error('Install Chromium, or name it in CHROMIUM_PATH.');
  const style = readFileSync(createRequire(import.meta.url).resolve('slack-blocks-to-jsx/dist/style.css'), 'utf8');
  const body = cards.map(markupOf).join('');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  try {
    const page = await browser.newPage({ viewport: { width, height: 100 }, deviceScaleFactor: 2, offline: true });
    await page.route('**/*', (route) => route.abort());
    await page.setContent(`<!doctype html><meta charset="utf-8"><style>${style}${PAGE_STYLE}</style>${body}`);
    mkdirSync(dirname(outFile), { recursive: true });
    await page.screenshot({ path: outFile, fullPage: true });
  } finally {
    await browser.close();
  }
}
