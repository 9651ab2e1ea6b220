/** The public messages of a table. */

import type { Card } from '../../../chat/card.js';
import type { Destination } from '../../../chat/port.js';
import type { Classroom } from '../../../classroom/state.js';
import type { Job, Post } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import { FAILED } from '../../../engine/receipts.js';
import { isFinal } from '../../../engine/send.js';
import { type Names, userIds } from '../../../screens/names.js';
import { endCallCard, gameLogCard, phaseCallCard, restartCallCard } from '../../../screens/table/class-thread.js';
import { classEndCard, revealCard } from '../../../screens/table/ending.js';
import { anchorCard, beaconCard, openingCard, tableTitle, turnCard } from '../../../screens/table/thread.js';
import { isBeaconDue, isBeaconReminderDue, isPublic, peopleToMove } from '../../../table/audience.js';
import { type Game, peopleAt, type Table } from '../../../table/state.js';
import { publicView, revealOf } from '../../../table/views.js';
import { hasQuietReplies, isLarge } from '../../context/one-card.js';
import type { People } from '../../context/people.js';
import { onPlatform } from '../../context/people.js';
import { ANCHOR, THREAD } from '../../context/post-keys.js';
import { placesOf } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { chartPosts } from './chart-posts.js';

export interface TableContext {
  readonly services: Services;
  readonly table: Table;
  readonly game: Game;
  readonly people: People;
  readonly names: Names;
  readonly receipts: Receipts;
  readonly classroom: Classroom | null;
}

/** A class's table whose cards notify nobody. Its thread mentions the players in every phase instead. */
export function isQuiet({ services, table }: TableContext): boolean {
  return table.kind === 'class' && hasQuietReplies(services, table.venue);
}

/**
 * A large class could not get its threads in time, and the messages that they hang from would push every student's
 * card off the screen. So its tables go without, unless they need somewhere to talk.
 */
function hasThread(context: TableContext): boolean {
  const { table, classroom, receipts } = context;
  const goesWithout = isQuiet(context) && isLarge(classroom) && !table.options.talk;
  return isPublic(table) && (!goesWithout || receipts.get(ANCHOR) !== undefined);
}

/** Platform ids, for those of these people whom the thread can mention. */
function pingsFor({ table, people }: TableContext, who: readonly (string | null)[]): string[] {
  return userIds(onPlatform(people, table.venue), who);
}

/** Where the thread's posts go. Null while the thread is being opened. A casual game that loses it moves to the channel. */
export function threadRoutes(context: TableContext): Destination[] | null {
  const { table, receipts } = context;
  const anchor = receipts.get(ANCHOR);
  if (!hasThread(context) || anchor?.failed) return [];
  const thread = receipts.get(THREAD);
  if (thread === undefined) return null;
  return placesOf(thread.place, table.kind === 'casual' ? table.venue.place : null);
}

export function beaconKey(game: Game): string {
  return `beacon:${game.turns.length}:${game.offer === null ? 'offer' : 'answer'}`;
}

function beaconPosts(context: TableContext, to: readonly Destination[]): Post[] {
  const { table, game, names, people } = context;
  if (!isBeaconDue(table, game)) return [];
  const beacon = (key: string, reminder: boolean): Post => ({
    key,
    to,
    priority: 'prompt',
    manner: 'once',
    render: () => beaconCard(publicView(table, game), names, onPlatform(people, table.venue), reminder),
  });
  const late = isBeaconReminderDue(table);
  return [beacon(beaconKey(game), false), ...(late ? [beacon(`${beaconKey(game)}:reminder`, true)] : [])];
}

function endingPosts(
  { services, table, game, names }: TableContext,
  base: Pick<Post, 'to' | 'priority' | 'manner'>,
): Post[] {
  if (table.end === null) return [];
  const reveal = revealOf(table);
  if (reveal === null) return [{ ...base, key: 'end', render: () => classEndCard(publicView(table, game)) }];
  return [
    { ...base, key: 'end', render: () => revealCard(publicView(table, game), reveal, names) },
    ...chartPosts(services, table, { ...base, key: 'chart' }),
  ];
}

