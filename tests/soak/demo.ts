import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { chromiumPath, needs } from '../needs.js';
import { button } from '../platforms/web/pages.js';

/** An installed `chiptable demo` serves its page, and a game on it reaches its end. */
export async function playsInBrowser(binary: string, cwd: string) {
  if (!needs('chromium', 'the installed demo')) return;
  const env = { PATH: dirname(process.execPath) };
  const child = spawn(binary, ['demo', '--no-open', '--port', '0'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu'] });
  try {
    const [printed] = await Promise.race([once(child.stdout, 'data'), ended]);
    const page = await browser.newPage();
    page.setDefaultTimeout(180_000);
    await page.goto(/http:\/\/127\.0\.0\.1:\d+\//.exec(String(printed))[0]);
    await button(page, 'Play two bots').click();
    await button(page, 'Delegate game').click();
    expect(await page.getByRole('heading', { name: 'Game over' }).textContent()).toMatch(/\$\d+\.\d\d for you/);
  } finally {
    child.kill();
    await Promise.all([browser.close(), ended]);
  }
}
