/** How a player hears of a card that failed to arrive or notified nobody. No clock runs out until they have. */

import { ChatError } from '../../../chat/port.js';
import type { Job, Plan, Post } from '../../../engine/post.js';
import { FAILED } from '../../../engine/receipts.js';
import { reminderCard } from '../../../screens/table/seat.js';
import type { Person } from '../../../store/store.js';
import { isBeaconDue, overdueAt } from '../../../table/audience.js';
import { awaitsDelivery, awaitsNotice } from '../../../table/clock.js';
import type { Route } from '../../../table/events.js';
import { type Decision, pendingDecisions } from '../../../table/state.js';
import { publicView } from '../../../table/views.js';
import { cardKey } from '../../context/post-keys.js';
import { callClass } from '../class/call.js';
import { beaconKey, isQuiet, type TableContext, threadRoutes } from './thread-posts.js';

type Work = Partial<Pick<Plan, 'posts' | 'jobs' | 'wakeAt'>>;

/** A receipt for work that leaves no message of this table's own. */
const DONE = { ref: null, digest: '' };

function startClock(
  { services, table }: TableContext,
  { turn, seat }: Decision,
  route: () => Promise<Route> | Route,
): Work {
  const run = async (): Promise<unknown> =>
    services.tables.act(table.id, { kind: 'shown', turn, seat, route: await route(), drawnAt: services.clock.now() });
  return { jobs: [{ key: `call:${turn}:${seat}`, run }] };
}

/** Whether this phase can be called in the table's own thread, now or soon. */
function callsInThread(context: TableContext): boolean {
  const { table, game, receipts } = context;
  const to = threadRoutes(context);
  if (receipts.get(beaconKey(game))?.failed) return false;
  return to === null ? table.kind === 'casual' : to.length > 0;
}

/**
 * When a table with no thread last needed its whole class to be called, if it has. Each reason is a fact that everyone
 * can see, since whose token has expired, or who has yet to move, would show who delegated.
 */
function classCallReason(context: TableContext): number | null {
  const { services, table, game } = context;
  if (table.kind !== 'class' || callsInThread(context)) return null;
  if (!isQuiet(context)) return isBeaconDue(table, game) ? (game.decisions.at(-1)?.openedAt ?? null) : null;
  const { startedAt } = services;
  if (table.end !== null) {
    const repliesLast = services.ports.get(table.venue.platform)?.quietReplies?.lastMs ?? 0;
    return table.end.at > Math.max(startedAt, game.dealtAt + repliesLast) ? table.end.at : null;
  }
  // A restart loses the means to edit anyone's card.
  if (game.dealtAt < startedAt) return startedAt;
  return threadRoutes(context) !== null && game.chairs.some((chair) => chair.unreachable) ? game.dealtAt : null;
}

function classCallKey(since: number): string {
  return `class-call:${since}`;
}

function classCallJobs(context: TableContext): Job[] {
  const { services, table, receipts } = context;
  const since = classCallReason(context);
  if (since === null || table.kind !== 'class' || receipts.get(classCallKey(since)) !== undefined) return [];
  const run = async (): Promise<void> => {
    const route = await callClass(services, table.classLink.classId, since);
    await receipts.set(classCallKey(since), route === 'none' ? FAILED : DONE);
  };
  return [{ key: classCallKey(since), run }];
}

/** A DM notifies one person and shows nothing to the rest. Few are needed, as most students are watching their card. */
function overduePost({ services, table, game }: TableContext, decision: Decision, person: Person): Post {
  const { turn, seat } = decision;
  return {
    key: `overdue:${turn}:${person.id}`,
    to: [{ kind: 'dm', platform: person.platform, userId: person.userId }],
    priority: 'prompt',
    manner: 'once',
    render: (now) => reminderCard(publicView(table, game), now + decision.allowance),
    onShown: (route, drawnAt) => services.tables.act(table.id, { kind: 'shown', turn, seat, route, drawnAt }),
  };
}

/** For a decision that no beacon covers. */
function overdueWork(context: TableContext, decision: Decision, person: Person, awakeSince: number): Work {
  const { services, table, game, receipts } = context;
  const dueAt = overdueAt(table, decision, awakeSince);
  if (dueAt === null) return {};
  const isOverdue = dueAt <= services.clock.now();
  const post = overduePost(context, decision, person);
  // Someone who missed their last move is told at once, so that a dropout holds the table up only once.
  if (isQuiet(context) && !receipts.get(post.key)?.failed && (isOverdue || game.chairs[decision.seat].misses > 0))
    return { posts: [post] };
  if (!isOverdue) return { wakeAt: dueAt };
  if (isQuiet(context) && table.kind === 'class')
    return startClock(context, decision, () => callClass(services, table.classLink.classId, dueAt));
  const run = (): Promise<unknown> => services.tables.act(table.id, { kind: 'unreachable', seat: decision.seat });
  return { jobs: [{ key: `unreachable:${decision.seat}`, run }] };
}

function decisionWork(context: TableContext, decision: Decision, awakeSince: number): Work {
  const { table, game, receipts, people } = context;
  const person = people.get(game.chairs[decision.seat].person ?? '');
  const awaited = awaitsDelivery(table, game, decision);
  const unsent = awaited !== null && (person === undefined || receipts.get(cardKey(decision.turn, person.id))?.failed);
  const unnoticed = awaited === null && awaitsNotice(decision) && game.chairs[decision.seat].away === null;
  if (!unsent && !unnoticed) return {};
  // A veto window never waits, or the Delegate's move would come late.
  if (person === undefined || awaited === 'veto') return startClock(context, decision, () => 'none');
  const everyPhase = isQuiet(context) ? callsInThread(context) : isBeaconDue(table, game);
  if (!everyPhase) return overdueWork(context, decision, person, awakeSince);
  const since = classCallReason(context);
  const call = receipts.get(since === null ? beaconKey(game) : classCallKey(since));
  if (call === undefined && (since !== null || callsInThread(context))) return {};
  return startClock(context, decision, () => (call === undefined || call.failed ? 'none' : 'beacon'));
}

/** Old mentions are deleted, so that each student's card stays near the foot of the thread. */
function removalJobs(context: TableContext): Job[] {
  const { services, table, game, receipts } = context;
  const port = services.ports.get(table.venue.platform);
  if (!isQuiet(context)) return [];
  const keys = Array.from({ length: game.turns.length + 1 }, (_, turn) => [
    `beacon:${turn}:offer`,
    `beacon:${turn}:answer`,
  ]);
  return keys.flat().flatMap((key): Job[] => {
    const ref = receipts.get(key)?.ref;
    if (!ref || (table.end === null && key === beaconKey(game))) return [];
    const run = async (): Promise<void> => {
      await port?.remove?.(ref).catch((error: unknown) => {
        if (error instanceof ChatError && error.kind === 'retry') throw error;
      });
      await receipts.set(key, DONE);
    };
    return [{ key: `remove:${key}`, run }];
  });
}

/** `awakeSince` is null while a platform is out of reach, when nobody could answer a call. */
export function callWork(context: TableContext, awakeSince: number | null): Required<Work> {
  const since = awakeSince ?? context.services.clock.now();
  const work = pendingDecisions(context.table).map((decision) => decisionWork(context, decision, since));
  const times = work.flatMap(({ wakeAt }) => wakeAt ?? []);
  return {
    posts: work.flatMap(({ posts = [] }) => posts),
    jobs: [...classCallJobs(context), ...work.flatMap(({ jobs = [] }) => jobs), ...removalJobs(context)],
    wakeAt: times.length === 0 ? null : Math.min(...times),
  };
}
