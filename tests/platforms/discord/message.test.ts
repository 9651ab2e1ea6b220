import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bold, buttons, type Card, note, notice, text } from '../../../src/chat/card.js';
import { literal, markdown } from '../../../src/platforms/discord/markdown.js';
import { messageBody } from '../../../src/platforms/discord/message.js';
import { plainText } from '../../fakes/discord/appearance.js';
import { checkMessage } from '../../fakes/discord/limits.js';

const ANN = '1300000000000000001';
const pieces = [...'\\*_~`|[]()<>#-:. \n😀a1', '@everyone', `<@${ANN}>`, 'https://', 'example.com', '-# ', '<t:1:R>'];
const hostile = (maxLength: number) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });
const lasting = (card: Card) => messageBody(card, 'lasting');

describe('text for Discord', () => {
  it('reads exactly as it was written, however it is split into spans', () => {
    const property = fc.property(fc.array(hostile(8)), (spans) => {
      expect(plainText(markdown(spans), () => 'a mention')).toBe(spans.join(''));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('makes no list, heading, quote, invite or call to everyone', () => {
    expect(literal('- a\n1. b\n# c\n> d\n-$0.50')).toBe('\\- a\n1\\. b\n\\# c\n\\> d\n-$0.50');
    expect(literal('@everyone @here discord.gg/x')).not.toMatch(/@everyone|@here|discord\.gg/);
  });

  it('cannot break out of bold, code or a mention', () => {
    expect(markdown([bold('a**b\\'), { code: 'a`b' }, { mention: '1> <@&2' }])).toBe('**a\\*\\*b\\\\**`aˋb`1> \\<@&2');
  });

  it('gives a near time a countdown, and a far one its date', () => {
    expect(markdown([{ time: 5999, span: 'near' }, ' ', { time: 5000, span: 'far' }])).toBe(
      '<t:5:T> (<t:5:R>) <t:5:f>',
    );
  });
});

describe('a card on Discord', () => {
  const blocks = [text('Body'), note('One\nTwo')];
  const description = 'Body\n-# One\n-# Two';

  it('is a plain message when it has no title', () => {
    expect(lasting(notice('Too late.'))).toMatchObject({ content: 'Too late.', embeds: [], components: [] });
  });

  it('has no embed, which someone without link previews would not see', () => {
    expect(lasting({ title: 'Turn 2', blocks })).toMatchObject({ content: `### Turn 2\n${description}`, embeds: [] });
  });

  it('leads with its summary and pings, which a notification shows', () => {
    expect(lasting({ title: 'Turn 2', summary: 'Your turn', pings: [ANN], blocks })).toMatchObject({
      content: `Your turn <@${ANN}>\n### Turn 2\n${description}`,
      allowed_mentions: { parse: [], users: [ANN] },
    });
  });

  it('says nothing twice', () => {
    const titled = `### Turn 2\n${description}`;
    expect(lasting({ title: 'Turn 2', summary: 'Turn 2', blocks }).content).toBe(titled);
    expect(lasting({ summary: 'Body', blocks }).content).toBe(description);
    expect(lasting({ ...notice({ mention: ANN }, ', go'), pings: [ANN] }).content).toBe(`<@${ANN}>, go`);
    expect(messageBody({ title: 'Turn 2', summary: 'Your turn', blocks }, 'ephemeral').content).toBe(titled);
  });

  it('runs on into an embed when it is too long, says so, and loses nothing', () => {
    const words = 'a_b*c w_r_s\n'.repeat(290).trim();
    const { content, embeds } = lasting({ title: 'Long', blocks: [text(words)] });
    const [first, hint] = content.split('\n-# ');
    expect(hint).toContain('link previews');
    expect(plainText(`${first}\n${embeds[0].description}`, String)).toBe(`Long\n${words}`);
  });

  it('stays within Discord’s limits whatever its words are', () => {
    const pings = Array.from({ length: 150 }, (_, index) => String(BigInt(ANN) + BigInt(index)));
    const property = fc.property(
      hostile(300),
      hostile(300),
      hostile(3500),
      fc.subarray(pings),
      (title, summary, words, users) => {
        const body = lasting({
          title,
          summary,
          pings: users,
          blocks: [text(words), ...buttons({ id: 'a', label: `A${title}` })],
        });
        expect(() => checkMessage(JSON.parse(JSON.stringify(body)), {})).not.toThrow();
      },
    );
    fc.assert(property, { seed: 2, numRuns: 100 });
  });
});
