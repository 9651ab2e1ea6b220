/** What a whole class is told: a pause, a new finish time, or the host's own words. */
import { MINUTE } from '../../../base/time.js';
import type { Classroom } from '../../../classroom/state.js';
import { closingStep } from '../../../classroom/steps.js';
import type { Post } from '../../../engine/post.js';
import { announcementCard, ERASED } from '../../../screens/class/channel.js';
import type { People } from '../../context/people.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { isMentioned, mentionPosts } from './call.js';
import { personalPost } from './student-posts.js';

/** An announcement that could not go out in this time is old news. */
const NEWS_LASTS = 5 * MINUTE;

export function announcementPosts(services: Services, classroom: Classroom, people: People): Post[] {
  const { store, clock } = services;
  if (classroom.announcements.every(({ at }) => clock.now() > at + NEWS_LASTS)) return [];
  const readers = [...classroom.participants.values()]
    .filter(
      (each) =>
        each.status === 'present' &&
        (classroom.end?.why === 'cancelled' || closingStep(classroom, each)?.kind !== 'done'),
    )
    .flatMap(({ person, joinedAt }) => (people.get(person) ? [{ person: people.get(person), joinedAt }] : []));
  const mentioned = new Map(
    readers.flatMap(({ person }) => (person && isMentioned(services, classroom, person) ? [[person.id, person]] : [])),
  );
  return classroom.announcements.flatMap((announcement, index): Post[] => {
    const overtaken =
      announcement.kind !== 'message' &&
      classroom.announcements.slice(index + 1).some(({ kind }) => kind !== 'message');
    if (overtaken || clock.now() > announcement.at + NEWS_LASTS) return [];
    const render: Post['render'] = () => announcementCard(classroom.protocol.title, announcement, '');
    let words: Promise<string> | undefined;
    const wordsOf = (key: string): Promise<string> =>
      (words ??= store.notes.get(classroom.id, key).then((found) => found?.body ?? ERASED));
    const prepare =
      announcement.kind === 'message'
        ? async () => announcementCard(classroom.protocol.title, announcement, await wordsOf(announcement.note))
        : undefined;
    const afterOutage = announcement.kind === 'finishBy' && announcement.lostMs !== undefined;
    const hosts = classroom.hosts
      .filter((host) => afterOutage && !readers.some(({ person }) => person?.id === host))
      .map((host) => ({ person: people.get(host), joinedAt: 0 }));
    // Students on Slack play in their DMs, and may never look at the channel.
    const copies = [...hosts, ...readers].flatMap(({ person, joinedAt }) =>
      person && !mentioned.has(person.id) && joinedAt <= announcement.at
        ? [{ ...personalPost(person, `news:${index}:${person.id}`, render), prepare }]
        : [],
    );
    const to = placesOf(classroom.venue.place);
    const post: Post = { key: `news:${index}`, to, priority: 'result', manner: 'once', render, prepare };
    return [...mentionPosts(classroom, post, mentioned, announcement.at), ...copies];
  });
}
