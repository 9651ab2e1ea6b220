/** What is still done for a class that holds an unreadable event, and so can never change again. */

import type { Classroom } from '../../../classroom/state.js';
import type { Job, Plan, Post } from '../../../engine/post.js';
import { classDamagedCard } from '../../../screens/class/channel.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { personalPost } from './student-posts.js';

/** No host can resume them any more. */
async function resumeJobs({ store, tables }: Services, classId: string): Promise<Job[]> {
  const heads = await store.streams.list({ kind: 'table', classId, ended: false });
  const live = await Promise.all(heads.map(({ id }) => tables.read(id)));
  return live.flatMap((table): Job[] => {
    if (table === null || table.pausedAt === null) return [];
    const resume = { kind: 'order', number: table.obeyed + 1, order: { kind: 'resume' } } as const;
    return [{ key: `resume:${table.id}`, run: () => tables.act(table.id, resume) }];
  });
}

/** `classroom` is the class as it stood before the damage, if any of it could be read. */
export async function damagedClassWork(
  services: Services,
  id: string,
  classroom: Classroom | null,
): Promise<Pick<Plan, 'posts' | 'jobs'>> {
  const jobs = await resumeJobs(services, id);
  if (classroom === null || classroom.end !== null) return { posts: [], jobs };
  const render: Post['render'] = () => classDamagedCard(classroom.protocol.title);
  const people = await services.people.lookUp([...classroom.hosts, ...classroom.participants.keys()]);
  const posts: Post[] = [
    { key: 'damaged', to: placesOf(classroom.venue.place), priority: 'result', manner: 'once', render },
    ...[...people.values()].map((person) => personalPost(person, `damaged:${person.id}`, render)),
  ];
  return { posts, jobs };
}