function gameLogPost(context: TableContext, to: readonly Destination[]): Post {
  const { table, game, names, receipts } = context;
  const pings = pingsFor(context, peopleAt(table));
  return {
    key: 'opening',
    to,
    priority: isQuiet(context) && receipts.get('opening') === undefined ? 'prompt' : 'tidy',
    manner: table.end === null ? 'live' : 'editOnly',
    render: () => gameLogCard(publicView(table, game), names, pings),
  };
}

/** A mention for each phase, one after a restart, and one for the questions that follow the game. */
function quietCalls(context: TableContext, to: readonly Destination[]): Post[] {
  const { services, table, game, names } = context;
  const present = game.chairs.map(({ person, away }) => (away === null ? person : null));
  const pings = pingsFor(context, table.end === null ? peopleToMove(table, game) : present);
  const call = { to, priority: 'prompt', manner: 'once' } as const;
  if (table.end !== null) return [{ ...call, key: 'end', render: () => endCallCard(publicView(table, game), pings) }];
  const posts: Post[] = [];
  // A restart loses the means to edit anyone's card, and an older backup leaves every card out of date.
  if (game.dealtAt < services.startedAt) {
    const render = (): Card => restartCallCard(publicView(table, game), pingsFor(context, present));
    posts.push({ ...call, key: `restart:${services.startedAt}`, render });
  }
  if (pings.length > 0)
    posts.push({ ...call, key: beaconKey(game), render: () => phaseCallCard(publicView(table, game), names, pings) });
  return posts;
}

export function threadPosts(context: TableContext): Post[] {
  const { table, game, names, people } = context;
  if (!hasThread(context)) return [];
  const view = publicView(table, game);
  const casual = table.kind === 'casual';
  const live = table.end === null;
  const anchor: Post = {
    key: ANCHOR,
    to: placesOf(table.venue.place),
    priority: casual || isQuiet(context) ? 'result' : 'tidy',
    manner: casual ? 'live' : live ? 'once' : 'editOnly',
    render: () => anchorCard(view, names),
  };
  const to = threadRoutes(context);
  if (to === null || to.length === 0) return [anchor];
  if (isQuiet(context)) return [anchor, gameLogPost(context, to), ...quietCalls(context, to)];
  const beacons = beaconPosts(context, to);
  const base = { to, manner: 'once', priority: casual ? (beacons.length > 0 ? 'prompt' : 'result') : 'tidy' } as const;
  if (isLarge(context.classroom)) return [anchor, gameLogPost(context, to), ...endingPosts(context, base), ...beacons];
  const turns = game.turns.map(
    (turn, index): Post => ({ ...base, key: `turn:${index}`, render: () => turnCard(view, index, turn, names) }),
  );
  // A class shares one channel's budget, so a summary that the next one overtakes is left out.
  const opening =
    casual || live
      ? [{ ...base, key: 'opening', render: () => openingCard(view, names, onPlatform(people, table.venue)) }]
      : [];
  return [anchor, ...opening, ...(casual ? turns : turns.slice(-1)), ...endingPosts(context, base), ...beacons];
}

export function threadJobs({ services, table, game, names, receipts }: TableContext): Job[] {
  const anchor = receipts.get(ANCHOR);
  const port = services.ports.get(table.venue.platform);
  const pointless = table.kind === 'class' && table.end !== null;
  if (anchor === undefined || anchor.failed || receipts.get(THREAD) !== undefined || port === undefined || pointless)
    return [];
  const run = async (): Promise<void> => {
    try {
      const place =
        anchor.ref === null ? undefined : await port.openThread(anchor.ref, tableTitle(publicView(table, game), names));
      await receipts.set(THREAD, { ref: null, digest: '', place });
    } catch (error) {
      if (!isFinal(error)) throw error;
      services.log.warn({ table: table.id, error: String(error) }, 'A thread was refused, so the game goes on without');
      await receipts.set(THREAD, FAILED);
    }
  };
  return [{ key: THREAD, run }];
}
