import {
  type APIActionRowComponent,
  type APIAllowedMentions,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
  type RawFile,
  type RESTAPIAttachment,
} from 'discord.js';
import type { Block, Card, Choice } from '../../chat/card.js';
import { clip, isSnowflake, literal, markdown } from './markdown.js';
import { LIMITS } from './options.js';

type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

/** Every field is always present, so that an edit clears whatever the new card lacks. */
export interface MessageBody {
  readonly content: string;
  readonly embeds: readonly APIEmbed[];
  readonly components: readonly Row[];
  readonly allowed_mentions: APIAllowedMentions;
}

export interface NewMessage {
  readonly body: MessageBody & { readonly attachments: readonly RESTAPIAttachment[] };
  readonly files: RawFile[];
}

/** An ephemeral message makes no notification on a phone, so it needs no summary. */
export type Visibility = 'lasting' | 'ephemeral';

const ACCENT = 0x2f9e6e;
const RULE = '-# ────────────';
const CONTINUED = '\n-# The rest is below. If you can’t see it, switch on link previews in Settings › Chat.';
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;
/** As many mentions as leave room in `content` for a summary. */
const MOST_PINGS = 70;

export function selectOptions(choices: readonly Choice[], selected?: string): APISelectMenuOption[] {
  return choices.map(({ value, label }) => ({
    value,
    label: clip(label, LIMITS.choiceLabel),
    default: value === selected,
  }));
}

function rowsOf(block: Block): Row[] {
  if (block.kind === 'buttons') {
    const components = block.buttons.map(
      (button): APIComponentInMessageActionRow => ({
        type: ComponentType.Button,
        custom_id: button.id,
        label: clip(button.label, LIMITS.buttonLabel),
        style: STYLES[button.style ?? 'plain'],
      }),
    );
    return [{ type: ComponentType.ActionRow, components }];
  }
  if (block.kind !== 'select') return [];
  const select: APIComponentInMessageActionRow = {
    type: ComponentType.StringSelect,
    custom_id: block.id,
    placeholder: clip(block.placeholder, LIMITS.selectPlaceholder),
    options: selectOptions(block.choices, block.selected),
  };
  return [{ type: ComponentType.ActionRow, components: [select] }];
}

function proseOf(blocks: readonly Block[]): string {
  const parts = blocks.map((block, index) => {
    if (block.kind === 'divider') return `\n${RULE}`;
    if (block.kind === 'note') return `\n${markdown(block.text).replace(/^(?=.*\S) */gm, '-# ')}`;
    if (block.kind !== 'text') return '';
    return `${blocks[index - 1]?.kind === 'divider' ? '\n' : '\n\n'}${markdown(block.text)}`;
  });
  return parts.join('').trim();
}

/** Where to cut so that at most `most` characters come first: at a line's end if it can, and never inside an escape. */
function cutAt(words: string, most: number): number {
  const lineEnd = words.lastIndexOf('\n', most);
  return lineEnd >= most / 2 ? lineEnd : words.slice(0, most).replace(/[\\\ud800-\udbff]+$/, '').length || most;
}

/** A notification shows the start of a message, so its summary and pings lead. Nothing is said twice. */
function wordsOf(card: Card, pings: readonly string[], visibility: Visibility): string {
  const prose = proseOf(card.blocks);
  const oneLine = (words = ''): string => clip(literal(words.replace(/\s+/g, ' ').trim()), LIMITS.title);
  const title = oneLine(card.title);
  const summary = visibility === 'lasting' ? oneLine(card.summary) : '';
  const repeats = title === '' ? prose.replaceAll('**', '').startsWith(summary) : summary === title;
  // Only `content` can ping, so a mention that the overflow would take is repeated here.
  const early = prose.slice(0, LIMITS.content / 2).replace(/`[^`]*`|\\./g, '');
  const mentions = pings.map((id) => `<@${id}>`).filter((mention) => !early.includes(mention));
  const lead = [repeats ? '' : summary, ...mentions].join(' ').trim();
  return [lead, title && `### ${title}`, prose].filter(Boolean).join('\n');
}

/** Cards are plain text, since people who switch off link previews see no embeds. Only what will not fit goes in one. */
function contentOf(words: string): Pick<MessageBody, 'content' | 'embeds'> {
  if (words.length <= LIMITS.content) return { content: words, embeds: [] };
  const cut = cutAt(words, LIMITS.content - CONTINUED.length);
  const description = clip(words.slice(cut).trim(), LIMITS.embedDescription);
  return { content: words.slice(0, cut) + CONTINUED, embeds: [{ color: ACCENT, description }] };
}

export function messageBody(card: Card, visibility: Visibility): MessageBody {
  const users = [...new Set(card.pings)].filter(isSnowflake).slice(0, MOST_PINGS);
  return {
    ...contentOf(wordsOf(card, users, visibility)),
    components: card.blocks.flatMap(rowsOf),
    allowed_mentions: { parse: [], users },
  };
}

export function newMessage(card: Card, visibility: Visibility): NewMessage {
  const files = card.files ?? [];
  const attachments = files.map(({ name, alt }, index) => ({
    id: String(index),
    filename: name,
    description: alt === undefined ? undefined : clip(alt, LIMITS.altText),
  }));
  return {
    body: { ...messageBody(card, visibility), attachments },
    files: files.map(({ name, bytes }) => ({ name, data: bytes })),
  };
}
