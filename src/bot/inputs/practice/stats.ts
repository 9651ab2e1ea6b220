/** A person's progress and history, and the leaderboard. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EndedTable, hasEnded } from '../../../analysis/dataset.js';
import { progressOf, unaidedMoves } from '../../../analysis/progress.js';
import type { ReviewedMove } from '../../../analysis/reviewed-move.js';
import { leaderboardOf, statsOf } from '../../../analysis/stats.js';
import type { Attachment } from '../../../chat/card.js';
import { UserError } from '../../../chat/user-error.js';
import { personName } from '../../../screens/names.js';
import type { Skill } from '../../../screens/practice/progress.js';
import { NO_STATS } from '../../../screens/review/replies.js';
import { statsCard } from '../../../screens/review/stats.js';
import type { Person } from '../../../store/store.js';
import { attemptsOf, solverOf } from '../../context/practice.js';
import { type OwnGame, reviewableGames } from '../../context/reviewable.js';
import type { Services } from '../../context/services.js';
import { type Caller, NO_SPACE } from '../caller.js';
import { tablesOfCaller } from '../whereabouts.js';

/** Stats read this many of the newest games, so that they cost the same however long the history. */
const OWN_GAMES = 200;
const RANKED_GAMES = 1000;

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
  for (const person of await caller.people())
    if ((await attemptsOf(caller.services.store, person.id)).length > 0) return person;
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

async function skillOf({ store }: Services, person: Person, newestFirst: readonly OwnGame[]): Promise<Skill> {
  const games: ReviewedMove[][] = [];
  for (const { table, seat } of newestFirst.toReversed()) {
    await nextTurn();
    games.push(unaidedMoves(table, seat));
  }
  const rated = (await attemptsOf(store, person.id)).filter(({ theme }) => theme !== 'mistakes');
  const { rating } = await solverOf(store, person.id);
  const solved = rated.filter((attempt) => attempt.solved).length;
  return { ...progressOf(games), puzzles: rated.length === 0 ? null : { rating, tried: rated.length, solved } };
}

async function chartOf({ charts, workers }: Services, { points }: Skill): Promise<Attachment | null> {
  // Stats are worth sending without their picture.
  return charts && points.length > 1 ? workers.run('progress', points, 'report').catch(() => null) : null;
}

async function replyWithStats(caller: Caller, person: Person): Promise<void> {
  const { services } = caller;
  const ids = await ownIds(caller);
  const own = await reviewableGames(services, ids, OWN_GAMES);
  const skill = await skillOf(services, person, own);
  const ranked = new Map(
    (await services.store.people.onLeaderboard(person.platform, person.space)).map((each) => [each.id, each]),
  );
  const members = [...ranked.keys()];
  const leaderboard = leaderboardOf(await endedTables(services, members, RANKED_GAMES), members);
  const stats = statsOf(
    own.map(({ table }) => table),
    person.id,
    ids,
  );
  const chart = await chartOf(services, skill);
  await caller.reply(statsCard({ stats, skill, chart, leaderboard }, (id) => personName(ranked, id)));
}

export async function sendStats(caller: Caller): Promise<void> {
  await replyWithStats(caller, await statsSubject(caller));
}

export async function setRanked(caller: Caller, onLeaderboard: boolean): Promise<void> {
  await replyWithStats(caller, await caller.services.people.update(await statsSubject(caller), { onLeaderboard }));
}
