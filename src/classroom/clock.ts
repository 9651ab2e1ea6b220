import { DAY, MINUTE, SECOND } from '../base/time.js';
import type { ClassJournal } from './commands.js';
import { homeworkWakeAt, tickHomework } from './homework.js';
import { cancel, wrap } from './host.js';
import { countTrios, settleExits } from './prolific/exits.js';
import { runWaitingRoom } from './prolific/waiting-room.js';
import { continueGames, isPreparing, seatNewcomers } from './schedule.js';
import { type Classroom, isOpen, liveTables, presentIn } from './state.js';
import { closingStep, hasPlayedOut, welcomeStep } from './steps.js';

const LONGEST_WAIT_TO_START = 30 * DAY;
const LONGEST_RUN = DAY;
/** How long the class waits for the last answers to the poll. Later ones still count. */
const POLL_WAIT = 3 * MINUTE;
/** A running class is looked at this often, which also keeps the host's desk fresh. */
const HEARTBEAT = 5 * SECOND;
/** A shorter one is not worth a message to the whole class. */
const SHORTEST_OUTAGE = 30 * SECOND;

function finishTime(classroom: Classroom): number {
  return (isOpen(classroom) && !classroom.paused && classroom.finishAt) || Number.POSITIVE_INFINITY;
}

function gamesAreOver(classroom: Classroom, now: number): boolean {
  const { prolific } = classroom.protocol;
  if (prolific !== undefined) return countTrios(classroom).complete >= prolific.trios;
  if (liveTables(classroom).length > 0) return false;
  const present = presentIn(classroom);
  const stuck = present.filter(
    (each) => welcomeStep(classroom, each).kind !== 'ready' && !isPreparing(classroom, each, now),
  );
  const played = present.filter((each) => hasPlayedOut(classroom, each));
  // With nobody left who has finished, all may just have lost their wifi. That is the host's call.
  return played.length > 0 && played.length + stuck.length === present.length;
}

function pollIsOver(classroom: Classroom, wrappedAt: number, now: number): boolean {
  if (liveTables(classroom).length > 0) return false;
  return (
    now >= wrappedAt + POLL_WAIT ||
    presentIn(classroom).every((each) => (closingStep(classroom, each)?.kind ?? 'done') === 'done')
  );
}

/** Puts the finish time back as a pause would. Time that a pause or a later finish time has covered is not counted again. */
export function allowForOutage(journal: ClassJournal, { from, to }: { from: number; to: number }): null {
  const { finishAt, paused, pausedAt, resumedAt } = journal.state;
  const lostMs = to - Math.max(from, pausedAt, resumedAt);
  if (finishAt === null || paused || !isOpen(journal.state) || lostMs < SHORTEST_OUTAGE) return null;
  return journal.write({ type: 'finish_set', finishAt: finishAt + lostMs, lostMs });
}

export function tickClass(journal: ClassJournal, freeSeats: readonly string[]): null {
  const { state: classroom, now } = journal;
  const { prolific } = classroom.protocol;
  if (prolific !== undefined && classroom.start !== null) settleExits(journal, prolific);
  if (classroom.end !== null) return null;
  if (classroom.homework !== null) return tickHomework(journal, classroom.homework);
  if (classroom.start === null) return now >= classroom.openedAt + LONGEST_WAIT_TO_START ? cancel(journal) : null;
  if (isOpen(classroom)) {
    if (now >= Math.min(finishTime(classroom), classroom.start.at + LONGEST_RUN) || gamesAreOver(journal.state, now))
      wrap(journal);
    else if (!classroom.paused) {
      continueGames(journal);
      if (prolific === undefined) seatNewcomers(journal, freeSeats, false);
      else runWaitingRoom(journal, prolific);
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

export function classWakeAt(classroom: Classroom, now: number): number | null {
  if (classroom.end !== null && liveTables(classroom).length === 0) return deletionTime(classroom);
  if (classroom.homework !== null && classroom.end === null) return homeworkWakeAt(classroom, classroom.homework, now);
  if (classroom.start === null) return classroom.openedAt + LONGEST_WAIT_TO_START;
  return Math.min((Math.floor(now / HEARTBEAT) + 1) * HEARTBEAT, finishTime(classroom));
}
