import { type APIComponentInMessageActionRow, type APIEmbed, ButtonStyle, ComponentType } from 'discord.js';
import type { Attachment, Card } from '../../src/chat/card.js';
import { messageBody, type Visibility } from '../../src/platforms/discord/message.js';

export interface TableContext {
  /** Names for the user ids that the cards mention. */
  readonly names?: Readonly<Record<string, string>>;
  /** Epoch milliseconds that countdowns start from. */
  readonly now?: number;
  readonly visibility?: Visibility;
}

const INLINE = new RegExp(
  [
    /\\(?<escaped>[^\p{L}\p{N}\s])/u,
    /```\n(?<block>[\s\S]*?)\n```\n?/u,
    /`(?<code>[^`]+)`/u,
    /\*\*(?<bold>(?:\\.|[^\\])+?)\*\*/u,
    /^-# (?<small>.*)\n?/u,
    /^### (?<heading>.*)\n?/u,
    /<@(?<user>\d+)>/u,
    /<t:(?<seconds>\d+):(?<style>\w)>/u,
    /[&<>\n]/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gmu',
);
const BUTTON_TYPES: Readonly<Record<number, string>> = {
  [ButtonStyle.Primary]: 'primary',
  [ButtonStyle.Danger]: 'destructive',
};
const AVATAR_SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z" fill="#2f9e6e"/></svg>';
const AVATAR = `data:image/svg+xml,${encodeURIComponent(AVATAR_SVG)}`;

function escapeHtml(words: string): string {
  return words.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function timeWords(seconds: number, style: string | undefined, now: number): string {
  const ahead = Math.round(seconds - now / 1000);
  if (style === 'R') {
    const relative = new Intl.RelativeTimeFormat('en-GB');
    return Math.abs(ahead) < 60 ? relative.format(ahead, 'second') : relative.format(Math.round(ahead / 60), 'minute');
  }
  const parts =
    style === 'T' ? ({ timeStyle: 'medium' } as const) : ({ dateStyle: 'long', timeStyle: 'short' } as const);
  return new Date(seconds * 1000).toLocaleString('en-GB', { ...parts, timeZone: 'UTC' });
}

/** Only the markdown that the adapter writes. */
function markdownHtml(markdown: string, context: TableContext): string {
  return markdown.replace(INLINE, (match: string, ...rest: unknown[]) => {
    const { escaped, block, code, bold, small, heading, user, seconds, style } = rest.at(-1) as Record<
      string,
      string | undefined
    >;
    if (block) return `<pre>${escapeHtml(block)}</pre>`;
    if (code) return `<code>${escapeHtml(code)}</code>`;
    if (bold) return `<b>${markdownHtml(bold, context)}</b>`;
    if (small) return `<small>${markdownHtml(small, context)}</small>`;
    if (heading) return `<h3>${markdownHtml(heading, context)}</h3>`;
    if (user) return `<discord-mention>${escapeHtml(context.names?.[user] ?? 'someone')}</discord-mention>`;
    if (seconds) return `<discord-time>${timeWords(Number(seconds), style, context.now ?? Date.now())}</discord-time>`;
    return match === '\n' ? '<br>' : escapeHtml(escaped ?? match);
  });
}

function embedHtml({ title, description, color = 0 }: APIEmbed, context: TableContext): string {
  const heading = title ? ` embed-title="${escapeHtml(title.replace(/\\(.)/g, '$1'))}"` : '';
  const words = `<discord-embed-description slot="description">${markdownHtml(description ?? '', context)}</discord-embed-description>`;
  return `<discord-embed slot="embeds" color="#${color.toString(16).padStart(6, '0')}"${heading}>${words}</discord-embed>`;
}

function controlHtml(control: APIComponentInMessageActionRow): string {
  if (control.type === ComponentType.Button && 'label' in control) {
    return `<discord-button type="${BUTTON_TYPES[control.style] ?? 'secondary'}">${escapeHtml(control.label ?? '')}</discord-button>`;
  }
  if (control.type !== ComponentType.StringSelect) return '';
  const shown = control.options.find((option) => option.default)?.label ?? control.placeholder ?? '';
  return `<discord-string-select-menu placeholder="${escapeHtml(shown)}"></discord-string-select-menu>`;
}

function fileHtml({ name, bytes, alt }: Attachment): string {
  if (alt !== undefined) {
    return `<img slot="attachments" alt="${escapeHtml(alt)}" src="data:image/png;base64,${Buffer.from(bytes).toString('base64')}">`;
  }
  const size = `bytes="${(bytes.length / 1024).toFixed(1)}" bytes-unit="KB"`;
  return `<discord-file-attachment slot="attachments" name="${escapeHtml(name)}" ${size}></discord-file-attachment>`;
}

/** The body that the adapter would send for a card, as Discord's message components. */
export function messageHtml(card: Card, context: TableContext): string {
  const { content, embeds, components } = messageBody(card, context.visibility ?? 'lasting');
  const rows = components.map(
    (row) => `<discord-action-row>${row.components.map(controlHtml).join('')}</discord-action-row>`,
  );
  return [
    `<discord-message author="Chiptable" avatar="${AVATAR}" bot timestamp="Today"${context.visibility === 'ephemeral' ? ' ephemeral' : ''}>`,
    markdownHtml(content, context),
    ...(card.files ?? []).map(fileHtml),
    ...embeds.map((embed) => embedHtml(embed, context)),
    `<discord-attachments slot="components">${rows.join('')}</discord-attachments>`,
    '</discord-message>',
  ].join('');
}
