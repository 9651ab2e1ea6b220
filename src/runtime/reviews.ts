/** A person's own results: the review of a game, and their history. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EndedTable, hasEnded } from '../analysis/dataset.js';
import { reviewOf } from '../analysis/review.js';
import { leaderboardOf, statsOf } from '../analysis/stats.js';
import type { Attachment, Card } from '../chat/card.js';
import { isRevealedTo } from '../classroom/steps.js';
import { classPointer } from '../screens/class-channel.js';
import { selfId } from '../screens/class-ids.js';
import { personName, seatNames } from '../screens/names.js';
import { reviewCards } from '../screens/review.js';
import { statsCard } from '../screens/stats.js';
import type { Person } from '../store/store.js';
import { SECOND } from '../table/options.js';
import { peopleAt, seatOf, type Table } from '../table/state.js';
import { isAppraised } from '../table/thinking.js';
import { dealOf, publicView } from '../table/views.js';
import { type Caller, Objection } from './caller.js';
import type { Services } from './services.js';
import { type AtTable, tableOfThread, tablesOfCaller } from './whereabouts.js';

const APPRAISAL_WAIT = 10 * SECOND;
/** Stats read this many of the newest games, so that they cost the same however long the history. */
const OWN_GAMES = 200;
const RANKED_GAMES = 1000;

/** A review shows everyone's values, so a class's waits for that person's answer to the closing poll. */
async function isRevealed({ classes }: Services, table: Table, person: Person): Promise<boolean> {
  if (table.lesson === null) return true;
  const room = await classes.read(table.lesson.classId);
  return room !== null && isRevealedTo(room, person.id);
}

async function chartOf({ workers }: Services, { game }: EndedTable): Promise<Attachment[]> {
  // A review is worth sending without its picture.
  return workers.run('chart', { deal: dealOf(game), turns: game.turns }, 'report').then(
    (chart) => [chart],
    () => [],
  );
}

/**
 * Empty unless the game has ended and is revealed to this person. A game whose chart was not posted in a thread has it
 * here, though in a class only when `asked`, since a room's worth of pictures at once would hold up the debrief.
 */
export async function reviewFor(services: Services, id: string, person: Person, asked = false): Promise<Card[]> {
  const ready = (each: Table): boolean => each.end === null || isAppraised(each, seatOf(each.game, person.id));
  const table = await services.tables.until(id, ready, APPRAISAL_WAIT);
  const seat = table && seatOf(table.game, person.id);
  if (table === null || seat === null || !hasEnded(table) || !(await isRevealed(services, table, person))) return [];
  const names = seatNames(publicView(table, table.game), await services.people.lookUp(peopleAt(table)));
  const cards = reviewCards(reviewOf(table, seat), names);
  if (!services.charts || !(table.lesson === null ? table.venue.place === null : asked)) return cards;
  const files = await chartOf(services, table);
  return cards.map((card) => (card === cards.at(-1) && files.length > 0 ? { ...card, files } : card));
}

export async function sendReview(caller: Caller, { table, person }: AtTable): Promise<void> {
  const cards = await reviewFor(caller.services, table.id, person, true);
  for (const card of cards) await caller.reply(card);
  if (cards.length > 0) return;
  if (table.lesson === null) throw new Objection('The review comes when the game is over.');
  throw new Objection(
    classPointer(table.lesson.classId, 'Your review comes after your last game and the closing question.'),
  );
}

export async function reviewLastGame(caller: Caller): Promise<void> {
  const ended = async (): Promise<AtTable | undefined> =>
    (await tablesOfCaller(caller, { ended: true, limit: 20 }))
      .filter(({ table }) => hasEnded(table))
      .sort((a, b) => (b.table.end?.at ?? 0) - (a.table.end?.at ?? 0))[0];
  const at = (await tableOfThread(caller)) ?? (await ended());
  if (at === undefined) throw new Objection('You have no finished game to review. Start one with /chips play bots=2.');
  await sendReview(caller, at);
}

/** In a Discord DM, the person of the server where they last played. */
async function statsSubject(caller: Caller): Promise<Person> {
  const [last] = await tablesOfCaller(caller, { ended: true, limit: 1 });
  if (last === undefined)
    throw new Objection('You have not finished a game here yet. Start one with /chips play bots=2.');
  return last.person;
}

/** Casual games only. A class's are its own affair, and may not be revealed yet. */
async function endedTables({ store, tables }: Services, members: string[], limit: number): Promise<EndedTable[]> {
  const filter = { kind: 'table', ended: true, classId: null, members, limit } as const;
  const found: EndedTable[] = [];
  for (const { id } of members.length === 0 ? [] : await store.streams.list(filter)) {
    // Folding a game takes a millisecond or two, and live games must get their turn between them.
    await nextTurn();
    const table = await tables.read(id);
    if (table !== null && hasEnded(table)) found.push(table);
  }
  return found;
}

async function replyWithStats(caller: Caller, person: Person): Promise<void> {
  const { services } = caller;
  const own = await endedTables(services, [person.id], OWN_GAMES);
  const ranked = new Map(
    (await services.store.people.onLeaderboard(person.platform, person.space)).map((each) => [each.id, each]),
  );
  const members = [...ranked.keys()];
  const board = leaderboardOf(await endedTables(services, members, RANKED_GAMES), members);
  const toggle = person.onLeaderboard
    ? { id: selfId('unrank'), label: 'Leave the leaderboard' }
    : { id: selfId('rank'), label: 'Join the leaderboard' };
  await caller.reply(statsCard(statsOf(own, person.id), board, (id) => personName(ranked, id), toggle));
}

export async function sendStats(caller: Caller): Promise<void> {
  await replyWithStats(caller, await statsSubject(caller));
}

export async function setRanked(caller: Caller, onLeaderboard: boolean): Promise<void> {
  await replyWithStats(caller, await caller.services.people.update(await statsSubject(caller), { onLeaderboard }));
}
