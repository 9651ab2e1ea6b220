/** @module-tag slow */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { findingsOf } from '../../src/analysis/debrief/findings.js';
import { COMMENT } from '../../src/classroom/questions.js';
import { deckOf } from '../../src/report/deck.js';
import { pageOf } from '../../src/report/page.js';
import { type ClassPlan, simulatedClass } from '../analysis/simulated-class.js';
import { chromiumPath, needs } from '../needs.js';

const PROJECTOR = { width: 1920, height: 1080 };
const PHONE = { width: 390, height: 844 };
const TITLE = `</title><script>window.ran=1</script>"'&amp;${'W'.repeat(36)}`;
const ANSWER = `<img src=x onerror="window.ran=1"></details>${'W'.repeat(100)}`;

function htmlOf(plan: ClassPlan) {
  const findings = findingsOf(simulatedClass(plan).dataset);
  return pageOf(findings, deckOf(findings));
}

describe.runIf(needs('chromium', 'the debrief page'))('the debrief in Chromium', () => {
  let browser: Browser;
  let folder: string;
  let pages: Record<'lesson' | 'workshop', string>;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'debrief-'));
    const protocol = { title: TITLE, closing: [COMMENT] };
    pages = {
      lesson: htmlOf({ players: 47, standIns: 2, earlyEnds: 1, sharedDeals: true, comment: ANSWER, protocol }),
      workshop: htmlOf({ players: 5, preset: 'workshop', sharedDeals: true, protocol: { colors: 4 } }),
    };
    browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu', '--disable-quic'] });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  async function open(html: string, options: BrowserContextOptions = {}) {
    const file = join(folder, 'debrief.html');
    writeFileSync(file, html);
    const page = await browser.newPage({ viewport: PROJECTOR, offline: true, ...options });
    const [faults, requests] = [[], []] as string[][];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    return { page, faults, requests };
  }

  const showing = (page: Page) => page.locator('.slide:visible').evaluateAll((all) => all.map(({ id }) => id).join());

  it('shows one slide at a time, moved by keys, with no error and no request', async () => {
    const { page, faults, requests } = await open(pages.lesson);
    const seen = [await showing(page)];
    for (const key of [
      'ArrowLeft',
      'ArrowRight',
      'PageDown',
      'ArrowUp',
      'Space',
      'End',
      'ArrowRight',
      'PageUp',
      'Home',
    ]) {
      await page.keyboard.press(key);
      seen.push(await showing(page));
    }
    expect(seen.join(' ')).toBe('opening opening gap market gap market method method privacy opening');
    expect(faults).toEqual([]);
    expect(requests).toHaveLength(1);
  });

  it('moves by taps and buttons on a phone, and keeps its place on a reload', async () => {
    const { page } = await open(pages.lesson, { viewport: PHONE, hasTouch: true, isMobile: true });
    await page.touchscreen.tap(370, 300);
    await expect.poll(() => showing(page), { timeout: 60_000 }).toBe('gap');
    await page.getByLabel('Next slide').tap();
    await expect.poll(() => showing(page), { timeout: 60_000 }).toBe('market');
    await page.reload();
    await page.touchscreen.tap(8, 300);
    await expect.poll(() => showing(page), { timeout: 60_000 }).toBe('gap');
  });

  it('goes on with Space after a click on the back button', async () => {
    const { page } = await open(pages.lesson);
    for (const label of ['Next slide', 'Next slide', 'Previous slide']) await page.getByLabel(label).click();
    await page.keyboard.press('Space');
    expect(await showing(page)).toBe('market');
  });

  it('moves with a sideways swipe, and not with a scroll', async () => {
    const { page } = await open(pages.lesson, { viewport: PHONE, hasTouch: true, isMobile: true });
    const device = await page.context().newCDPSession(page);
    const seen = [];
    for (const [x, y] of [
      [60, 400],
      [60, 400],
      [190, 100],
      [340, 410],
    ]) {
      await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 200, y: 400 }] });
      await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y }] });
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      seen.push(await showing(page));
    }
    expect(seen).toEqual(['gap', 'market', 'market', 'gap']);
  });

  it('keeps the speaker’s notes in a window of their own, which turns with the slides', async () => {
    const { page, faults } = await open(pages.lesson);
    await page.keyboard.press('Space');
    const [notes] = await Promise.all([page.waitForEvent('popup'), page.keyboard.press('n')]);
    await notes.locator('#gap.current aside').waitFor();
    expect(await page.locator('aside:visible').count()).toBe(0);
    await notes.keyboard.press('PageDown');
    await page.locator('#market').waitFor();
    await page.keyboard.press('PageDown');
    await notes.locator('#overrides.current aside').waitFor();
    expect(faults).toEqual([]);
  });

  it('opens the reason for a withheld slide at that slide’s link, and jumps from the appendix', async () => {
    const { page } = await open(pages.workshop);
    await page.evaluate(() => location.assign('#uptake'));
    await page.locator('#privacy').waitFor();
    await page.evaluate(() => location.assign('#comments'));
    await page.getByRole('link', { name: 'Any regrets?' }).click();
    await page.locator('#regret').waitFor();
    expect(await showing(page)).toBe('regret');
  });

  it.each([
    ['a projector', PROJECTOR, 18],
    ['an old projector', { width: 1024, height: 768 }, 10],
    ['a phone', PHONE, 12],
  ])('fits every slide on %s, in type that can be read', async (_, viewport, smallest) => {
    for (const html of Object.values(pages)) {
      const { page } = await open(html, { viewport });
      const slides = await page.evaluate(() => {
        for (const details of document.querySelectorAll('details')) details.open = true;
        return [...document.querySelectorAll('.slide')].map((slide) => {
          const { scrollWidth, scrollHeight } = document.documentElement;
          const texts = [...slide.querySelectorAll('h2, h3, p, .label, .value, .detail, .move, .outcome, td, li, dd')];
          const size = Math.min(...texts.map((each) => Number.parseFloat(getComputedStyle(each).fontSize)));
          const spilt = texts.filter((each) => each.scrollWidth > each.clientWidth + 2).map((each) => each.textContent);
          document.getElementById('next').click();
          return { id: slide.id, scrollWidth, scrollHeight, size, spilt };
        });
      });
      expect(slides.length).toBeGreaterThan(10);
      const tall = (slide) => viewport !== PHONE && slide.scrollHeight > viewport.height + 1;
      const wide = (slide) => slide.scrollWidth > viewport.width || slide.spilt.length > 0;
      expect(slides.filter((slide) => tall(slide) || wide(slide) || slide.size < smallest)).toEqual([]);
    }
  });

  it('prints one slide a page, on A4 and on Letter', async () => {
    for (const [html, format] of [
      [pages.lesson, 'A4'],
      [pages.workshop, 'Letter'],
    ]) {
      const { page } = await open(html);
      const pdf = (await page.pdf({ format, landscape: true })).toString('latin1');
      expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(await page.locator('.slide').count());
    }
  });

  it('keeps a hostile title and answer as text', async () => {
    const { page, faults } = await open(pages.lesson);
    expect(await page.locator('h1').textContent()).toBe(TITLE);
    expect(await page.title()).toContain(TITLE);
    expect(await page.locator('.quotes li').allTextContents()).toEqual([ANSWER]);
    expect(await page.evaluate('[window.ran, document.scripts.length, document.images.length]')).toEqual([
      undefined,
      1,
      0,
    ]);
    expect(faults).toEqual([]);
  });

  it('would still run no script if one got past the escaping', async () => {
    const { page, faults } = await open(pages.workshop.replace('<main>', '<main><script>window.ran=1</script>'));
    expect(await page.evaluate('window.ran')).toBeUndefined();
    expect(faults.join()).toContain('Content Security Policy');
  });

  it('shows every slide without scripts, each marked as simulated and each chart with alt text', async () => {
    const { page } = await open(pages.lesson, { javaScriptEnabled: false });
    const slides = await page.locator('.slide').count();
    expect(await page.locator('.slide:visible .simulated').count()).toBe(slides);
    const charts = await page.locator('figure').count();
    expect(charts).toBeGreaterThan(10);
    expect(await page.getByRole('img', { name: /^(Bar chart|Dot plot|Scatter plot|Prices).*\d/ }).count()).toBe(charts);
  });
});
