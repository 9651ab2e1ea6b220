/**
 * Counts the words that a rehearsed lesson sends a student. A word is anything between spaces that holds a letter or a
 * digit, so "$0.50" counts and an emoji does not. Button labels count. A message that is edited counts once, at its longest.
 */
import { parseArgs } from 'node:util';
import { COMMANDS } from '../commands/index.js';
import type { Card, Span } from '../src/chat/card.js';
import { buttonsOf, paragraphsOf } from '../src/chat/plain-text.js';
import { PRESETS } from '../src/classroom/presets.js';
import { MemoryChat, type MemoryMessage } from '../src/rehearsal/memory-chat.js';
import { rehearse } from '../src/rehearsal/rehearse.js';

const { values: flags } = parseArgs({
  options: {
    players: { type: 'string', default: '18' },
    /** Prints all that one student was sent, each message as it first came and as it ended. */
    show: { type: 'string' },
  },
});
const players = Number(flags.players);

const spanText = (span: Span): string =>
  typeof span === 'string' ? span : 'time' in span ? '9:00' : Object.values(span).join();
const textOf = (card: Card): string =>
  [
    card.title ?? '',
    ...paragraphsOf(card, spanText),
    buttonsOf(card)
      .map(({ label }) => `[${label}]`)
      .join(' '),
  ]
    .join('\n')
    .trim();
const wordsIn = (card: Card): number =>
  textOf(card)
    .split(/\s+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
const sum = (all: readonly number[]): number => all.reduce((total, each) => total + each, 0);
const median = (all: readonly number[]): number => all.toSorted((a, b) => a - b)[all.length >> 1] ?? Number.NaN;

const chat = new MemoryChat();
const versions = new Map<string, MemoryMessage[]>();
chat.listen((message) => versions.set(message.ref, [...(versions.get(message.ref) ?? []), message]));
const log = { info() {}, warn() {}, error: console.error, debug() {} };
await rehearse({
  protocol: PRESETS.lesson,
  players,
  late: 0,
  dropouts: 0,
  seed: 1,
  commands: COMMANDS,
  log,
  chat,
  onProgress() {},
});

const messages = [...versions.values()].flatMap((all) => {
  const [first] = all;
  if (first === undefined || first.reader === 'host') return [];
  const cards = all.map(({ card }) => card);
  const kind = (first.card.title ?? 'Untitled').replace(/\d+/g, 'N').replace(/^Game N of N · |:.*/g, '');
  const [opening, longest] = [wordsIn(first.card), Math.max(...cards.map(wordsIn))];
  // A public message in a table's thread is read by its three players.
  const readers = first.reader !== null ? 1 : first.place.thread === undefined ? 0 : 3;
  return [
    { reader: first.reader, kind: first.reader === null ? 'In the thread' : kind, cards, opening, longest, readers },
  ];
});
const perStudent = (kept: typeof messages, count: (message: (typeof messages)[number]) => number): number =>
  Math.round(sum(kept.map((each) => each.readers * count(each))) / players);
const row = (kept: typeof messages): Record<string, number> => ({
  messages: perStudent(kept, () => 1),
  'words as sent': perStudent(kept, ({ opening }) => opening),
  'at their longest': perStudent(kept, ({ longest }) => longest),
  'median as sent': median(kept.map(({ opening }) => opening)),
});

for (const { cards } of messages.filter(({ reader }) => reader === flags.show))
  console.log([...new Set([cards[0], cards.at(-1)])].map((card) => card && textOf(card)).join('\n  ↓\n'), '\n');
const kinds = [...new Set(messages.map(({ kind }) => kind))];
console.table({
  ...Object.fromEntries(kinds.map((kind) => [kind, row(messages.filter((each) => each.kind === kind))])),
  'Decision cards': row(messages.filter(({ kind }) => /Your (offer|answer)/.test(kind))),
  'All private messages': row(messages.filter(({ reader }) => reader !== null)),
});
