import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Classroom } from '../../classroom/state.js';
import type { Services } from './services.js';

/** A course's id begins with this and a class's does not, so that a list of streams can be sorted without reading them. */
export const COURSE_PREFIX = 'k';

/** Null for a class on its own, and for one whose course has been deleted. */
export async function courseOf({ classes }: Services, { courseId }: Classroom): Promise<Classroom | null> {
  return courseId === null ? null : classes.read(courseId);
}

/** Whichever holds a class's list and its matches: its course, or else the class itself. */
export async function listOwner(services: Services, classroom: Classroom): Promise<Classroom> {
  return (await courseOf(services, classroom)) ?? classroom;
}

/** Oldest first, without any that has been deleted or moved to another course. */
export async function classesIn({ classes }: Services, course: Classroom): Promise<Classroom[]> {
  const found: Classroom[] = [];
  for (const id of course.classes ?? []) {
    // Replaying a large class takes a moment, so live games get their turn between classes.
    await nextTurn();
    const classroom = await classes.read(id);
    if (classroom?.courseId === course.id) found.push(classroom);
  }
  return found.sort((a, b) => a.openedAt - b.openedAt);
}
