import type { Classroom } from '../../classroom/state.js';
import type { Person } from '../../store/store.js';
import { COURSE_PREFIX, classesIn, courseOf } from './courses.js';
import { eraseDailyGames } from './daily.js';
import { leaveTables } from './leave-tables.js';
import type { Services } from './services.js';

async function isKeptElsewhere({ store, classes }: Services, classroom: Classroom, person: Person): Promise<boolean> {
  // A guest came for the class, so only another class keeps them, and not a game against the bots.
  const kind = person.platform === 'web' ? 'class' : undefined;
  for (const head of await store.streams.list({ members: [person.id], kind })) {
    if (head.id === classroom.id) continue;
    const course = head.kind === 'class' && head.id.startsWith(COURSE_PREFIX) ? await classes.read(head.id) : null;
    if (course === null || course.hosts.includes(person.id)) return true;
    // A course enrols everyone who joins a class of it, but needs only those whom it has matched to its list.
    if ((course.participants.get(person.id)?.listing?.row ?? null) !== null) return true;
  }
  return false;
}

/** Its people go too, unless they have played elsewhere. The class goes last, so that a stop half-way can be made good. */
export async function deleteClass(services: Services, classroom: Classroom): Promise<void> {
  const { store, tables, classes, people } = services;
  // A course keeps its students' names, so it does not outlive its last class.
  const course = await courseOf(services, classroom);
  if (course && (await classesIn(services, course)).every(({ id }) => id === classroom.id))
    await deleteClass(services, course);
  for (const { id } of await store.streams.list({ kind: 'table', classId: classroom.id })) {
    await store.streams.remove(id);
    tables.evict(id);
  }
  const strangers: Person[] = [];
  // Someone can be given more time for homework, and never join it.
  const known = [...classroom.participants.keys(), ...(classroom.homework?.extensions.keys() ?? [])];
  for (const person of (await people.lookUp(known)).values()) {
    if (!classroom.hosts.includes(person.id) && !(await isKeptElsewhere(services, classroom, person)))
      strangers.push(person);
  }
  for (const guest of strangers.filter(({ platform }) => platform === 'web')) {
    await leaveTables(services, guest.id);
    await eraseDailyGames(services, guest);
  }
  await people.erase(strangers);
  await store.streams.remove(classroom.id);
  classes.evict(classroom.id);
}
