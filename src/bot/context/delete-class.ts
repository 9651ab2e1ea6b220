import type { Classroom } from '../../classroom/state.js';
import type { Person } from '../../store/store.js';
import { classesIn, courseOf } from './courses.js';
import type { Services } from './services.js';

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
  for (const person of (await people.lookUp([...classroom.participants.keys()])).values()) {
    // A guest came for the class, so only another class keeps them, and not a game against the bots.
    const kind = person.platform === 'web' ? 'class' : undefined;
    const streams = await store.streams.list({ members: [person.id], kind, limit: 2 });
    if (streams.length === 1 && !classroom.hosts.includes(person.id)) strangers.push(person);
  }
  await people.erase(strangers);
  await store.streams.remove(classroom.id);
  classes.evict(classroom.id);
}
