/** How a class calls, in its channel, those whom it cannot reach in private. */

import { MINUTE, SECOND } from '../../../base/time.js';
import { ChatError } from '../../../chat/port.js';
import type { Classroom } from '../../../classroom/state.js';
import { callGroups } from '../../../classroom/views.js';
import type { Post } from '../../../engine/post.js';
import { CALL_PINGS, callCard } from '../../../screens/class/channel.js';
import type { Route } from '../../../table/events.js';
import type { People } from '../../context/people.js';
import { onPlatform } from '../../context/people.js';
import { placesOf } from '../../context/routes.js';
import { type Services, streamOf } from '../../context/services.js';

/** A call that could not go out in this time is given up. */
const CALL_LASTS = 5 * MINUTE;

export function callPosts(classroom: Classroom, people: People, now: number): Post[] {
  const { calledAt } = classroom;
  if (calledAt === null || now > calledAt + CALL_LASTS) return [];
  const mentionable = onPlatform(people, classroom.venue);
  return callGroups(classroom, calledAt, CALL_PINGS).flatMap((group, index): Post[] => {
    const userIds = group.flatMap((person) => mentionable.get(person)?.userId ?? []);
    if (userIds.length === 0) return [];
    const [key, to] = [`call:${calledAt}:${index}`, placesOf(classroom.venue.place)];
    return [{ key, to, priority: 'prompt', manner: 'once', render: () => callCard(classroom, userIds) }];
  });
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
