/** @module-tag slow */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { notice } from '../../../src/chat/card.js';
import { needs } from '../../needs.js';

describe.runIf(needs('chromium', 'pictures of Slack cards'))('a picture of Slack cards', () => {
  it('is as wide as asked, and tall enough for every line', async () => {
    const { renderSlack } = await import('../../../scripts/render/slack.js');
    const folder = mkdtempSync(join(tmpdir(), 'chiptable-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await renderSlack([notice('Line\n'.repeat(20))], join(folder, 'card.png'), 360);
    const png = readFileSync(join(folder, 'card.png'));
    // A PNG's width and height stand at bytes 16 and 20. We draw two pixels to one.
    expect(png.readUInt32BE(16)).toBe(720);
    expect(png.readUInt32BE(20)).toBeGreaterThan(2 * 20 * 15);
  });
});
