import { SECOND } from '../../../base/time.js';
import { classWakeAt, deletionTime } from '../../../classroom/clock.js';
import { deskOf, joinedCount, phaseOf } from '../../../classroom/desk.js';
import { type Classroom, isOpen, presentIn } from '../../../classroom/state.js';
import type { Job, Plan, Post } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import { classLobbyCard } from '../../../screens/class/channel.js';
import { deskCard } from '../../../screens/class/desk.js';
import { noChannelCard } from '../../../screens/table/ending.js';
import { freeSeat } from '../../../table/seating.js';
import { courseOf } from '../../context/courses.js';
import { deleteClass } from '../../context/delete-class.js';
import { siteOf } from '../../context/guests/door.js';
import type { People } from '../../context/people.js';
import { ANCHOR, deskKey } from '../../context/post-keys.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { announcementPosts } from './announcements.js';
import { callPosts } from './call.js';
import { courseClaimPosts, enrolJobs } from './course-work.js';
import { damagedClassWork } from './damaged.js';
import { homeworkLobby, homeworkPosts } from './homework-posts.js';
import { markingJobs } from './marking.js';
import { matchJobs } from './matching.js';
import { reportOutage, runningJobs } from './outage.js';
import { relayJobs, type Snapshots, snapshotsOf } from './relay.js';
import { personalPost, studentPosts } from './student-posts.js';

function hostPosts(
  services: Services,
  classroom: Classroom,
  people: People,
  snapshots: Snapshots,
  receipts: Receipts,
): Post[] {
  const states = new Map([...snapshots].flatMap(([id, { state }]) => (state === null ? [] : [[id, state] as const])));
  return classroom.hosts.flatMap((host): Post[] => {
    const person = people.get(host);
    if (person === undefined) return [];
    const desk = personalPost(person, deskKey(classroom, host), (now) =>
      deskCard({ ...deskOf(classroom, host, states, now), takesGuests: siteOf(services) !== null }, people),
    );
    if (receipts.get(ANCHOR)?.failed) return [personalPost(person, `closed:${host}`, noChannelCard)];
    return [{ ...desk, priority: 'prompt', manner: 'live', reserved: true }];
  });
}

function lobbyPost(classroom: Classroom): Post {
  const joined = joinedCount(classroom);
  return {
    key: ANCHOR,
    to: placesOf(classroom.venue.place),
    priority: 'result',
    manner: 'live',
    // Nobody tells us of a deletion, so a host who asks for their desk has the lobby looked for as well.
    ...(isOpen(classroom) && { restored: { check: [...classroom.desks.values()].join() } }),
    render: () =>
      classroom.homework
        ? homeworkLobby(classroom, classroom.homework)
        : classLobbyCard(classroom, phaseOf(classroom), joined),
  };
}

function housekeeping(services: Services, classroom: Classroom, receipts: Receipts): Job[] {
  const [host = ''] = classroom.hosts;
  if (receipts.get(ANCHOR)?.failed && classroom.end === null) {
    return [
      {
        key: 'cancel',
        run: () => services.classes.act(classroom.id, { kind: 'host', person: host, action: { kind: 'cancel' } }),
      },
    ];
  }
  const expired = (deletionTime(classroom) ?? Number.POSITIVE_INFINITY) <= services.clock.now();
  return expired ? [{ key: 'delete', run: () => deleteClass(services, classroom) }] : [];
}

/** When each state of a class next needs a tick. Most sweeps only follow a delivery, and leave the class as it was. */
const tickedUntil = new WeakMap<Classroom, number>();

async function tick(services: Services, classroom: Classroom): Promise<void> {
  const now = services.clock.now();
  if (now < (tickedUntil.get(classroom) ?? now)) return;
  const someoneWaits = presentIn(classroom).some(({ tables }) => tables.length === 0);
  const snapshots = someoneWaits ? [...(await snapshotsOf(services, classroom))] : [];
  const freeSeats = snapshots.filter(([, { state }]) => state !== null && freeSeat(state) !== null).map(([id]) => id);
  await services.classes.act(classroom.id, { kind: 'tick', freeSeats });
  tickedUntil.set(classroom, classWakeAt(classroom, now) ?? now);
}

export async function planClass(services: Services, id: string, receipts: Receipts): Promise<Plan | null> {
  const { classes, presence, clock } = services;
  const before = await classes.snapshot(id);
  if (before.version === 0) return null;
  if (before.damaged || before.state === null) {
    if (receipts.get('damaged') === undefined)
      services.log.error({ class: id }, 'A class holds an unreadable event, and has stopped. Its games play on');
    return { version: before.version, ...(await damagedClassWork(services, id, before.state)), wakeAt: null };
  }
  // A course has no messages of its own: its card is sent when a host asks for it.
  if (before.state.classes !== null)
    return { version: before.version, posts: [], jobs: matchJobs(services, before.state), wakeAt: null };
  const awakeSince = presence.awakeSince(before.state.venue.platform);
  const online = awakeSince !== null;
  if (online) {
    await reportOutage(services, id, receipts, awakeSince);
    await tick(services, before.state);
  }
  const { state: classroom, version } = await classes.snapshot(id);
  if (classroom === null) return null;
  const [course, snapshots, people] = await Promise.all([
    courseOf(services, classroom),
    snapshotsOf(services, classroom),
    services.people.lookUp([...classroom.hosts, ...classroom.participants.keys()]),
  ]);
  const students = [...classroom.participants.values()].flatMap((participant) => {
    const person = people.get(participant.person);
    return person ? studentPosts(services, classroom, participant, person) : [];
  });
  return {
    version,
    posts: [
      lobbyPost(classroom),
      ...callPosts(classroom, people, clock.now()),
      ...hostPosts(services, course ? { ...classroom, roster: course.roster } : classroom, people, snapshots, receipts),
      ...students,
      ...courseClaimPosts(classroom, course, people),
      ...(await homeworkPosts(services, classroom)),
      ...announcementPosts(services, classroom, people),
    ],
    jobs: [
      ...relayJobs(services, classroom, snapshots),
      ...matchJobs(services, classroom),
      ...enrolJobs(services, classroom, course),
      ...markingJobs(services, classroom),
      ...housekeeping(services, classroom, receipts),
      ...(online ? runningJobs(services, classroom, receipts) : []),
    ],
    wakeAt: online || classroom.end !== null ? classWakeAt(classroom, clock.now()) : clock.now() + SECOND,
  };
}
