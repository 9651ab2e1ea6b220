import { Journal, type Moment, type Verdict } from '../base/journal.js';
import { MINUTE } from '../base/time.js';
import { allowForOutage, tickClass } from './clock.js';
import type { ClassCommand, ClassJournal, ClassRefusal } from './commands.js';
import { enrol, openCourse } from './course.js';
import type { ClassEvent, Result } from './events.js';
import { evolveClass } from './evolve.js';
import { creditPuzzles } from './homework.js';
import { hostAct, start } from './host.js';
import { assignRow, takeMatches } from './listing.js';
import type { Classroom } from './state.js';
import { studentAct } from './student.js';
import { mayCall } from './views.js';

function endTable(journal: ClassJournal, table: string, results: readonly Result[]): null {
  const { tables, participants } = journal.state;
  if (tables.get(table)?.end !== null) return null;
  journal.write({ type: 'table_ended', table, results: [...results] });
  for (const { person, missed } of results) {
    if (missed && participants.get(person)?.status === 'present')
      journal.write({ type: 'status_set', person, status: 'missed' });
  }
  return null;
}

function open(journal: ClassJournal, command: Extract<ClassCommand, { kind: 'open' }>): ClassRefusal | null {
  const { id, venue, host, protocol, course, homework } = command;
  journal.write({ type: 'opened', id, venue, host, protocol });
  if (course !== undefined) journal.write({ type: 'course_set', course: course.id });
  for (const person of course?.hosts ?? []) if (person !== host) journal.write({ type: 'host_added', person });
  if (homework === undefined) return null;
  journal.write({ type: 'homework_set', dueAt: journal.now + homework.ms, puzzles: homework.puzzles });
  return start(journal, homework.hasModel);
}

function apply(journal: ClassJournal, classroom: Classroom | null, command: ClassCommand): ClassRefusal | null {
  if (command.kind === 'open') return classroom === null ? open(journal, command) : null;
  if (command.kind === 'openCourse') return classroom === null ? openCourse(journal, command) : null;
  if (classroom === null) return { kind: 'noClass' };
  switch (command.kind) {
    case 'student':
      return studentAct(journal, command.person, command.action);
    case 'host':
      return hostAct(journal, command.person, command.action);
    case 'tick':
      return tickClass(journal, command.freeSeats);
    case 'outage':
      return allowForOutage(journal, command);
    case 'seatSettled': {
      const { person, taken } = command;
      return classroom.participants.get(person)?.offered
        ? journal.write({ type: 'seat_settled', person, taken })
        : null;
    }
    case 'tableMarked': {
      const { table, marks } = command;
      return classroom.tables.get(table)?.marks === null ? journal.write({ type: 'table_marked', table, marks }) : null;
    }
    case 'tableEnded':
      return endTable(journal, command.table, command.results);
    case 'unlist':
      return assignRow(journal, command.person, null);
    case 'matched':
      return command.roster === classroom.roster ? takeMatches(journal, command.rows) : null;
    case 'enrol':
      return enrol(journal, command);
    case 'puzzlesDone':
      return creditPuzzles(journal, command.student, command.results);
    case 'call':
      return mayCall(classroom) && journal.now >= (classroom.calledAt ?? 0) + MINUTE
        ? journal.write({ type: 'called' })
        : null;
  }
}

/** Every change to a class. */
export function decideClass(
  classroom: Classroom | null,
  command: ClassCommand,
  moment: Moment,
): Verdict<ClassEvent, ClassRefusal> {
  const journal: ClassJournal = new Journal(classroom, evolveClass, moment);
  const refusal = apply(journal, classroom, command);
  return refusal === null ? { events: journal.events } : { refusal };
}
