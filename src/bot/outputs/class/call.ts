/** How a class calls, in its channel, those whom it cannot reach in private. */

import { MINUTE, SECOND } from '../../../base/time.js';
import { ChatError } from '../../../chat/port.js';
import type { Classroom } from '../../../classroom/state.js';
import { callGroups, mayCall } from '../../../classroom/views.js';
import type { Post } from '../../../engine/post.js';
import { CALL_PINGS, callCard, withMentions } from '../../../screens/class/channel.js';
import type { Person } from '../../../store/store.js';
import type { Route } from '../../../table/events.js';
import { hasQuietReplies } from '../../context/one-card.js';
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

export function isMentioned(services: Services, { venue }: Classroom, person: Person): boolean {
  return venue.place !== null && person.platform === venue.platform && hasQuietReplies(services, person);
}

/**
 * A public post, repeated until it has mentioned each of `readers`. Where private replies are rationed, this takes the
 * place of a copy each. `at` is when the news arose.
 */
export function mentionPosts(classroom: Classroom, post: Post, readers: People, at: number): Post[] {
  if (readers.size === 0) return [post];
  return callGroups(classroom, at, CALL_PINGS).flatMap((group, index): Post[] => {
    const pings = group.flatMap((person) => readers.get(person)?.userId ?? []);
    if (pings.length === 0 && index > 0) return [];
    const { prepare } = post;
    return [
      {
        ...post,
        key: index === 0 ? post.key : `${post.key}:mentions:${index}`,
        render: (now) => withMentions(post.render(now), classroom.id, pings),
        prepare: prepare && (async () => withMentions(await prepare(), classroom.id, pings)),
      },
    ];
  });
}

/** Asks for a call, and says how it went. Fails as `retry` until one made since `since` has gone out or been refused. */
export async function callClass(services: Services, id: string, since: number): Promise<Route> {
  const { classes, people, sweep, clock } = services;
  const hasCalled = (classroom: Classroom | null): boolean => (classroom?.calledAt ?? 0) >= since;
  if (!hasCalled(await classes.read(id))) await classes.act(id, { kind: 'call' });
  const classroom = await classes.read(id);
  if (classroom === null || !mayCall(classroom) || classroom.venue.place === null) return 'none';
  const posts = callPosts(classroom, await people.lookUp([...classroom.participants.keys()]), clock.now());
  const sent =
    (await sweep.withDelivery(streamOf('class', classroom), ({ receipts }) =>
      posts.map(({ key }) => receipts.get(key)),
    )) ?? [];
  if (!hasCalled(classroom) || sent.includes(undefined))
    throw new ChatError('retry', 'The call has yet to go out.', SECOND);
  return sent.some((receipt) => !receipt?.failed) ? 'beacon' : 'none';
}
