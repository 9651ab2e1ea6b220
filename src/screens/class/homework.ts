/** What students see of a homework. Every time is shown in the reader's own zone. */

import { type Block, type Button, bold, buttons, type Card, note, type Span, text } from '../../chat/card.js';
import type { Progress } from '../../classroom/homework-progress.js';
import type { Classroom } from '../../classroom/state.js';
import { classButtonId } from '../ids/class-ids.js';
import { practiceButtonId } from '../ids/practice-ids.js';
import { counted } from '../words.js';

type Work = Pick<Progress, 'unit' | 'of'>;
type Titled = Pick<Classroom, 'id' | 'protocol'>;

export const NO_CLOCK = 'There is no clock. Finish the game before the homework is due.';

export function dueTime(time: number): Span {
  return { time, span: 'far' };
}

export function workWords({ unit, of }: Work): string {
  return unit === 'game' ? `${counted(of, 'bargaining game')} against two bots` : counted(of, 'bargaining puzzle');
}

function showButton(classroom: string, style?: Button['style']): Button {
  return { id: classButtonId(classroom, 'show'), label: 'Show my card', style };
}

function joinButton(classroom: string): Button {
  return { id: classButtonId(classroom, 'join'), label: 'Join', style: 'primary' };
}

/** `open` says that it still takes work from someone, if only from those with an extension. */
export function homeworkLobbyCard(
  classroom: Classroom,
  work: Work,
  due: { at: number; passed: boolean },
  open: boolean,
): Card {
  const { id, protocol, keepDays, end } = classroom;
  if (end?.why === 'cancelled') return { title: protocol.title, blocks: [text('This homework was cancelled.')] };
  return {
    title: protocol.title,
    blocks: [
      text(`Homework: ${workWords(work)}. Only you see your cards, and you can stop and come back.`),
      text(bold(due.passed ? 'It was due ' : 'Due '), dueTime(due.at)),
      ...(keepDays === null ? [] : [note(`Results are kept for ${counted(keepDays, 'day')}.`)]),
      ...buttons(open && joinButton(id), showButton(id)),
    ],
  };
}

/** Where a student stands, and the way on. */
export function progressBlocks(classroom: string, { unit, done, of, dueAt, status }: Progress): Block[] {
  const soFar = `You have done ${done} of ${counted(of, unit)}.`;
  switch (status) {
    case 'finished':
      return [text(`✅ ${soFar} That is all of it. Thank you!`)];
    case 'closed':
      return [text(`${soFar} It was due `, dueTime(dueAt), '. Your host can give you more time.')];
    case 'notStarted':
    case 'underWay': {
      const next =
        unit === 'game'
          ? { id: classButtonId(classroom, 'play'), label: `Play game ${done + 1}` }
          : { id: practiceButtonId('next'), label: `Puzzle ${done + 1}` };
      return [
        text(
          status === 'notStarted' ? '✅ You are ready. Start when you like.' : soFar,
          ' It is due ',
          dueTime(dueAt),
          '.',
        ),
        ...buttons({ ...next, style: 'primary' }),
      ];
    }
  }
}

/** Adds a line to a puzzle's solution, above its buttons. */
export function withPuzzleProgress(solution: Card, { protocol }: Titled, { done, of }: Progress): Card {
  const rest = done < of ? 'Only a puzzle that you try counts.' : '✅ That is all of it.';
  const line = text(bold(protocol.title), `: ${done} of ${counted(of, 'puzzle')} done. ${rest}`);
  const at = solution.blocks.findIndex(({ kind }) => kind === 'buttons');
  return { ...solution, blocks: solution.blocks.toSpliced(at < 0 ? solution.blocks.length : at, 0, line) };
}

export function reminderCard({ id, protocol }: Titled, { unit, done, of, dueAt }: Progress): Card {
  return {
    blocks: [
      text('⏰ ', bold(protocol.title), ' is due ', dueTime(dueAt), `. You have done ${done} of ${counted(of, unit)}.`),
      ...buttons(showButton(id, 'primary')),
    ],
  };
}

/** For those who have yet to join, and those whose DMs are closed. It names nobody. */
export function channelReminderCard({ id, protocol }: Titled, dueAt: number): Card {
  return {
    blocks: [
      text('⏰ ', bold(protocol.title), ' is due ', dueTime(dueAt), '.'),
      ...buttons(joinButton(id), showButton(id)),
    ],
  };
}

export function extensionCard({ id, protocol }: Titled, dueAt: number, joined: boolean): Card {
  return {
    blocks: [
      text('You have more time for ', bold(protocol.title), '. It is now due ', dueTime(dueAt), '.'),
      ...buttons(joined ? showButton(id, 'primary') : joinButton(id)),
    ],
  };
}
