import { z } from 'zod';
import type { Button, Select } from '../../../src/chat/card.js';
import type { SeenForm } from '../chat-fake.js';

// Slack publishes no schema for Block Kit. These are its reference's limits, for the parts that we use.
const plain = (most: number) =>
  z.strictObject({ type: z.literal('plain_text'), text: z.string().min(1).max(most), emoji: z.boolean().optional() });
const id = z.string().min(1).max(255);
const option = z.strictObject({ text: plain(75), value: z.string().min(1).max(150) });

const select = z
  .strictObject({
    type: z.literal('static_select'),
    action_id: id,
    placeholder: plain(150).optional(),
    options: z.array(option).min(1).max(100),
    initial_option: option.optional(),
  })
  .refine(
    ({ options, initial_option: first }) =>
      !first || options.some(({ value, text }) => value === first.value && text.text === first.text.text),
    'initial_option must be one of the options',
  );

const button = z.strictObject({
  type: z.literal('button'),
  action_id: id,
  text: plain(75),
  value: z.string().min(1).max(2000).optional(),
  style: z.enum(['primary', 'danger']).optional(),
});

const inline = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    text: z.string().min(1),
    style: z.partialRecord(z.enum(['bold', 'italic', 'strike', 'code']), z.boolean()).optional(),
  }),
  z.strictObject({ type: z.literal('link'), url: z.url() }),
  z.strictObject({ type: z.literal('user'), user_id: z.string().regex(/^[UW][A-Z0-9]+$/) }),
  z.strictObject({ type: z.literal('date'), timestamp: z.int(), format: z.string(), fallback: z.string().optional() }),
]);

const mrkdwn = z.strictObject({
  type: z.literal('mrkdwn'),
  text: z.string().min(1).max(3000),
  verbatim: z.boolean().optional(),
});

const distinct = (ids: (string | undefined)[]) => new Set(ids.filter(Boolean)).size === ids.filter(Boolean).length;
const block = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), block_id: id.optional(), ...shape });

const section = z.strictObject({ type: z.literal('rich_text_section'), elements: z.array(inline).min(1) });
const controls = z
  .array(z.discriminatedUnion('type', [button, select]))
  .min(1)
  .max(25)
  .refine((all) => distinct(all.map((each) => each.action_id)), 'action_id must be unique in a block');

export const blocksSchema = z
  .array(
    z.discriminatedUnion('type', [
      block('header', { text: plain(150) }),
      block('divider', {}),
      block('section', { text: mrkdwn }),
      block('context', { elements: z.array(mrkdwn).min(1).max(10) }),
      block('rich_text', { elements: z.array(section).min(1) }),
      block('actions', { elements: controls }),
    ]),
  )
  .max(50)
  .refine((all) => distinct(all.map((each) => each.block_id)), 'block_id must be unique');
export type Blocks = z.infer<typeof blocksSchema>;

const field = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('plain_text_input'),
    action_id: id,
    multiline: z.boolean().optional(),
    placeholder: plain(150).optional(),
    max_length: z.int().min(1).max(3000).optional(),
  }),
  select,
  z.strictObject({ type: z.literal('users_select'), action_id: id }),
  z.strictObject({ type: z.literal('file_input'), action_id: id, max_files: z.int().min(1).max(10).optional() }),
]);

export const viewSchema = z.strictObject({
  type: z.literal('modal'),
  callback_id: z.string().max(255),
  private_metadata: z.string().max(3000).default(''),
  title: plain(24),
  submit: plain(24),
  close: plain(24).optional(),
  blocks: z
    .array(block('input', { label: plain(2000), optional: z.boolean().optional(), element: field }))
    .max(100)
    .refine((all) => distinct(all.map((each) => each.block_id)), 'block_id must be unique'),
});
export type View = z.infer<typeof viewSchema>;

export function readView(view: View): SeenForm {
  const kinds = { static_select: 'choice', users_select: 'user', file_input: 'file' } as const;
  const fields = view.blocks.map(({ element, label, optional }) => ({
    name: element.action_id,
    label: label.text,
    kind: element.type === 'plain_text_input' ? (element.multiline ? 'paragraph' : 'line') : kinds[element.type],
    ...(optional ? { optional } : {}),
  })) satisfies SeenForm['fields'];
  return { title: view.title.text, fields };
}

/** Slack makes up an id for a block that has none, and promises nothing about it. Here it is the same each time. */
export function controlBlockIds(blocks: Blocks) {
  return blocks.flatMap((each, index) => (each.type === 'actions' ? [each.block_id ?? `auto${index}`] : []));
}

/** A screen reader gets a message's `text` in place of its blocks. Gives the first word of the blocks that it would miss. */
export function unheardWord(text: string, blocks: Blocks) {
  if (text === '') return undefined;
  const wordsIn = (seen: { text: string }) => seen.text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const heard = wordsIn(readMessage(text, [], String)).join(' ');
  // A title may have been cut short in its block.
  return wordsIn(readMessage('', blocks, String)).find((word) => !heard.includes(word));
}

export const EVERYONE = 'everyone';

/** What a person would read, and whom Slack would notify. Marks that were not escaped take effect, as they would. */
export function readMessage(text: string, blocks: Blocks, nameOf: (userId: string) => string) {
  const mentioned = new Set<string>();
  const mention = (userId: string) => {
    mentioned.add(userId);
    return `@${nameOf(userId)}`;
  };
  const date = (seconds: number) => new Date(seconds * 1000).toISOString();
  const readMrkdwn = (source: string) =>
    source
      .replace(/<([^<>]*)>/g, (_, inner: string) => {
        if (inner.startsWith('@')) return mention(inner.slice(1).split('|')[0]);
        if (inner.startsWith('!date^')) return date(Number(inner.split('^')[1]));
        return inner.startsWith('!') ? mention(EVERYONE) : (inner.split('|').at(-1) ?? '');
      })
      .replace(/([*_~`])([^\n]+?)\1/g, '$2')
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replaceAll('&amp;', '&');

  const notification = readMrkdwn(text);
  const lines = blocks.length === 0 ? [notification] : [];
  const buttons: Button[] = [];
  const selects: Select[] = [];
  for (const each of blocks) {
    if (each.type === 'header') lines.push(each.text.text);
    if (each.type === 'section') lines.push(readMrkdwn(each.text.text));
    if (each.type === 'context') lines.push(each.elements.map((element) => readMrkdwn(element.text)).join(' '));
    for (const { elements } of each.type === 'rich_text' ? each.elements : []) {
      const words = elements.map((part) => {
        if (part.type === 'text') return part.text;
        if (part.type === 'link') return part.url;
        return part.type === 'user' ? mention(part.user_id) : date(part.timestamp);
      });
      const isGap = blocks[blocks.indexOf(each) - 1]?.type === 'rich_text' && words[0] === '\n' && words.length > 1;
      lines.push(words.slice(isGap ? 1 : 0).join(''));
    }
    for (const control of each.type === 'actions' ? each.elements : []) {
      if (control.type === 'button') {
        buttons.push({
          id: control.action_id,
          label: control.text.text,
          ...(control.style && { style: control.style }),
        });
      } else {
        selects.push({
          id: control.action_id,
          placeholder: control.placeholder?.text ?? '',
          choices: control.options.map(({ text, value }) => ({ value, label: text.text })),
          ...(control.initial_option && { selected: control.initial_option.value }),
        });
      }
    }
  }
  return { text: lines.join('\n'), buttons, selects, mentioned: [...mentioned] };
}
