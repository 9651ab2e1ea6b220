import { classWakeAt, deletionTime } from '../classroom/clock.js';
import { deskOf, phaseOf } from '../classroom/desk.js';
import { openingOf, ordersFor, resultsOf } from '../classroom/relay.js';
import { type Classroom, type ClassTable, isOpen, liveTables } from '../classroom/state.js';
import { closingStep } from '../classroom/steps.js';
import { announcementCard, classLobbyCard } from '../screens/class-channel.js';
import { deskCard } from '../screens/desk.js';
import { noChannelCard } from '../screens/ending.js';
import { MINUTE, SECOND } from '../table/options.js';
import { freeSeat } from '../table/seating.js';
import { isPlaying, type Table } from '../table/state.js';
import type { Snapshot } from './act.js';
import { callPosts } from './class-call.js';
import { damagedClassWork } from './damaged-class.js';
import { deleteClass } from './erasure.js';
import type { People } from './people.js';
import { ANCHOR, type Job, type Plan, type Post } from './post.js';
import { matchJobs } from './rosters.js';
import type { Services } from './services.js';
import type { Slips } from './slips.js';
import { personalPost, studentPosts } from './student-posts.js';
import { placesOf } from './thread-posts.js';

/** An announcement that could not go out in this time is old news. */
const NEWS_LASTS = 5 * MINUTE;

type Snapshots = ReadonlyMap<string, Snapshot<Table>>;

async function snapshotsOf({ tables }: Services, room: Classroom): Promise<Snapshots> {
  return new Map(await Promise.all(liveTables(room).map(async ({ id }) => [id, await tables.snapshot(id)] as const)));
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
  room: Classroom,
  table: ClassTable,
  snapshot: Snapshot<Table> | undefined,
): Job[] {
  const { tables, classes } = services;
  const { id } = table;
  if (snapshot === undefined) return [];
  const { state, damaged } = snapshot;
  const job = (run: Job['run']): Job[] => [{ key: `relay:${id}`, run }];
  const offered = [...room.participants.values()].find((each) => each.offered === id)?.person;
  if (offered !== undefined) {
    return job(async () => {
      const taken = !damaged && (await tables.act(id, { kind: 'seat', person: offered })).refusal === null;
      if (taken) await leaveCasualGames(services, [offered]);
      await classes.act(room.id, { kind: 'seatSettled', person: offered, taken });
    });
  }
  if (damaged || state?.end)
    return job(() =>
      classes.act(room.id, { kind: 'tableEnded', table: id, results: state?.game ? resultsOf(state.game) : [] }),
    );
  if (state === null) {
    return job(async () => {
      const present = table.founders.filter((person) => room.participants.get(person)?.status === 'present');
      if (present.length > 0) await leaveCasualGames(services, present);
      await tables.act(id, openingOf(room, table));
    });
  }
  const orders = ordersFor(room, state);
  if (orders.length === 0) return [];
  return job(async () => {
    for (const order of orders) await tables.act(id, order);
  });
}

function announcementPosts({ store, clock }: Services, room: Classroom, people: People): Post[] {
  if (room.announcements.every(({ at }) => clock.now() > at + NEWS_LASTS)) return [];
  const readers = [...room.participants.values()]
    .filter(
      (each) =>
        each.status === 'present' && (room.end?.why === 'cancelled' || closingStep(room, each)?.kind !== 'done'),
    )
    .flatMap(({ person, joinedAt }) => (people.get(person) ? [{ person: people.get(person), joinedAt }] : []));
  return room.announcements.flatMap((announcement, index): Post[] => {
    const overtaken =
      announcement.kind !== 'message' && room.announcements.slice(index + 1).some(({ kind }) => kind !== 'message');
    if (overtaken || clock.now() > announcement.at + NEWS_LASTS) return [];
    const render: Post['render'] = () => announcementCard(announcement, '');
    let words: Promise<string> | undefined;
    const wordsOf = (key: string): Promise<string> =>
      (words ??= store.notes.get(room.id, key).then((found) => found?.body ?? '(erased)'));
    const prepare =
      announcement.kind === 'message'
        ? async () => announcementCard(announcement, await wordsOf(announcement.note))
        : undefined;
    // Students on Slack play in their DMs, and may never look at the channel.
    const copies = readers.flatMap(({ person, joinedAt }) =>
      person && joinedAt <= announcement.at
        ? [{ ...personalPost(person, `news:${index}:${person.id}`, render), prepare }]
        : [],
    );
    return [
      { key: `news:${index}`, to: placesOf(room.venue.place), priority: 'result', manner: 'once', render, prepare },
      ...copies,
    ];
  });
}

