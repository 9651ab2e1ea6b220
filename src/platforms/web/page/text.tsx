import type { ComponentChild, JSX } from 'preact';
import { type Span, spansOf, type Text } from '../../../chat/card.js';
import { COLORS } from '../../../game/chips.js';
import { colorName } from '../../../screens/words.js';

const COLOR_OF_EMOJI = new Map(COLORS.map((color) => [[...colorName(color)][0], color]));
const EMOJI = [...COLOR_OF_EMOJI.keys()].join('|');
/** Such as `3 🔴 red`, which should not break across lines. */
const LOT = new RegExp(`((?:\\d+ )?(?:${EMOJI}) ?\\p{L}*)`, 'u');
const LOT_PARTS = new RegExp(`^(.*)(${EMOJI}) ?(.*)$`, 'u');

/** It only decorates: a colour's name always stands beside it. */
export function Chip({ color }: { readonly color: string }): JSX.Element {
  return <span class={`chip ${color}`} aria-hidden="true" />;
}

function lotOrWords(part: string): ComponentChild {
  const [, count, emoji, name] = LOT_PARTS.exec(part) ?? [];
  const color = COLOR_OF_EMOJI.get(emoji);
  if (color === undefined) return part;
  return (
    <span class="lot">
      {count}
      <Chip color={color} />
      {name}
    </span>
  );
}

function withChips(words: string): ComponentChild[] {
  return words.split(LOT).map(lotOrWords);
}

function draw(span: Span): ComponentChild {
  if (typeof span === 'string') return withChips(span);
  if ('bold' in span) return <strong>{withChips(span.bold)}</strong>;
  if ('code' in span && span.link)
    return (
      <a href={span.code} target="_blank" rel="noreferrer">
        {span.code}
      </a>
    );
  if ('code' in span) return <code>{span.code}</code>;
  // A mention calls someone in a channel. Here a card reaches only those whom it concerns.
  if ('mention' in span) return null;
  const style =
    span.span === 'near' ? ({ timeStyle: 'medium' } as const) : ({ dateStyle: 'medium', timeStyle: 'short' } as const);
  return <time dateTime={new Date(span.time).toISOString()}>{new Date(span.time).toLocaleString([], style)}</time>;
}

export function Words({ text }: { readonly text: Text }): JSX.Element {
  return <>{spansOf(text).map(draw)}</>;
}

/** Up to this many lines read as one paragraph. */
const MOST_UNSPACED = 3;

/** On a phone most lines wrap, so those of a list are set a little apart. */
export function Lines({ text }: { readonly text: Text }): JSX.Element {
  const rows: Span[][] = [[]];
  for (const span of spansOf(text)) {
    const [first = '', ...rest] = typeof span === 'string' ? span.split('\n') : [span];
    rows.at(-1)?.push(first);
    rows.push(...rest.map((part) => [part]));
  }
  if (rows.length <= MOST_UNSPACED) return <Words text={text} />;
  return (
    <>
      {rows.map((row) => (
        <span key={JSON.stringify(row)} class="line">
          {row.map(draw)}
          {'\n'}
        </span>
      ))}
    </>
  );
}
