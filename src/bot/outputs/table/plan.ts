import { SECOND } from '../../../base/time.js';
import { notice } from '../../../chat/card.js';
import type { Plan, Post } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import { SEATS } from '../../../game/seat.js';
import { seatNames } from '../../../screens/names.js';
import { noChannelCard } from '../../../screens/table/ending.js';
import { lobbyCard } from '../../../screens/table/thread.js';
import { DAMAGED } from '../../../screens/trouble.js';
import { tableWakeAt } from '../../../table/clock.js';
import { peopleAt, type Table } from '../../../table/state.js';
import { lobbyView, publicView } from '../../../table/views.js';
import { keepsOneCard } from '../../context/one-card.js';
import type { People } from '../../context/people.js';
import { ANCHOR } from '../../context/post-keys.js';
import { placesOf, privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { afterStartPosts } from './after-start.js';
import { callWork } from './calls.js';
import { browserChartPosts } from './chart-posts.js';
import { seatPosts } from './seat-posts.js';
import { thinkingJobs } from './thinking.js';
import { threadJobs, threadPosts } from './thread-posts.js';

type Work = Omit<Plan, 'version'>;

function tellEveryone(table: Table, people: People, key: string, render: Post['render']): Post[] {
  return [...people.values()].map((person) => ({
    key: `${key}:${person.id}`,
    priority: 'result',
    manner: 'once',
    render,
    to: privateRoutes(person, table.kind !== 'class'),
  }));
}

function lobbyWork(services: Services, table: Table, people: People, receipts: Receipts): Work {
  const render = (): ReturnType<Post['render']> => lobbyCard(lobbyView(table), people);
  const lobby: Post = { key: ANCHOR, to: placesOf(table.venue.place), priority: 'prompt', manner: 'live', render };
  const unseen = receipts.get(ANCHOR)?.failed && table.end === null;
  return {
    posts: [lobby, ...(table.end?.why === 'no_channel' ? tellEveryone(table, people, 'closed', noChannelCard) : [])],
    jobs: unseen
      ? [{ key: 'close', run: () => services.tables.act(table.id, { kind: 'close', why: 'no_channel' }) }]
      : [],
    wakeAt: null,
  };
}

async function workOf(
  services: Services,
  table: Table,
  people: People,
  receipts: Receipts,
  awakeSince: number | null,
): Promise<Work> {
  const { game } = table;
  if (game === null) return lobbyWork(services, table, people, receipts);
  const names = seatNames(publicView(table, game), people);
  const classroom = table.classLink && (await services.classes.snapshot(table.classLink.classId)).state;
  const context = { services, table, game, people, names, receipts, classroom };
  const seats = SEATS.flatMap((seat) => {
    const person = people.get(game.chairs[seat].person ?? '');
    if (person === undefined) return [];
    const seatContext = {
      services,
      table,
      game,
      seat,
      person,
      names,
      oneCard: keepsOneCard(services, classroom, person),
    };
    return [...seatPosts(seatContext), ...afterStartPosts(seatContext), ...browserChartPosts(services, table, person)];
  });
  const thread = threadPosts(context);
  // A terminal shows public and private messages on one screen, so there the ending waits for the last turn's summary.
  const oneScreen = table.venue.platform === 'terminal' && table.kind === 'casual' && table.end !== null;
  const held = oneScreen && thread.some(({ key }) => key.startsWith('turn:') && receipts.get(key) === undefined);
  const calls = callWork(context, awakeSince);
  return {
    posts: [...(held ? [] : seats), ...calls.posts, ...thread],
    jobs: [...thinkingJobs(services, table), ...threadJobs(context), ...calls.jobs],
    wakeAt: calls.wakeAt,
  };
}

export async function planTable(services: Services, id: string, receipts: Receipts): Promise<Plan | null> {
  const { tables, presence, clock } = services;
  const before = await tables.snapshot(id);
  if (before.version === 0) return null;
  const people = await services.people.lookUp(before.state === null ? [] : peopleAt(before.state));
  if (before.damaged || before.state === null) {
    if (receipts.get(`damaged:${[...people.keys()][0]}`) === undefined)
      services.log.error({ table: id }, 'A table holds an unreadable event, and has stopped');
    const posts =
      before.state?.end === null ? tellEveryone(before.state, people, 'damaged', () => notice(DAMAGED)) : [];
    return { version: before.version, posts, jobs: [], wakeAt: null };
  }
  const platforms = [before.state.venue, ...people.values()].map(({ platform }) => platform);
  const awakeSince = presence.awakeSince(...platforms);
  const due = awakeSince !== null && (tableWakeAt(before.state, awakeSince) ?? Number.POSITIVE_INFINITY) <= clock.now();
  // A move that is ahead of this tick may yet fail to be stored, and its player is then owed fresh time.
  if (due)
    await tables.actInTurn(id, () => ({ kind: 'tick', awakeSince: presence.awakeSince(...platforms) ?? clock.now() }));
  const { state: table, version } = await tables.snapshot(id);
  if (table === null) return null;
  const seated = peopleAt(table).every((person) => people.has(person))
    ? people
    : await services.people.lookUp(peopleAt(table));
  const offline = table.end === null ? clock.now() + SECOND : null;
  const work = await workOf(services, table, seated, receipts, awakeSince);
  const times = [awakeSince === null ? offline : tableWakeAt(table, awakeSince), work.wakeAt].filter(
    (at) => at !== null,
  );
  return { version, ...work, wakeAt: times.length === 0 ? null : Math.min(...times) };
}
