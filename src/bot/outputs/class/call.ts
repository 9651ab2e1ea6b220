/** How a class calls, in its channel, those whom it cannot reach in private. */

import { MINUTE, SECOND } from '../../../base/time.js';
import { ChatError } from '../../../chat/port.js';
import type { Classroom } from '../../../classroom/state.js';
import type { Post } from '../../../engine/post.js';
import { CALL_PINGS, callCard } from '../../../screens/class/channel.js';
import type { Route } from '../../../table/events.js';
import type { People } from '../../context/people.js';
import { placesOf } from '../../context/routes.js';
import { type Services, streamOf } from '../../context/services.js';

/** A call that could not go out in this time is given up. */
const CALL_LASTS = 5 * MINUTE;

/** Everyone is mentioned, so that a call links nobody to an alias. Cards follow the order of joining, which never changes. */
export function callPosts(classroom: Classroom, people: People, now: number): Post[] {
  const { calledAt } = classroom;
  if (calledAt === null || now > calledAt + CALL_LASTS) return [];
  const joined = [...classroom.participants.values()].filter(({ joinedAt }) => joinedAt <= calledAt);
  return Array.from({ length: Math.ceil(joined.length / CALL_PINGS) }, (_, index): Post[] => {
    const userIds = joined
      .slice(index * CALL_PINGS, (index + 1) * CALL_PINGS)
      .flatMap(({ person, status }) => (status === 'present' ? (people.get(person)?.userId ?? []) : []));
    if (userIds.length === 0) return [];
    const [key, to] = [`call:${calledAt}:${index}`, placesOf(classroom.venue.place)];
    return [{ key, to, priority: 'prompt', manner: 'once', render: () => callCard(classroom.id, userIds) }];
  }).flat();
}

/** Asks for a call, and says how it went. Fails as `retry` until one made since `since` has gone out or been refused. */
export async function callClass(services: Services, id: string, since: number): Promise<Route> {
  const { classes, people, sweep, clock } = services;
  const hasCalled = (classroom: Classroom | null): boolean => (classroom?.calledAt ?? 0) >= since;
  if (!hasCalled(await classes.read(id))) await classes.act(id, { kind: 'call' });
  const classroom = await classes.read(id);
  if (classroom === null || classroom.end !== null || classroom.venue.place === null) return 'none';
  const posts = callPosts(classroom, await people.lookUp([...classroom.participants.keys()]), clock.now());
  const sent =
    (await sweep.withDelivery(streamOf('class', classroom), ({ receipts }) =>
      posts.map(({ key }) => receipts.get(key)),
    )) ?? [];
  if (!hasCalled(classroom) || sent.includes(undefined))
    throw new ChatError('retry', 'The call has yet to go out.', SECOND);
  return sent.some((receipt) => !receipt?.failed) ? 'beacon' : 'none';
}
