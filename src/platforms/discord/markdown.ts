import { type Span, spansOf, type Text } from '../../chat/card.js';

const ZERO_WIDTH_SPACE = '\u200b';

export function isSnowflake(id: string): boolean {
  return /^\d{17,20}$/.test(id);
}

/** Cuts to a length without splitting a character in two. */
export function clip(words: string, most: number): string {
  return words.length <= most ? words : `${words.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Text that Discord shows as it stands: no formatting, mention, link or invite. */
export function literal(words: string): string {
  return words
    .replace(/[\\*_~`|[\]<]/g, '\\$&')
    .replace(/^( *)(>|#|-(?=[ #]|$))/gm, '$1\\$2')
    .replace(/^( *\d+)\.(?= |$)/gm, '$1\\.')
    .replace(/:(?=\/\/)/g, '\\:')
    .replace(/@(?=everyone|here)|discord(?:app)?\.(?=gg|com)/gi, `$&${ZERO_WIDTH_SPACE}`);
}

function code(words: string): string {
  // Nothing escapes a backtick inside code, so a look-alike stands in for it.
  const safe = words.replaceAll('`', 'ˋ');
  return safe.includes('\n') ? `\`\`\`\n${safe}\n\`\`\`` : `\`${safe}\``;
}

function spanMarkdown(span: Span): string {
  if (typeof span === 'string') return literal(span);
  if ('bold' in span) return span.bold.trim() === '' ? span.bold : `**${literal(span.bold)}**`;
  // The brackets keep Discord from fetching a preview.
  if ('code' in span && span.link) return `<${span.code}>`;
  if ('code' in span) return span.code === '' ? '' : code(span.code);
  if ('mention' in span) return isSnowflake(span.mention) ? `<@${span.mention}>` : literal(span.mention);
  const seconds = Math.floor(span.time / 1000);
  // The `R` style counts down by itself, which saves an edit.
  return span.span === 'near' ? `<t:${seconds}:T> (<t:${seconds}:R>)` : `<t:${seconds}:f>`;
}

export function markdown(value: Text): string {
  // Neighbouring strings are escaped as one, or two harmless halves could make a link.
  const spans: Span[] = [];
  for (const span of spansOf(value)) {
    const last = spans.at(-1);
    if (typeof span === 'string' && typeof last === 'string') spans[spans.length - 1] = last + span;
    else spans.push(span);
  }
  return spans.map(spanMarkdown).join('');
}
