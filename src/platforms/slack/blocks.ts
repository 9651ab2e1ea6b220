import type { types } from '@slack/bolt';
import { type Block, type Card, type Choice, type Span, spansOf, type Text } from '../../chat/card.js';
import { newBlockId } from './refs.js';

/** In characters, from Slack's Block Kit reference. The notification's is ours. */
const MOST = { header: 150, label: 75, placeholder: 150, context: 3000, notification: 300 } as const;
/** For a message's `text`. Slack documents 4,000 characters, and has been reported to count bytes. */
const MOST_TEXT_BYTES = 4000;

export interface SlackMessage {
  readonly text?: string;
  readonly blocks: types.KnownBlock[];
}

export interface Drawing {
  /** Slack has no silent mention. A user named here is written as text instead. */
  readonly quiet?: ReadonlyMap<string, string>;
  readonly tag?: string | undefined;
}

export function clip(words: string, most: number): string {
  if (words.length <= most) return words;
  return `${words.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function plain(words: string, most: number): types.PlainTextElement {
  return { type: 'plain_text', text: clip(words, most) || ' ', emoji: false };
}

export function option(choice: Choice): types.PlainTextOption {
  return { text: plain(choice.label, MOST.label), value: choice.value };
}

function escapeEntities(words: string): string {
  return words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function unescapeEntities(words: string): string {
  return words.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

type Time = Extract<Span, { time: number }>;

function dateOf({ time, span }: Time): { timestamp: number; format: string; fallback: string } {
  const iso = new Date(time).toISOString();
  return {
    timestamp: Math.floor(time / 1000),
    // Slack has no countdown, and a 45-second clock needs its seconds.
    format: span === 'near' ? '{time_secs}' : '{date_short_pretty} at {time}',
    fallback: `${span === 'near' ? iso.slice(11, 19) : iso.slice(0, 16).replace('T', ' ')} UTC`,
  };
}

/** The words of a span that is not a mention or a time. */
function literalOf(span: Span): string | null {
  if (typeof span === 'string') return span;
  if ('bold' in span) return span.bold;
  return 'code' in span ? span.code : null;
}

function shownSpans(value: Text, drawing: Drawing): Span[] {
  return spansOf(value)
    .map((span) => {
      const name = typeof span !== 'string' && 'mention' in span ? drawing.quiet?.get(span.mention) : undefined;
      return name === undefined ? span : { bold: `@${name}` };
    })
    .filter((span) => literalOf(span) !== '');
}

function richElement(span: Span): types.RichTextElement {
  if (typeof span === 'string') return { type: 'text', text: span };
  if ('bold' in span) return { type: 'text', text: span.bold, style: { bold: true } };
  if ('code' in span && span.link) return { type: 'link', url: span.code };
  if ('code' in span) return { type: 'text', text: span.code, style: { code: true } };
  if ('mention' in span) return { type: 'user', user_id: span.mention };
  return { type: 'date', ...dateOf(span) };
}

/** Slack parses nothing inside a rich text element, so literal text needs no escaping. */
function richText(spans: readonly Span[]): types.KnownBlock {
  return { type: 'rich_text', elements: [{ type: 'rich_text_section', elements: spans.map(richElement) }] };
}

/** Null where mrkdwn cannot say it safely: it has no escape for its own marks, and its styles depend on spacing. */
function mrkdwnOf(span: Span): string | null {
  if (typeof span === 'string') return /[*_~`]|:[\w+-]+:/.test(span) ? null : escapeEntities(span);
  if ('mention' in span) return `<@${escapeEntities(span.mention)}>`;
  if (!('time' in span)) return null;
  const { timestamp, format, fallback } = dateOf(span);
  return `<!date^${timestamp}^${format}|${fallback}>`;
}

/** Small print exists only as mrkdwn. What that cannot hold is shown at full size. */
function smallPrint(spans: readonly Span[]): types.KnownBlock {
  const parts = spans.map((span) => {
    const isCommand = typeof span !== 'string' && 'code' in span && /^[\w/][\w /=]*\w$/.test(span.code);
    return isCommand ? `\`${span.code}\`` : mrkdwnOf(span);
  });
  const text = parts.join('');
  if (parts.includes(null) || text.length > MOST.context) return richText(spans);
  return { type: 'context', elements: [{ type: 'mrkdwn', text, verbatim: true }] };
}

