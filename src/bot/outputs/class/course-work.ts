/** What a class does for the course that it belongs to. */
import { enrolmentOf } from '../../../classroom/course.js';
import { type Classroom, presentIn } from '../../../classroom/state.js';
import { welcomeStep } from '../../../classroom/steps.js';
import type { Job, Post } from '../../../engine/post.js';
import { claimCard } from '../../../screens/class/steps.js';
import type { People } from '../../context/people.js';
import type { Services } from '../../context/services.js';
import { personalPost } from './student-posts.js';

export function enrolJobs({ classes }: Services, classroom: Classroom, course: Classroom | null): Job[] {
  const enrolment = course && enrolmentOf(course, classroom);
  return course && enrolment ? [{ key: 'enrol', run: () => classes.act(course.id, enrolment) }] : [];
}

/** Someone whom the course cannot find on its list is asked once in each class, until they are matched. */
export function courseClaimPosts(classroom: Classroom, course: Classroom | null, people: People): Post[] {
  if (course === null || course.roster === null || classroom.end !== null) return [];
  return presentIn(classroom).flatMap((participant): Post[] => {
    const person = people.get(participant.person);
    if (person === undefined || course.participants.get(person.id)?.listing?.row !== null) return [];
    if (welcomeStep(classroom, participant).kind !== 'ready') return [];
    return [{ ...personalPost(person, `claim:${person.id}`, () => claimCard(course.id)), priority: 'tidy' }];
  });
}
