/** Real pages in Chromium, used as a person would: by what their buttons say. */
import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

export const PHONE = { width: 360, height: 640 };
export const LAPTOP = { width: 1280, height: 720 };

/** A browser of its own, which fails the test on a script error, a breach of the page's policy or a request to elsewhere. */
export async function openPage(browser: Browser, url: string, viewport = PHONE) {
  const context = await browser.newContext({ viewport, reducedMotion: 'reduce' });
  const page = await context.newPage();
  const trouble: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => trouble.push(String(error)));
  page.on('console', (line) => line.text().includes('Content Security Policy') && trouble.push(line.text()));
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || trouble.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export async function joinAs(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
}

/** axe finds nothing, and nothing is wider than the screen. */
export async function expectAccessible(page: Page, colorScheme: 'light' | 'dark' = 'light') {
  await page.emulateMedia({ colorScheme });
  // The default mode opens a blank page for each run, which is slow.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}

/** Passes, declines and takes the first answer to each question, until the current card's title matches. */
export function playOn(page: Page, until: RegExp) {
  // It runs in the page, since asking Chromium for each button costs more than the whole game.
  return page.evaluate(async (title) => {
    for (;;) {
      const card = document.querySelector('.current');
      if (title.test(card?.querySelector('h2')?.textContent ?? '')) return;
      const buttons = [...(card?.querySelectorAll('button') ?? [])];
      const idle = buttons.find(({ textContent }) => /^(Pass|Decline|Got it|I agree|Skip|No AI|1)$/.test(textContent));
      (/Quiz \d/.test(card?.textContent ?? '') ? buttons[0] : idle)?.click();
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
  }, until);
}
