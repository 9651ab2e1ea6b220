/** What a whole class sees. */

import { bold, buttons, type Card, note, notice, type Span, text } from '../../chat/card.js';
import type { ClassRefusal } from '../../classroom/commands.js';
import type { Phase } from '../../classroom/desk.js';
import type { Announcement, Classroom } from '../../classroom/state.js';
import { classButtonId } from '../ids/class-ids.js';
import { CLASS_DAMAGED } from '../trouble.js';
import { clipped, counted, duration } from '../words.js';

const INVITATIONS: Readonly<Record<Phase, string>> = {
  open: 'Press Join to read the rules and get ready.',
  running: 'The games have begun. You can still join.',
  paused: 'The host has paused the games. You can still join.',
  polling: 'The games are over. Please answer the last question on your card.',
  finished: 'This class has finished. Thank you for playing.',
  cancelled: 'This class was cancelled.',
};

export function classLobbyCard(
  { id: classroom, protocol, keepDays }: Pick<Classroom, 'id' | 'protocol' | 'keepDays'>,
  phase: Phase,
  joined: number,
): Card {
  const joinable = phase === 'open' || phase === 'running' || phase === 'paused';
  return {
    title: protocol.title,
    blocks: [
      text(`${counted(protocol.modes.length, 'bargaining game')} at tables of three. ${INVITATIONS[phase]}`),
      text(bold(`${counted(joined, 'person', 'people')} joined`)),
      ...(keepDays === null ? [] : [note(`Results are kept for ${counted(keepDays, 'day')}.`)]),
      ...buttons(
        joinable && { id: classButtonId(classroom, 'join'), label: 'Join', style: 'primary' },
        phase !== 'cancelled' && { id: classButtonId(classroom, 'show'), label: 'Show my card' },
      ),
    ],
  };
}

function finishWords(time: number): Span[] {
  return ['⏱️ The games finish by ', { time, span: 'near' }, '.'];
}

/** Stands in for a broadcast whose author has been forgotten. */
export const ERASED = '(erased)';

/** A channel may hold two classes, so a notice begins with its class's title. It is on the same line, for phone alerts. */
function named(title: string): Span[] {
  return [bold(clipped(title, 60)), ': '];
}

export function classDamagedCard(title: string): Card {
  return notice(...named(title), CLASS_DAMAGED);
}

export function announcementCard(title: string, announcement: Announcement, words: string): Card {
  return notice(...named(title), ...announcementSpans(announcement, words));
}

/** `words` are the host's, for a broadcast. */
function announcementSpans(announcement: Announcement, words: string): Span[] {
  switch (announcement.kind) {
    case 'paused':
      return ['⏸️ The host has paused the class. Your clock is stopped.'];
    case 'resumed': {
      const finish = announcement.finishAt === null ? [] : finishWords(announcement.finishAt);
      return ['▶️ The class has resumed. Carry on from your last card. ', ...finish];
    }
    case 'cancelled':
      return ['The host has cancelled the class.'];
    case 'finishBy': {
      const { finishAt, lostMs } = announcement;
      const why =
        lostMs === undefined ? [] : [`I was offline for about ${duration(lostMs)}, so the class has that time back. `];
      return [...why, ...finishWords(finishAt)];
    }
    case 'due':
      return ['⏱️ The homework is now due ', { time: announcement.dueAt, span: 'far' }, '.'];
    case 'message':
      return ['📣 ', bold('From the host: '), words];
  }
}

/** Says something, with the way to whatever the reader has in front of them. */
export function classPointer(classroom: string, ...words: readonly Span[]): Card {
  return {
    blocks: [
      text(...words),
      ...buttons({ id: classButtonId(classroom, 'show'), label: 'Show my card', style: 'primary' }),
    ],
  };
}

/** As many mentions as fit one message on any platform. */
export const CALL_PINGS = 40;

/** Everyone is called, so that it says nothing of who is waiting, or at which table. */
export function callCard({ id, protocol }: Pick<Classroom, 'id' | 'protocol'>, pings: readonly string[] = []): Card {
  const mentions = pings.flatMap((mention) => [{ mention }, ' ']);
  return {
    ...classPointer(
      id,
      ...named(protocol.title),
      'I can’t reach everyone privately. If you are waiting for a card, press this.\n',
      ...mentions,
    ),
    pings,
  };
}

/** The same card, with the mentions that bring people to it and the button that takes them back to their own. */
export function withMentions(card: Card, classroom: string, pings: readonly string[]): Card {
  if (pings.length === 0) return card;
  const { blocks } = classPointer(classroom, ...pings.flatMap((mention) => [{ mention }, ' ']));
  return { ...card, pings, blocks: [...card.blocks, ...blocks] };
}

const REFUSALS: Readonly<Record<ClassRefusal['kind'], string>> = {
  noClass: 'That class no longer exists.',
  closed: 'That class has closed.',
  notJoined: 'You have not joined this class. Press Join first.',
  removed: 'The host has taken you out of this class.',
  stale: 'You have already answered that, so nothing has changed.',
  rowTaken: 'Someone else has that entry on the class list. Please tell your host.',
  notHost: 'Only a host of this class can do that.',
  alreadyStarted: 'The class has already started.',
  notStarted: 'The class has not started yet. Use /chips class start, or cancel to call it off.',
  nobodyJoined: 'Nobody has joined yet.',
  needsModel:
    'This protocol’s assistant needs a language model, and none is set up. Choose assistant=planner, or add a key.',
  frozen: 'The protocol was frozen when the class started.',
  noSuchStudent: 'That person has not joined this class.',
  hasPlayed: 'A player cannot become a host once a game has ended, as the results could show them who used AI.',
  pastDue: 'This homework is past its due time. Your host can give you more.',
  notHomework: 'That is for homework, and this class meets live.',
  exited: 'Your part in this study is over.',
  notLive: 'Homework has no clocks to stop or add to. Use Extend on its desk.',
  full: 'Sorry, this class is full.',
};

/** `open` is another class that can be joined in its place. */
export function classRefusalCard(
  { kind }: ClassRefusal,
  open: { readonly id: string; readonly title: string } | null = null,
): Card {
  if (open === null) return notice(REFUSALS[kind]);
  return {
    blocks: [
      text(`${REFUSALS[kind]} `, bold(open.title), ' is open.'),
      ...buttons({ id: classButtonId(open.id, 'join'), label: 'Join', style: 'primary' }),
    ],
  };
}
