import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { renderDiscord } from '../../../scripts/render/discord.js';
import { messageHtml } from '../../../scripts/render/discord-html.js';
import { bold, buttons, notice, text } from '../../../src/chat/card.js';
import { needs } from '../../needs.js';

describe('a likeness of a Discord card', () => {
  it('shows formatting as formatting, and literal text as it stands', () => {
    expect(messageHtml(notice(bold('3 red'), ' *<b>*'), {})).toContain('<b>3 red</b> *&#60;b&#62;*');
  });

  it.runIf(needs('chromium', 'drawing Discord cards'))(
    'is drawn at the width asked for',
    { tags: 'slow' },
    async () => {
      const folder = await mkdtemp(join(tmpdir(), 'chiptable-render-'));
      onTestFinished(() => rm(folder, { recursive: true }));
      const card = { title: 'Your turn', blocks: [text('Give 3 red?'), ...buttons({ id: 'yes', label: 'Accept' })] };
      await renderDiscord([card], join(folder, 'card.png'), 360);
      const png = await readFile(join(folder, 'card.png'));
      expect(png.readUInt32BE(16)).toBe(720);
      // With no components loaded it would be one line of text.
      expect(png.readUInt32BE(20)).toBeGreaterThan(280);
    },
  );
});
