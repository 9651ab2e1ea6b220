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

/** Escapes can take a card past one embed's limit. It then runs on into a second, from the start of a line if it can. */
function embedsOf(title: string, prose: string): APIEmbed[] {
  if (title === '' && prose === '') return [];
  const whole = clip(prose, LIMITS.allEmbeds - title.length);
  const most = LIMITS.embedDescription;
  const first = { color: ACCENT, title: title || undefined };
  if (whole.length <= most) return [{ ...first, description: whole || undefined }];
  const lineEnd = whole.lastIndexOf('\n', most);
  const cut = lineEnd >= most / 2 ? lineEnd : whole.slice(0, most).replace(/[\\\ud800-\udbff]+$/, '').length || most;
  return [
    { ...first, description: whole.slice(0, cut) },
    { color: ACCENT, description: clip(whole.slice(cut).trim(), most) },
  ];
}

/** Only `content` can ping, and it is what a notification shows. Whatever goes there is left out of the embed. */
function wordsOf(
  card: Card,
  pings: readonly string[],
  visibility: Visibility,
): Pick<MessageBody, 'content' | 'embeds'> {
  const prose = proseOf(card.blocks);
  const title = clip(literal(card.title?.trim() ?? ''), LIMITS.embedTitle);
  const summary = visibility === 'lasting' ? clip(literal(card.summary?.trim() ?? ''), LIMITS.embedTitle) : '';
  const mentions = pings.map((id) => `<@${id}>`);
  const line = (words: string, tags: readonly string[]): string => [words, ...tags].join(' ').trim();

  if (title === '' && prose.replaceAll('**', '').startsWith(summary)) {
    const unmentioned = mentions.filter((mention) => !prose.replace(/`[^`]*`|\\./g, '').includes(mention));
    const content = [prose, unmentioned.join(' ')].join('\n').trim();
    if (content.length <= LIMITS.content) return { content, embeds: [] };
  }
  const titleLeads = title !== '' && (summary === title || (summary === '' && pings.length > 0));
  if (titleLeads) return { content: line(`**${title}**`, mentions), embeds: embedsOf('', prose) };
  return { content: line(summary, mentions), embeds: embedsOf(title, prose) };
}

export function messageBody(card: Card, visibility: Visibility): MessageBody {
  const users = [...new Set(card.pings)].filter(isSnowflake).slice(0, MOST_PINGS);
  return {
    ...wordsOf(card, users, visibility),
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
