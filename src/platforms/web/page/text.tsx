import type { ComponentChild, JSX } from 'preact';
import { type Span, spansOf, type Text } from '../../../chat/card.js';
import { COLORS } from '../../../game/chips.js';
import { colorName } from '../../../screens/words.js';

const COLOR_OF_EMOJI = new Map(COLORS.map((color) => [[...colorName(color)][0], color]));
const CHIP_EMOJI = new RegExp(`(${[...COLOR_OF_EMOJI.keys()].join('|')}) ?`, 'u');

/** It only decorates: a colour's name always stands beside it. */
export function Chip({ color }: { readonly color: string }): JSX.Element {
  return <span class={`chip ${color}`} aria-hidden="true" />;
}

function chipOrWords(part: string): ComponentChild {
  const color = COLOR_OF_EMOJI.get(part);
  return color === undefined ? part : <Chip color={color} />;
}

function withChips(words: string): ComponentChild[] {
  return words.split(CHIP_EMOJI).map(chipOrWords);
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
