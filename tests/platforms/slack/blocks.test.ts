import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bold, buttons, note, notice, text } from '../../../src/chat/card.js';
import { toMessage } from '../../../src/platforms/slack/blocks.js';
import { blocksSchema, readMessage } from '../../fakes/slack/block-kit.js';

function read(card, drawing = {}) {
  const message = toMessage(card, drawing);
  return readMessage(message.text ?? '', blocksSchema.parse(message.blocks), (id) => id);
}

describe('a card in Block Kit', () => {
  it('shows any literal text unchanged, and notifies nobody', () => {
    const unit = fc.constantFrom('<', '>', '&', '&lt;', '*', '_', '~', '`', '<!here>', '<@U1>', '|', 'a', ' ', '\n');
    fc.assert(
      fc.property(fc.string({ unit, minLength: 1 }), (words) => {
        const blocks = [text(words), note(words), note(bold(words)), note({ code: words })];
        const seen = read({ title: words, summary: words, blocks });
        expect([seen.text, seen.mentioned]).toEqual([Array(5).fill(words).join('\n'), []]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('puts a blank line between two paragraphs, and nowhere else', () => {
    const { blocks } = toMessage({ blocks: [text('One'), text('Two'), note('Small'), text('Three')] });
    const paragraphs = blocks.flatMap((block) => (block.type === 'rich_text' ? block.elements : []));
    expect(paragraphs.map(({ elements }) => elements.map((part) => part.text).join(''))).toEqual([
      'One',
      '\nTwo',
      'Three',
    ]);
  });

  it('keeps a note small when it holds a time and a command', () => {
    const card = { blocks: [note('By ', { time: 90_000, span: 'near' }, ', or ', { code: '/delegate turn' })] };
    expect(toMessage(card).blocks[0].type).toBe('context');
    expect(read(card).text).toBe('By 1970-01-01T00:01:30.000Z, or /delegate turn');
  });

  it('writes a quiet mention as a name, and notifies a listed user whom it does not mention', () => {
    const seen = read({ ...notice({ mention: 'U1' }), pings: ['U2'] }, { quiet: new Map([['U1', 'Player A']]) });
    expect([seen.text, seen.mentioned]).toEqual(['@Player A', ['U2']]);
  });

  it('gives a screen reader the summary, and then the whole card with its controls', () => {
    const blocks = [
      text('Red is ', bold('$0.90')),
      note('By ', { time: 90_000, span: 'near' }),
      ...buttons({ id: 'a', label: 'Accept' }, { id: 'd', label: 'Decline' }),
    ];
    expect(toMessage({ summary: 'A & B', title: 'Turn 1', blocks }).text).toBe(
      'A &amp; B\nTurn 1\nRed is $0.90\nBy <!date^90^{time_secs}|00:01:30 UTC>\nAccept, Decline',
    );
  });

  it('leaves Slack to read out a card that is too long to repeat, but still notifies whom it lists', () => {
    const card = { title: 'Long', ...notice('é'.repeat(2500)) };
    expect([toMessage(card).text, toMessage({ ...card, pings: ['U1'] }).text]).toEqual([undefined, 'Long <@U1>']);
  });

  it('gives its controls new block ids in each version', () => {
    const card = { blocks: buttons({ id: 'a', label: 'Accept' }) };
    expect(toMessage(card).blocks[0].block_id).not.toBe(toMessage(card).blocks[0].block_id);
  });

  it('stays within Slack’s limits for long and empty text, and never splits an emoji', () => {
    const long = '🔴'.repeat(200);
    const blocks = [text(''), note('&'.repeat(900)), ...buttons({ id: 'a', label: `x${long}` })];
    const seen = read({ title: long, blocks });
    expect(seen.buttons[0].label).toBe(`x${'🔴'.repeat(36)}…`);
    expect(seen.text).toBe(`${'🔴'.repeat(74)}…\n${'&'.repeat(900)}`);
  });
});
