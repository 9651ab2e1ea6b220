/** Photographs one slide of a debrief: `tsx scripts/render/debrief.ts debrief.html [OUT.png] [SLIDE]`. */
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../../tests/needs.js';

function fail(reason: string): never {
  process.stderr.write(`${reason}\n`);
  process.exit(1);
}

const [file, out = 'docs/images/debrief.png', slide = 'earnings'] = process.argv.slice(2);
if (file === undefined) fail('Usage: tsx scripts/render/debrief.ts debrief.html [OUT.png] [SLIDE]');
if (!existsSync(file)) fail(`There is no file at ${file}.`);
const executablePath = chromiumPath() ?? fail('This needs Chromium, on the PATH or named by CHROMIUM_PATH.');

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, offline: true });
await page.goto(`${pathToFileURL(file)}#${slide}`);
const slides = await page.locator('.slide').evaluateAll((all) => all.map((each) => each.id));
if (slides.includes(slide)) await page.screenshot({ path: out });
await browser.close();
if (!slides.includes(slide)) fail(`${file} has no slide "${slide}". It has: ${slides.join(', ') || 'none'}.`);
process.stdout.write(`Wrote ${out}.\n`);
