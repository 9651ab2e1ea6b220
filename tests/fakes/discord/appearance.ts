import type { Button, Select } from '../../../src/chat/card.js';
import type { Body } from './world.js';

const STYLES = { 1: 'primary', 4: 'danger' };
const MARKUP = new RegExp(
  [
    /\\(?<escaped>[^\p{L}\p{N}\s])/u,
    /```\n?(?<block>[\s\S]*?)\n?```/u,
    /`(?<code>[^`]+)`/u,
    /<@(?<user>\d+)>/u,
    / \(<t:\d+:R>\)/u,
    /<t:(?<seconds>\d+)(?::\w)?>/u,
    /\[(?<label>[^\]]*)\]\(https?:[^)]*\)/u,
    /(?<link>https?:\/\/\S+)/u,
    /^(?:-# |#{1,3} |> )/u,
    /\*|~~|\|\||\b_|_\b|\u200b/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gmu',
);

/** What a reader is left with. Markup that was not escaped is lost, and a live link is marked, so a test can tell. */
export function plainText(markdown: string, nameOf: (id: string) => string) {
  return markdown.replace(MARKUP, (...match) => {
    const { escaped, block, code, user, seconds, label, link } = match.at(-1);
    if (user) return `@${nameOf(user)}`;
    if (seconds) return new Date(seconds * 1000).toISOString();
    if (label ?? link) return `<link ${label ?? link}>`;
    return escaped ?? block ?? code ?? '';
  });
}

/** A mention in an embed never pings. */
export function pingedBy({ content = '', allowed_mentions: allowed }: Body) {
  const anyone = allowed === undefined || allowed.parse?.includes('users');
  const mentioned = [...content.matchAll(/<@(\d+)>/g)].map((match) => match[1]);
  return [...new Set(mentioned)].filter((id) => anyone || allowed.users?.includes(id));
}

export function appearanceOf(body: Body, nameOf: (id: string) => string) {
  const parts = [body.content, ...(body.embeds ?? []).flatMap((embed) => [embed.title, embed.description])];
  const text = plainText(parts.filter(Boolean).join('\n'), nameOf).replace(/\n(?:─*\n)+/g, '\n');
  const buttons: Button[] = [];
  const selects: Select[] = [];
  for (const control of (body.components ?? []).flatMap((row) => row.components)) {
    if (control.type === 2 && 'custom_id' in control) {
      const style = STYLES[control.style];
      buttons.push({ id: control.custom_id, label: control.label, ...(style && { style }) });
    } else if (control.type === 3) {
      const selected = control.options.find((option) => option.default)?.value;
      const choices = control.options.map(({ value, label }) => ({ value, label }));
      selects.push({ id: control.custom_id, placeholder: control.placeholder, choices, ...(selected && { selected }) });
    }
  }
  return { text, buttons, selects };
}