export function deskKey(room: Classroom, host: string): string {
  return `desk:${room.desks.get(host) ?? 0}:${host}`;
}

function hostPosts(room: Classroom, people: People, snapshots: Snapshots, slips: Slips): Post[] {
  const states = new Map([...snapshots].flatMap(([id, { state }]) => (state === null ? [] : [[id, state] as const])));
  return room.hosts.flatMap((host): Post[] => {
    const person = people.get(host);
    if (person === undefined) return [];
    const desk = personalPost(person, deskKey(room, host), (now) => deskCard(deskOf(room, host, states, now), people));
    if (slips.get(ANCHOR)?.failed) return [personalPost(person, `closed:${host}`, noChannelCard)];
    return [{ ...desk, priority: 'prompt', manner: 'live' }];
  });
}

function lobbyPost(room: Classroom): Post {
  const joined = [...room.participants.values()].filter(
    ({ status, tables }) => status !== 'declined' && status !== 'removed' && (status !== 'left' || tables.length > 0),
  ).length;
  return {
    key: ANCHOR,
    to: placesOf(room.venue.place),
    priority: 'result',
    manner: 'live',
    // Nobody tells us of a deletion, so a host who asks for their desk has the lobby looked for as well.
    ...(isOpen(room) && { restored: { check: [...room.desks.values()].join() } }),
    render: () => classLobbyCard(room, phaseOf(room), joined),
  };
}

function housekeeping(services: Services, room: Classroom, slips: Slips): Job[] {
  const [host = ''] = room.hosts;
  if (slips.get(ANCHOR)?.failed && room.end === null) {
    return [
      {
        key: 'cancel',
        run: () => services.classes.act(room.id, { kind: 'host', person: host, action: { kind: 'cancel' } }),
      },
    ];
  }
  const expired = (deletionTime(room) ?? Number.POSITIVE_INFINITY) <= services.clock.now();
  return expired ? [{ key: 'delete', run: () => deleteClass(services, room) }] : [];
}

export async function planClass(services: Services, id: string, slips: Slips): Promise<Plan | null> {
  const { classes, presence, clock } = services;
  const before = await classes.snapshot(id);
  if (before.version === 0) return null;
  if (before.damaged || before.state === null) {
    if (slips.get('damaged') === undefined)
      services.log.error({ class: id }, 'A class holds an unreadable event, and has stopped. Its games play on');
    return { version: before.version, ...(await damagedClassWork(services, id, before.state)), wakeAt: null };
  }
  const online = presence.awakeSince(before.state.venue.platform) !== null;
  if (online) {
    const open = [...(await snapshotsOf(services, before.state))].filter(
      ([, { state }]) => state !== null && freeSeat(state) !== null,
    );
    await classes.act(id, { kind: 'tick', freeSeats: open.map(([table]) => table) });
  }
  const { state: room, version } = await classes.snapshot(id);
  if (room === null) return null;
  const [snapshots, people] = await Promise.all([
    snapshotsOf(services, room),
    services.people.lookUp([...room.hosts, ...room.participants.keys()]),
  ]);
  const students = [...room.participants.values()].flatMap((participant) => {
    const person = people.get(participant.person);
    return person ? studentPosts(services, room, participant, person) : [];
  });
  const relays = liveTables(room).flatMap((table) => relayJobs(services, room, table, snapshots.get(table.id)));
  return {
    version,
    posts: [
      lobbyPost(room),
      ...callPosts(room, people, clock.now()),
      ...hostPosts(room, people, snapshots, slips),
      ...students,
      ...announcementPosts(services, room, people),
    ],
    jobs: [...relays, ...matchJobs(services, room), ...housekeeping(services, room, slips)],
    wakeAt: online || room.end !== null ? classWakeAt(room, clock.now()) : clock.now() + SECOND,
  };
}
