import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import type { Card } from '../../src/chat/card.js';
import { chromiumPath } from '../../tests/needs.js';
import { messageHtml, type TableContext } from './discord-html.js';

const PHONE_WIDTH = 390;
/** Lato is near the width of Discord's own font, which is not free. The rest makes the desktop components wrap as a phone does. */
const STYLE = `
  body { margin: 0; }
  discord-messages, discord-message { font-family: 'gg sans', 'Noto Sans', Lato, 'DejaVu Sans Condensed', sans-serif, 'Noto Color Emoji'; border: 0; }
  discord-message { padding-right: 12px; }
  discord-action-row { flex-wrap: wrap; }
  discord-string-select-menu { width: 100%; min-width: 0; box-sizing: border-box; }
  h3 { font-size: 1rem; margin: 8px 0; color: #f2f3f5; }
  small { display: block; font-size: 0.8125rem; line-height: 1.3; color: #a3a6aa; }
  code, pre { background: #1e1f22; border-radius: 4px; font: 0.85em 'DejaVu Sans Mono', monospace; padding: 0.15em; }
  pre { margin: 4px 0; padding: 6px; white-space: pre-wrap; }
  discord-file-attachment { display: block; max-width: calc(100vw - 84px); overflow: hidden; border-radius: 8px; }
  img { max-width: 100%; border-radius: 8px; }
`;

async function componentsScript(): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: "export * from '@skyra/discord-components-core';", resolveDir: import.meta.dirname },
    bundle: true,
    globalName: 'discordComponents',
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

/** Draws cards into a PNG, offline, as a likeness of Discord's dark theme. `width` is in CSS pixels, drawn at twice that. */
export async function renderDiscord(
  cards: readonly Card[],
  outFile: string,
  width = PHONE_WIDTH,
  context: TableContext = {},
): Promise<void> {
  const executablePath = chromiumPath();
  if (executablePath === undefined) throw new Error('Rendering needs Chromium, on the PATH or named by CHROMIUM_PATH.');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  try {
    const page = await browser.newPage({ viewport: { width, height: 100 }, deviceScaleFactor: 2, offline: true });
    const messages = cards.map((card) => messageHtml(card, context)).join('');
    await page.setContent(`<!doctype html><style>${STYLE}</style><discord-messages>${messages}</discord-messages>`);
    await page.addScriptTag({ content: await componentsScript() });
    await page.locator('discord-messages').screenshot({ path: outFile });
  } finally {
    await browser.close();
  }
}
