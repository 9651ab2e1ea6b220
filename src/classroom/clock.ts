import { HOUR, MINUTE, SECOND } from '../table/options.js';
import type { ClassJournal } from './commands.js';
import { cancel, wrap } from './host.js';
import { continueGames, isPreparing, seatNewcomers } from './schedule.js';
import { type Classroom, isOpen, liveTables, presentIn } from './state.js';
import { closingStep, hasPlayedOut, welcomeStep } from './steps.js';

const DAY = 24 * HOUR;
const LONGEST_WAIT_TO_START = 30 * DAY;
const LONGEST_RUN = DAY;
/** How long the class waits for the last answers to the poll. Later ones still count. */
const POLL_WAIT = 3 * MINUTE;
/** A running class is looked at this often, which also keeps the host's desk fresh. */
const HEARTBEAT = 5 * SECOND;

function finishTime(room: Classroom): number {
  return (isOpen(room) && !room.paused && room.finishAt) || Number.POSITIVE_INFINITY;
}

function gamesAreOver(room: Classroom, now: number): boolean {
  if (liveTables(room).length > 0) return false;
  const present = presentIn(room);
  const stuck = present.filter((each) => welcomeStep(room, each).kind !== 'ready' && !isPreparing(room, each, now));
  const played = present.filter((each) => hasPlayedOut(room, each));
  // With nobody left who has finished, all may just have lost their wifi. That is the host's call.
  return played.length > 0 && played.length + stuck.length === present.length;
}

function pollIsOver(room: Classroom, wrappedAt: number, now: number): boolean {
  if (liveTables(room).length > 0) return false;
  return (
    now >= wrappedAt + POLL_WAIT ||
    presentIn(room).every((each) => (closingStep(room, each)?.kind ?? 'done') === 'done')
  );
}

export function tickClass(journal: ClassJournal, freeSeats: readonly string[]): null {
  const { state: room, now } = journal;
  if (room.end !== null) return null;
  if (room.start === null) return now >= room.openedAt + LONGEST_WAIT_TO_START ? cancel(journal) : null;
  if (isOpen(room)) {
    if (now >= Math.min(finishTime(room), room.start.at + LONGEST_RUN) || gamesAreOver(room, now)) wrap(journal);
    else if (!room.paused) {
      continueGames(journal);
      seatNewcomers(journal, freeSeats, false);
    }
  }
  const { wrappedAt } = journal.state;
  return wrappedAt !== null && pollIsOver(journal.state, wrappedAt, now)
    ? journal.write({ type: 'ended', why: 'finished' })
    : null;
}

export function deletionTime({ end, keepDays }: Classroom): number | null {
  return end === null || keepDays === null ? null : end.at + keepDays * DAY;
}

export function classWakeAt(room: Classroom, now: number): number | null {
  if (room.end !== null && liveTables(room).length === 0) return deletionTime(room);
  if (room.start === null) return room.openedAt + LONGEST_WAIT_TO_START;
  return Math.min((Math.floor(now / HEARTBEAT) + 1) * HEARTBEAT, finishTime(room));
}
