/** A person's own results: the review of a game, and their history. */

import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EndedTable, hasEnded } from '../../../analysis/dataset.js';
import { leaderboardOf, statsOf } from '../../../analysis/stats.js';
import { UserError } from '../../../chat/user-error.js';
import { reviewLaterCard } from '../../../screens/class/student-replies.js';
import { personName } from '../../../screens/names.js';
import { leaderboardButton, NO_STATS, NOTHING_TO_REVIEW, REVIEW_AFTER_GAME } from '../../../screens/review/replies.js';
import { statsCard } from '../../../screens/review/stats.js';
import type { Person } from '../../../store/store.js';
import type { Services } from '../../context/services.js';
import { reviewFor } from '../../outputs/table/review.js';
import { type Caller, NO_SPACE } from '../caller.js';
import { type AtTable, tableOfThread, tablesOfCaller } from '../whereabouts.js';

/** Stats read this many of the newest games, so that they cost the same however long the history. */
const OWN_GAMES = 200;
const RANKED_GAMES = 1000;

export async function sendReview(caller: Caller, { table, person }: AtTable): Promise<void> {
  const cards = await reviewFor(caller.services, table.id, person, true);
  for (const card of cards) await caller.reply(card);
  if (cards.length > 0) return;
  if (table.kind === 'casual') throw new UserError(REVIEW_AFTER_GAME);
  throw new UserError(reviewLaterCard(table.classLink.classId));
}

export async function reviewLastGame(caller: Caller): Promise<void> {
  const ended = async (): Promise<AtTable | undefined> =>
    (await tablesOfCaller(caller, { ended: true, limit: 20 }))
      .filter(({ table }) => hasEnded(table))
      .sort((a, b) => (b.table.end?.at ?? 0) - (a.table.end?.at ?? 0))[0];
  const at = (await tableOfThread(caller)) ?? (await ended());
  if (at === undefined) throw new UserError(NOTHING_TO_REVIEW);
  await sendReview(caller, at);
}

/** Whose games count as the sender's: theirs here and in the bot's DM or, asked in that DM, theirs everywhere. */
async function ownIds({ services, input: { sender } }: Caller): Promise<string[]> {
  const people = await services.people.find(sender.platform, sender.userId);
  return people.flatMap(({ id, space }) =>
    sender.space === null || [sender.space, NO_SPACE].includes(space) ? [id] : [],
  );
}

/** Whose leaderboard is shown. In a Discord DM, that of the server where they last played. */
async function statsSubject(caller: Caller): Promise<Person> {
  const [last] = await tablesOfCaller(caller, { ended: true, limit: 1 });
  if (last !== undefined) return last.person;
  if ((await endedTables(caller.services, await ownIds(caller), 1)).length === 0) throw new UserError(NO_STATS);
  return caller.meet(caller.venue);
}

/** Casual games only, since a class's games may not have been revealed yet. */
async function endedTables({ store, tables }: Services, members: string[], limit: number): Promise<EndedTable[]> {
  const filter = { kind: 'table', ended: true, classId: null, members, limit } as const;
  const found: EndedTable[] = [];
  for (const { id } of members.length === 0 ? [] : await store.streams.list(filter)) {
    // Replaying a game's events takes a millisecond or two, so yield between games to keep live ones responsive.
    await nextTurn();
    const table = await tables.read(id);
    if (table !== null && hasEnded(table)) found.push(table);
  }
  return found;
}

async function replyWithStats(caller: Caller, person: Person): Promise<void> {
  const { services } = caller;
  const ids = await ownIds(caller);
  const own = await endedTables(services, ids, OWN_GAMES);
  const ranked = new Map(
    (await services.store.people.onLeaderboard(person.platform, person.space)).map((each) => [each.id, each]),
  );
  const members = [...ranked.keys()];
  const board = leaderboardOf(await endedTables(services, members, RANKED_GAMES), members);
  const toggle = leaderboardButton(person.onLeaderboard);
  await caller.reply(statsCard(statsOf(own, person.id, ids), board, (id) => personName(ranked, id), toggle));
}

export async function sendStats(caller: Caller): Promise<void> {
  await replyWithStats(caller, await statsSubject(caller));
}

export async function setRanked(caller: Caller, onLeaderboard: boolean): Promise<void> {
  await replyWithStats(caller, await caller.services.people.update(await statsSubject(caller), { onLeaderboard }));
}
