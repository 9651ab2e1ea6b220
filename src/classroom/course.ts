/**
 * A course is stored as a class that plays no games, and has ended as soon as it opens. It holds what its classes share:
 * the hosts, the class list, and everyone who has joined any of them, with their match. So a class list works the same
 * way for a course as for a single class.
 */
import type { ClassCommand, ClassJournal, ClassRefusal } from './commands.js';
import { PRESETS } from './presets.js';
import type { Classroom } from './state.js';

type CommandOf<Kind extends ClassCommand['kind']> = Extract<ClassCommand, { kind: Kind }>;

export function openCourse(journal: ClassJournal, { id, venue, host, title }: CommandOf<'openCourse'>): null {
  journal.write({ type: 'opened', id, venue, host, protocol: { ...PRESETS.lesson, title } });
  journal.write({ type: 'course_opened' });
  return journal.write({ type: 'ended', why: 'finished' });
}

/** What a course has yet to be told of one of its classes. Null if it is up to date. */
export function enrolmentOf(course: Classroom, { id, participants }: Classroom): CommandOf<'enrol'> | null {
  const people = [...participants.keys()].filter((person) => !course.participants.has(person));
  return people.length === 0 && course.classes?.includes(id) ? null : { kind: 'enrol', classId: id, people };
}

/** Telling it twice does no harm. */
export function enrol(journal: ClassJournal, { classId, people }: CommandOf<'enrol'>): ClassRefusal | null {
  const { classes, participants } = journal.state;
  if (classes === null) return { kind: 'noClass' };
  if (!classes.includes(classId)) journal.write({ type: 'class_added', classId });
  for (const person of people) if (!participants.has(person)) journal.write({ type: 'joined', person, lot: 0 });
  return null;
}
