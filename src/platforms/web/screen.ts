/** Which of a reader's messages are on screen, and where. It knows cards by their shape, so a new kind needs no code here. */

import { type Card, spansOf } from '../../chat/card.js';
import { paragraphsOf } from '../../chat/plain-text.js';
import type { Board } from '../../chat/scene.js';
import { controlsOf } from './controls.js';
import type { Message } from './wire.js';

/** A longer reply stays until it is closed. */
const LONGEST_NOTICE = 160;
const MOST_KEPT = 60;

export interface Screen {
  readonly messages: readonly Message[];
  readonly board: Board | null;
  /** The refs of the replies that are open beside the current card. */
  readonly panels: readonly string[];
  /** A line that shows for a while. */
  readonly notice: Message | null;
}

export const EMPTY: Screen = { messages: [], board: null, panels: [], notice: null };

export function deadlineOf(card: Card): number | null {
  const spans = card.blocks.flatMap((block) => ('text' in block ? spansOf(block.text) : []));
  const times = spans.flatMap((span) => (typeof span === 'object' && 'time' in span ? [span.time] : []));
  return controlsOf(card) === '' ? null : (times[0] ?? null);
}

function isPlain({ card, files }: Message): boolean {
  return card.title === undefined && files.length === 0 && controlsOf(card) === '';
}

function isNotice(message: Message): boolean {
  if (!isPlain(message) || message.origin === 'public') return false;
  const words = paragraphsOf(message.card, (span) => (typeof span === 'string' ? span : JSON.stringify(span)));
  return message.origin === 'post' || words.join('').length <= LONGEST_NOTICE;
}

function isCopy(a: Card, b: Card): boolean {
  return controlsOf(a) === '' ? JSON.stringify(a) === JSON.stringify(b) : controlsOf(a) === controlsOf(b);
}

export function currentOf({ messages }: Pick<Screen, 'messages'>): Message | null {
  const raised = messages.filter(({ raisedAt }) => raisedAt !== null);
  return raised.sort((a, b) => (b.raisedAt ?? 0) - (a.raisedAt ?? 0))[0] ?? null;
}

/** After a reload, the replies to the last input are open if nothing has been asked since. */
export function greeted(old: Screen, all: readonly Message[], board: Board | null): Screen {
  const messages = [...all].sort((a, b) => a.at - b.at);
  const replies = messages.filter((each) => each.origin === 'reply' && !isNotice(each));
  const since = currentOf({ messages })?.raisedAt ?? 0;
  const known = new Set(old.messages.map(({ ref }) => ref));
  const open = replies.filter(({ ref, at, batch }) =>
    known.has(ref) ? old.panels.includes(ref) : batch === replies.at(-1)?.batch && at > since,
  );
  return { messages, board, panels: open.map(({ ref }) => ref), notice: null };
}

/** What offered a choice is out of date once the game has moved on. What is there to be read stays. */
function withoutChoices(screen: Screen): Screen {
  const readable = screen.messages.filter(({ card }) => controlsOf(card) === '').map(({ ref }) => ref);
  return { ...screen, panels: screen.panels.filter((ref) => readable.includes(ref)) };
}

export function withMessage(screen: Screen, message: Message): Screen {
  const old = screen.messages.find(({ ref }) => ref === message.ref);
  const messages = [...screen.messages.filter((each) => each !== old), message].sort((a, b) => a.at - b.at);
  const kept = messages.filter(
    (each, index) => index >= messages.length - MOST_KEPT || each === currentOf({ messages }),
  );
  const next = { ...screen, messages: kept };
  if (old === undefined && isNotice(message)) return { ...next, notice: message };
  if (message.origin === 'reply') {
    const batch = kept.filter((each) => each.batch === message.batch && !isNotice(each));
    return { ...next, panels: batch.map(({ ref }) => ref) };
  }
  const asksAnew = message.raisedAt !== (old?.raisedAt ?? null) && deadlineOf(message.card) !== null;
  if (asksAnew) return withoutChoices(next);
  // A reply that was hidden as a copy of the current card must not come out when that card moves on.
  const was = currentOf(screen)?.card;
  const isStale = (ref: string): boolean => kept.some((each) => each.ref === ref && was && isCopy(each.card, was));
  return { ...next, panels: next.panels.filter((ref) => !isStale(ref)) };
}

export function withBoard(screen: Screen, board: Board | null): Screen {
  const begins = board?.kind === 'table' && (screen.board?.kind !== 'table' || screen.board.table !== board.table);
  return begins ? { ...withoutChoices(screen), board } : { ...screen, board };
}

export interface Layout {
  readonly current: Message | null;
  readonly panels: readonly Message[];
  /** What has come since the current card, such as a review. */
  readonly following: readonly Message[];
  /** The card before the current one, if it was news that the reader may have had no time for. */
  readonly news: Message | null;
  /** Newest first. */
  readonly earlier: readonly Message[];
}

export function layoutOf(screen: Screen): Layout {
  const { messages, board } = screen;
  const current = board?.kind === 'lobby' ? null : currentOf(screen);
  const front = board?.kind === 'lobby' ? board.card : current?.card;
  const others = messages.filter((each) => each !== current && !(front && isCopy(each.card, front)));
  const panels = others.filter(({ ref, origin }) => origin === 'reply' && screen.panels.includes(ref));
  const posts = others.filter((each) =>
    each.origin === 'post' ? !isNotice(each) : each.origin === 'public' && each.files.length > 0,
  );
  const following = board?.kind === 'lobby' ? [] : posts.filter(({ at }) => at > (current?.raisedAt ?? 0));
  const before = posts.filter((each) => !following.includes(each)).at(-1);
  const news = board?.kind === 'table' && before?.card.summary !== undefined ? before : null;
  const earlier = others.filter((each) => !panels.includes(each) && !following.includes(each)).reverse();
  return { current, panels, following, news, earlier };
}
