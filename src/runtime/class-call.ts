/** How a class calls, in its channel, those whom it cannot reach in private. */
import { ChatError } from '../chat/port.js';
import type { Classroom } from '../classroom/state.js';
import { CALL_PINGS, callCard } from '../screens/class-channel.js';
import type { Route } from '../table/events.js';
import { MINUTE, SECOND } from '../table/options.js';
import type { People } from './people.js';
import type { Post } from './post.js';
import { type Services, streamOf } from './services.js';
import { placesOf } from './thread-posts.js';

/** A call that could not go out in this time is given up. */
const CALL_LASTS = 5 * MINUTE;

/** Everyone is mentioned, so that a call links nobody to an alias. Cards follow the order of joining, which never changes. */
export function callPosts(room: Classroom, people: People, now: number): Post[] {
  const { calledAt } = room;
  if (calledAt === null || now > calledAt + CALL_LASTS) return [];
  const joined = [...room.participants.values()].filter(({ joinedAt }) => joinedAt <= calledAt);
  return Array.from({ length: Math.ceil(joined.length / CALL_PINGS) }, (_, index): Post[] => {
    const userIds = joined
      .slice(index * CALL_PINGS, (index + 1) * CALL_PINGS)
      .flatMap(({ person, status }) => (status === 'present' ? (people.get(person)?.userId ?? []) : []));
    if (userIds.length === 0) return [];
    const [key, to] = [`call:${calledAt}:${index}`, placesOf(room.venue.place)];
    return [{ key, to, priority: 'prompt', manner: 'once', render: () => callCard(room.id, userIds) }];
  }).flat();
}

/** Asks for a call, and says how it went. Fails as `retry` until one made since `since` has gone out or been refused. */
export async function callClass(services: Services, id: string, since: number): Promise<Route> {
  const { classes, people, sweep, clock } = services;
  const hasCalled = (room: Classroom | null): boolean => (room?.calledAt ?? 0) >= since;
  if (!hasCalled(await classes.read(id))) await classes.act(id, { kind: 'call' });
  const room = await classes.read(id);
  if (room === null || room.end !== null || room.venue.place === null) return 'none';
  const posts = callPosts(room, await people.lookUp([...room.participants.keys()]), clock.now());
  const sent =
    (await sweep.withMail(streamOf('class', room), ({ slips }) => posts.map(({ key }) => slips.get(key)))) ?? [];
  if (!hasCalled(room) || sent.includes(undefined)) throw new ChatError('retry', 'The call has yet to go out.', SECOND);
  return sent.some((slip) => !slip?.failed) ? 'beacon' : 'none';
}
