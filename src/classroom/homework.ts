/** How homework runs. Nothing moves until a student presses a button, and only due times pass by themselves. */
import { DAY } from '../base/time.js';
import type { ClassJournal, ClassRefusal } from './commands.js';
import { mayGoOn, progressOf, reminderTime } from './homework-progress.js';
import { dueFor, duesAhead, type Homework, isPastDue, type PuzzleResult } from './homework-state.js';
import { type Classroom, liveTableOf, liveTables, type Participant, tablesOf } from './state.js';
import { welcomeStep } from './steps.js';

/** Students ask for more time after it has run out, so homework can be extended for this long after its last due time. */
const EXTENDABLE_FOR = 14 * DAY;

/** Why a student cannot work on it just now. */
function refusalToWork(classroom: Classroom, homework: Homework, participant: Participant): ClassRefusal | null {
  const progress = progressOf(classroom, homework, participant);
  if (progress.status === 'closed') return { kind: 'pastDue' };
  return mayGoOn(progress) && welcomeStep(classroom, participant).kind === 'ready' ? null : { kind: 'stale' };
}

/** Each game gets a deal of its own, drawn when its table opens, so there is nothing to pass on to a classmate. */
export function startGame(journal: ClassJournal, participant: Participant): ClassRefusal | null {
  const classroom = journal.state;
  const { id, homework, tables } = classroom;
  if (homework === null || homework.puzzles !== null) return { kind: 'stale' };
  if (liveTableOf(classroom, participant) !== null) return null;
  const number =
    tablesOf(classroom, participant)[0]?.number ?? new Set([...tables.values()].map((each) => each.number)).size + 1;
  const position = progressOf(classroom, homework, participant).done + 1;
  const seating = { number, groupId: `${id}-g${number}`, order: 0, position, people: [participant.person] };
  return (
    refusalToWork(classroom, homework, participant) ??
    journal.write({ type: 'table_formed', table: `${id}-${tables.size + 1}`, ...seating })
  );
}

/** Counts a student's attempts, oldest first. Telling it of one twice does no harm. */
export function creditPuzzles(journal: ClassJournal, student: string, results: readonly PuzzleResult[]): null {
  for (const result of results) {
    const { homework, participants } = journal.state;
    const participant = participants.get(student);
    if (!homework?.puzzles || participant === undefined || participant.status === 'removed') break;
    if (!mayGoOn(progressOf(journal.state, homework, participant))) break;
    if (!homework.puzzlesDone.get(student)?.some(({ puzzle }) => puzzle === result.puzzle))
      journal.write({ type: 'puzzle_done', student, result });
  }
  return null;
}

/** The time is added to the due time or, if that has passed, counted from now. */
export function extendDue(journal: ClassJournal, student: string | null, ms: number): ClassRefusal | null {
  const { homework, end } = journal.state;
  if (homework === null) return { kind: 'notHomework' };
  if (end !== null) return { kind: 'closed' };
  return journal.write({ type: 'due_set', student, dueAt: Math.max(dueFor(homework, student).at, journal.now) + ms });
}

export function tickHomework(journal: ClassJournal, homework: Homework): null {
  const { now } = journal;
  if (duesAhead(homework).some(({ at }) => at <= now)) {
    journal.write({ type: 'due_passed' });
    for (const { id, people } of liveTables(journal.state)) {
      if (people.every((person) => isPastDue({ ...homework, closedThrough: now }, person)))
        journal.write({ type: 'ordered', table: id, order: { kind: 'close', why: 'cut_short' } });
    }
  }
  const { wrappedAt } = journal.state;
  if (wrappedAt === null)
    return duesAhead(homework).every(({ at }) => at <= now) ? journal.write({ type: 'wrapped' }) : null;
  return now >= wrappedAt + EXTENDABLE_FOR ? journal.write({ type: 'ended', why: 'finished' }) : null;
}

export function homeworkWakeAt({ wrappedAt }: Classroom, homework: Homework, now: number): number {
  if (wrappedAt !== null) return wrappedAt + EXTENDABLE_FOR;
  const dues = duesAhead(homework);
  return Math.min(...dues.map((due) => (reminderTime(due) > now ? reminderTime(due) : due.at)), now + DAY);
}
