import { MINUTE, SECOND } from '../../../base/time.js';
import { classWakeAt, deletionTime } from '../../../classroom/clock.js';
import { deskOf, phaseOf } from '../../../classroom/desk.js';
import { openingOf, ordersFor, resultsOf } from '../../../classroom/relay.js';
import { type Classroom, type ClassTable, isOpen, liveTables } from '../../../classroom/state.js';
import { closingStep } from '../../../classroom/steps.js';
import type { Snapshot } from '../../../engine/act.js';
import type { Job, Plan, Post } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import { announcementCard, classLobbyCard, ERASED } from '../../../screens/class/channel.js';
import { deskCard } from '../../../screens/class/desk.js';
import { noChannelCard } from '../../../screens/table/ending.js';
import { freeSeat } from '../../../table/seating.js';
import { isPlaying, type Table } from '../../../table/state.js';
import { deleteClass } from '../../context/delete-class.js';
import type { People } from '../../context/people.js';
import { ANCHOR, deskKey } from '../../context/post-keys.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { callPosts, isMentioned, mentionPosts } from './call.js';
import { damagedClassWork } from './damaged.js';
import { homeworkLobby, homeworkPosts } from './homework-posts.js';
import { matchJobs } from './matching.js';
import { reportOutage, runningJobs } from './outage.js';
import { personalPost, studentPosts } from './student-posts.js';

/** An announcement that could not go out in this time is old news. */
const NEWS_LASTS = 5 * MINUTE;

type Snapshots = ReadonlyMap<string, Snapshot<Table>>;

async function snapshotsOf({ tables }: Services, classroom: Classroom): Promise<Snapshots> {
  return new Map(
    await Promise.all(liveTables(classroom).map(async ({ id }) => [id, await tables.snapshot(id)] as const)),
  );
}

/** A person holds one live game, so a casual one that they began while waiting goes to a stand-in. */
async function leaveCasualGames({ store, tables }: Services, people: readonly string[]): Promise<void> {
  for (const { id } of await store.streams.list({ kind: 'table', ended: false, classId: null, members: people })) {
    const table = await tables.read(id);
    for (const person of people) {
      if (table?.options.pace === 'live' && isPlaying(table, person))
        await tables.act(id, { kind: 'player', person, action: { kind: 'leave' } });
    }
  }
}

/** Opens a table, passes on the host's orders, and brings its result back. A damaged table counts as ended. */
function relayJobs(
  services: Services,
  classroom: Classroom,
  table: ClassTable,
  snapshot: Snapshot<Table> | undefined,
): Job[] {
  const { tables, classes } = services;
  const { id } = table;
  if (snapshot === undefined) return [];
  const { state, damaged } = snapshot;
  const job = (run: Job['run']): Job[] => [{ key: `relay:${id}`, run }];
  const offered = [...classroom.participants.values()].find((each) => each.offered === id)?.person;
  if (offered !== undefined) {
    return job(async () => {
      const taken = !damaged && (await tables.act(id, { kind: 'seat', person: offered })).refusal === null;
      if (taken) await leaveCasualGames(services, [offered]);
      await classes.act(classroom.id, { kind: 'seatSettled', person: offered, taken });
    });
  }
  if (damaged || state?.end)
    return job(() =>
      classes.act(classroom.id, { kind: 'tableEnded', table: id, results: state?.game ? resultsOf(state.game) : [] }),
    );
  if (state === null) {
    return job(async () => {
      const present = table.founders.filter((person) => classroom.participants.get(person)?.status === 'present');
      if (present.length > 0 && classroom.homework === null) await leaveCasualGames(services, present);
      await tables.act(id, openingOf(classroom, table));
    });
  }
  const orders = ordersFor(classroom, state);
  if (orders.length === 0) return [];
  return job(async () => {
    for (const order of orders) await tables.act(id, order);
  });
}

function announcementPosts(services: Services, classroom: Classroom, people: People): Post[] {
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

function hostPosts(classroom: Classroom, people: People, snapshots: Snapshots, receipts: Receipts): Post[] {
  const states = new Map([...snapshots].flatMap(([id, { state }]) => (state === null ? [] : [[id, state] as const])));
  return classroom.hosts.flatMap((host): Post[] => {
    const person = people.get(host);
    if (person === undefined) return [];
    const desk = personalPost(person, deskKey(classroom, host), (now) =>
      deskCard(deskOf(classroom, host, states, now), people),
    );
    if (receipts.get(ANCHOR)?.failed) return [personalPost(person, `closed:${host}`, noChannelCard)];
    return [{ ...desk, priority: 'prompt', manner: 'live', reserved: true }];
  });
}

function lobbyPost(classroom: Classroom): Post {
  const joined = [...classroom.participants.values()].filter(
    ({ status, tables }) => status !== 'declined' && status !== 'removed' && (status !== 'left' || tables.length > 0),
  ).length;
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

export async function planClass(services: Services, id: string, receipts: Receipts): Promise<Plan | null> {
  const { classes, presence, clock } = services;
  const before = await classes.snapshot(id);
  if (before.version === 0) return null;
  if (before.damaged || before.state === null) {
    if (receipts.get('damaged') === undefined)
      services.log.error({ class: id }, 'A class holds an unreadable event, and has stopped. Its games play on');
    return { version: before.version, ...(await damagedClassWork(services, id, before.state)), wakeAt: null };
  }
  const awakeSince = presence.awakeSince(before.state.venue.platform);
  const online = awakeSince !== null;
  if (online) {
    await reportOutage(services, id, receipts, awakeSince);
    const open = [...(await snapshotsOf(services, before.state))].filter(
      ([, { state }]) => state !== null && freeSeat(state) !== null,
    );
    await classes.act(id, { kind: 'tick', freeSeats: open.map(([table]) => table) });
  }
  const { state: classroom, version } = await classes.snapshot(id);
  if (classroom === null) return null;
  const [snapshots, people] = await Promise.all([
    snapshotsOf(services, classroom),
    services.people.lookUp([...classroom.hosts, ...classroom.participants.keys()]),
  ]);
  const students = [...classroom.participants.values()].flatMap((participant) => {
    const person = people.get(participant.person);
    return person ? studentPosts(services, classroom, participant, person) : [];
  });
  const relays = liveTables(classroom).flatMap((table) =>
    relayJobs(services, classroom, table, snapshots.get(table.id)),
  );
  return {
    version,
    posts: [
      lobbyPost(classroom),
      ...callPosts(classroom, people, clock.now()),
      ...hostPosts(classroom, people, snapshots, receipts),
      ...students,
      ...(await homeworkPosts(services, classroom)),
      ...announcementPosts(services, classroom, people),
    ],
    jobs: [
      ...relays,
      ...matchJobs(services, classroom),
      ...housekeeping(services, classroom, receipts),
      ...(online ? runningJobs(services, classroom, receipts) : []),
    ],
    wakeAt: online || classroom.end !== null ? classWakeAt(classroom, clock.now()) : clock.now() + SECOND,
  };
}
