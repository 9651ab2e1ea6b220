// npx tsx scripts/render/browser.ts docs/images/browser.png
// Plays the built `chiptable demo` on a phone, and puts two of its screens side by side.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../../tests/needs.js';

const PHONE = { width: 390, height: 700 };
const cwd = mkdtempSync(join(tmpdir(), 'chiptable-render-'));
const args = [resolve('dist/src/cli/main.js'), 'demo', '--no-open', '--port', '0'];
const demo = spawn(process.execPath, args, { cwd, env: {}, stdio: ['ignore', 'pipe', 'ignore'] });
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu'] });
try {
  const page = await browser.newPage({ viewport: PHONE, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(90_000);
  await page.goto(/http\S+/.exec(String(await once(demo.stdout, 'data')))[0]);
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  await button('Play two bots').click();
  const shots: Record<string, string> = {};
  while (!shots.offer || !shots.answer) {
    const title = await page.locator('.timed h2').textContent();
    const kind = title.includes('offer') ? 'offer' : 'answer';
    await page.emulateMedia({ colorScheme: kind === 'offer' ? 'light' : 'dark' });
    await button('Ask Advisor').click();
    if (kind === 'offer') await button('Edit it').click();
    await page.locator(kind === 'offer' ? '.verdict.gain' : '.timed .primary').waitFor();
    await page.mouse.move(0, 0);
    await page.evaluate('scrollTo(0, 0)');
    shots[kind] = (await page.screenshot({ animations: 'disabled' })).toString('base64');
    await page.locator('.timed .primary').click();
    await page.getByRole('heading', { name: title }).waitFor({ state: 'hidden' });
  }
  const sheet = await browser.newPage({
    viewport: { width: 2 * PHONE.width + 24, height: PHONE.height + 2 },
    deviceScaleFactor: 1.5,
  });
  const picture = (png: string) =>
    `<img width="${PHONE.width}" style="border:1px solid #888;border-radius:16px" src="data:image/png;base64,${png}">`;
  await sheet.setContent(
    `<body style="margin:0;display:flex;justify-content:space-between">${picture(shots.offer)}${picture(shots.answer)}`,
  );
  await sheet.screenshot({ path: process.argv[2], omitBackground: true });
} finally {
  demo.kill();
  await Promise.all([browser.close(), once(demo, 'exit')]);
  rmSync(cwd, { recursive: true, force: true });
}
