/** Finding a course, putting a class in one, and the course's own card. */
import { newId } from '../../../base/crypto-random.js';
import { UserError } from '../../../chat/user-error.js';
import { enrolmentOf } from '../../../classroom/course.js';
import type { Classroom } from '../../../classroom/state.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import {
  COURSE_DELETED,
  COURSE_NAME_LENGTH,
  courseCard,
  courseJoinedWords,
  LIST_MOVED,
  LONGEST_COURSE_NAME,
  NO_CLASS_HERE,
  NOT_A_COURSE,
  twoListsWords,
} from '../../../screens/class/course.js';
import type { Person } from '../../../store/store.js';
import { COURSE_PREFIX, classesIn, courseOf, listOwner } from '../../context/courses.js';
import { deleteClass } from '../../context/delete-class.js';
import { editingRoster, rosterOf, saveRoster } from '../../context/rosters.js';
import type { Caller } from '../caller.js';
import { actAsHost, asHost, type Hosted } from './host.js';
import { hostedBy, isHere } from './meant-class.js';

/** Those that the sender hosts or studies in, newest first. */
export async function coursesOfCaller(caller: Caller): Promise<Classroom[]> {
  const heads = (await caller.streams({ kind: 'class', ended: true })).filter(({ id }) => id.startsWith(COURSE_PREFIX));
  return (await Promise.all(heads.map(({ id }) => caller.services.classes.read(id)))).filter(
    (course) => course !== null,
  );
}

export interface NamedCourse {
  readonly course: Classroom;
  /** The titles of the host's other courses if this one is new, and otherwise null. */
  readonly others: readonly string[] | null;
}

/** The host's course of that name, in any letter case. If they have none it is made. */
export async function courseNamed(caller: Caller, host: Person, name: string): Promise<NamedCourse> {
  const { services, venue } = caller;
  const title = name.replace(/\s+/g, ' ').trim();
  if (title === '' || title.length > LONGEST_COURSE_NAME) throw new UserError(COURSE_NAME_LENGTH);
  const own = (await coursesOfCaller(caller)).filter(({ hosts }) => hosts.includes(host.id));
  const found = own.find(({ protocol }) => protocol.title.localeCompare(title, 'en', { sensitivity: 'accent' }) === 0);
  if (found !== undefined) return { course: found, others: null };
  const id = newId(COURSE_PREFIX, services.random);
  const made = await services.classes.act(id, {
    kind: 'openCourse',
    id,
    venue: { ...venue, place: null },
    host: host.id,
    title,
  });
  if (made.refusal !== null) throw new UserError(classRefusalCard(made.refusal));
  return { course: made.state, others: own.map(({ protocol }) => protocol.title) };
}

/** Gives a class's list and matches to a course that has none. False if it has one. */
function offerList(caller: Caller, { classroom, host }: Hosted, course: Classroom): Promise<boolean> {
  const { services } = caller;
  return editingRoster(services, course, async (fresh) => {
    const roster = await rosterOf(services, classroom);
    if (fresh.roster !== null || classroom.roster === null || roster === null) return false;
    await saveRoster(services, fresh, classroom.roster, roster);
    const carried = new Map(
      [...classroom.participants.values()].flatMap(({ person, listing }) =>
        listing ? [[person, listing] as const] : [],
      ),
    );
    await actAsHost(caller, { classroom: fresh, host }, { kind: 'setRoster', note: classroom.roster, carried });
    return true;
  });
}

/** For the channel's newest class, so that one which was taught on its own can become a course's first week. */
export async function addToCourse(caller: Caller, name: string): Promise<void> {
  const { services } = caller;
  const [hosted] = (await hostedBy(caller))
    .filter((each) => isHere(caller, each))
    .sort((a, b) => b.classroom.openedAt - a.classroom.openedAt);
  if (hosted === undefined) throw new UserError(NO_CLASS_HERE);
  const { course, others } = await courseNamed(caller, hosted.host, name);
  const titles = [hosted.classroom.protocol.title, course.protocol.title] as const;
  const listWords = await editingRoster(services, hosted.classroom, async (classroom) => {
    const enrolment = enrolmentOf(course, classroom);
    if (enrolment !== null) await services.classes.act(course.id, enrolment);
    const moved = await offerList(caller, { ...hosted, classroom }, course);
    await actAsHost(caller, hosted, { kind: 'joinCourse', course: course.id });
    if (classroom.roster === null) return [];
    // A second copy would keep the name of anyone who is later forgotten.
    await saveRoster(services, classroom, classroom.roster, null);
    return [moved ? LIST_MOVED : twoListsWords(...titles)];
  });
  // A course that was begun by a typing slip is left with nothing in it.
  const left = await courseOf(services, hosted.classroom);
  if (left?.roster === null && (await classesIn(services, left)).length === 0) await deleteClass(services, left);
  await caller.reply([courseJoinedWords(...titles, others), ...listWords].join(' '));
}

/** The course, from its own card or from the desk of one of its classes. The sender must host it. */
export async function hostedCourse(caller: Caller, { classroom }: Hosted): Promise<Hosted> {
  const course = classroom.classes === null ? await courseOf(caller.services, classroom) : classroom;
  if (course === null) throw new UserError(NOT_A_COURSE);
  return asHost(caller, course);
}

/** A change to a class's list is made to its course's, if it has one. */
export async function hostedList(caller: Caller, { classroom }: Hosted): Promise<Hosted> {
  return asHost(caller, await listOwner(caller.services, classroom));
}

export async function showCourse(caller: Caller, hosted: Hosted): Promise<void> {
  const { classroom: course } = await hostedCourse(caller, hosted);
  const known = await caller.services.people.lookUp([...course.participants.keys()]);
  const matched = [...known.keys()].filter(
    (person) => (course.participants.get(person)?.listing?.row ?? null) !== null,
  );
  await caller.reply(
    courseCard(course, await classesIn(caller.services, course), { all: known.size, matched: matched.length }),
  );
}

export async function dissolveCourse(caller: Caller, hosted: Hosted): Promise<void> {
  await deleteClass(caller.services, (await hostedCourse(caller, hosted)).classroom);
  await caller.reply(COURSE_DELETED);
}