function actions(elements: types.ActionsBlockElement[], { tag }: Drawing): types.KnownBlock {
  return { type: 'actions', elements, block_id: newBlockId(tag) };
}

function blocksOf(block: Block, before: Block | undefined, drawing: Drawing): types.KnownBlock[] {
  switch (block.kind) {
    case 'text':
    case 'note': {
      const spans = shownSpans(block.text, drawing);
      if (spans.length === 0) return [];
      if (block.kind === 'note') return [smallPrint(spans)];
      // Slack leaves no gap between two blocks of rich text.
      return [richText(before?.kind === 'text' ? ['\n', ...spans] : spans)];
    }
    case 'divider':
      return [{ type: 'divider' }];
    case 'buttons': {
      const row = block.buttons.map(({ id, label, style }): types.Button => {
        return { type: 'button', action_id: id, text: plain(label, MOST.label), ...(style ? { style } : {}) };
      });
      return [actions(row, drawing)];
    }
    case 'select': {
      const selected = block.choices.find((choice) => choice.value === block.selected);
      const select: types.StaticSelect = {
        type: 'static_select',
        action_id: block.id,
        placeholder: plain(block.placeholder, MOST.placeholder),
        options: block.choices.map(option),
        ...(selected ? { initial_option: option(selected) } : {}),
      };
      return [actions([select], drawing)];
    }
  }
}

function textsOf(card: Card): Text[] {
  return card.blocks.flatMap((block) => (block.kind === 'text' || block.kind === 'note' ? [block.text] : []));
}

export function mentionsIn(card: Card): string[] {
  const spans = textsOf(card).flatMap(spansOf);
  return [...new Set(spans.flatMap((span) => (typeof span !== 'string' && 'mention' in span ? [span.mention] : [])))];
}

export function hasControls(card: Card): boolean {
  return card.blocks.some((block) => block.kind === 'buttons' || block.kind === 'select');
}

function spokenSpan(span: Span): string {
  if (typeof span === 'string') return escapeEntities(span);
  return mrkdwnOf(span) ?? escapeEntities(literalOf(span) ?? '');
}

function spokenBlock(block: Block, drawing: Drawing): string {
  switch (block.kind) {
    case 'text':
    case 'note':
      return shownSpans(block.text, drawing).map(spokenSpan).join('');
    case 'divider':
      return '';
    case 'buttons':
      return escapeEntities(block.buttons.map(({ label }) => label).join(', '));
    case 'select':
      return escapeEntities(block.placeholder);
  }
}

/**
 * A message's `text` is never drawn beside its blocks. A phone's notification shows how it begins, and a screen reader
 * reads it in place of the blocks, so it holds the summary and then the whole card.
 */
function textOf(card: Card, drawing: Drawing): Pick<SlackMessage, 'text'> {
  const headings = [...new Set([card.summary, card.title])].map((words) => escapeEntities(words ?? ''));
  const words = [...headings, ...card.blocks.map((block) => spokenBlock(block, drawing))].filter(Boolean).join('\n');
  const unmentioned = (card.pings ?? [])
    .map((mention) => spokenSpan({ mention }))
    .filter((ping) => !words.includes(ping));
  const whole = [words || 'Chiptable', ...unmentioned].join(' ');
  if (Buffer.byteLength(whole) <= MOST_TEXT_BYTES) return { text: whole };
  // Given no text, Slack builds one from the blocks. That would lose a ping that the blocks do not mention.
  const heading = escapeEntities(clip(card.summary ?? card.title ?? '', MOST.notification));
  return unmentioned.length === 0 ? {} : { text: [heading, ...unmentioned].join(' ') };
}

export function toMessage(card: Card, drawing: Drawing = {}): SlackMessage {
  const header: types.KnownBlock[] = card.title ? [{ type: 'header', text: plain(card.title, MOST.header) }] : [];
  const blocks = [
    ...header,
    ...card.blocks.flatMap((block, index) => blocksOf(block, card.blocks[index - 1], drawing)),
  ];
  return { ...textOf(card, drawing), blocks };
}
