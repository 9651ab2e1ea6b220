/** Who plays with whom, and when. No table waits for another unless the class is regrouped. */

import { shuffled } from '../base/random.js';
import { MINUTE, SECOND } from '../base/time.js';
import { orderForTrio } from './arms-draw.js';
import type { ClassJournal } from './commands.js';
import {
  type Classroom,
  type ClassTable,
  lastTableOf,
  liveTableOf,
  type Participant,
  presentIn,
  tablesOf,
} from './state.js';
import { readyAfterGame, welcomeStep } from './steps.js';

/** How long one or two people wait for company before bots fill their table. */
const GATHER = 45 * SECOND;
const REGROUP_WAIT = 3 * MINUTE;
/** How long one or two people wait for a third in a class without bots. */
const TRIO_WAIT = 5 * MINUTE;
/** Someone who has left the welcome untouched for this long is not waited for. */
const IDLE = 3 * MINUTE;

export function isPreparing(classroom: Classroom, participant: Participant, now: number): boolean {
  return welcomeStep(classroom, participant).kind !== 'ready' && now - participant.activeAt < IDLE;
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

/** Threes, then what is left. Four are split two and two, so that nobody plays only bots who need not. */
function intoTables(people: readonly string[]): string[][] {
  const tables: string[][] = [];
  for (let from = 0; from < people.length; ) {
    const size = people.length - from === 4 ? 2 : 3;
    tables.push(people.slice(from, from + size));
    from += size;
  }
  return tables;
}

function form(
  journal: ClassJournal,
  people: readonly string[],
  like: Pick<ClassTable, 'number' | 'groupId' | 'order' | 'position'>,
): void {
  const { id, tables } = journal.state;
  const { number, groupId, order, position } = like;
  journal.write({
    type: 'table_formed',
    table: `${id}-${tables.size + 1}`,
    number,
    groupId,
    order,
    position,
    people: [...people],
  });
}

/** A group that has not played together before. */
function formGroup(journal: ClassJournal, people: readonly string[], position: number, order: number | null): void {
  const { id, tables, start } = journal.state;
  const number = [...tables.values()].filter((table) => table.position === position).length + 1;
  const groupId = position === 1 ? `${id}-g${number}` : `${id}-g${number}-${position}`;
  form(journal, people, { number, groupId, position, order: order ?? (start ? orderForTrio(start, number - 1) : 0) });
}

/** Seats people for their first game, in the next arm and order of the recorded draw. */
export function formTrio(journal: ClassJournal, people: readonly string[]): void {
  formGroup(journal, people, 1, null);
}

function release(journal: ClassJournal, people: readonly Participant[]): void {
  for (const { person } of people) journal.write({ type: 'status_set', person, status: 'released' });
}

/** Those who have waited longest, as many as make whole trios. */
function wholeTrios(waiting: readonly Participant[]): readonly Participant[] {
  return waiting.slice(0, waiting.length - (waiting.length % 3));
}

export function seatNewcomers(journal: ClassJournal, freeSeats: readonly string[], atStart: boolean): void {
  const { state: classroom, now, random } = journal;
  const unseated = presentIn(classroom).filter((each) => each.tables.length === 0 && each.offered === null);
  const waiting = unseated
    .filter((each) => welcomeStep(classroom, each).kind === 'ready')
    .sort((a, b) => a.activeAt - b.activeAt);
  // Only a first game's seat will do: from a later one, they could not meet every mode.
  for (const table of freeSeats.filter((id) => classroom.tables.get(id)?.position === 1)) {
    if (waiting.length % 3 === 0 || [...classroom.participants.values()].some((each) => each.offered === table))
      continue;
    for (const { person } of waiting.splice(0, 1)) journal.write({ type: 'seat_offered', person, table });
  }
  const othersComing = unseated.some((each) => isPreparing(classroom, each, now));
  const rest = waiting.slice(wholeTrios(waiting).length);
  const waited = now - Math.max(rest[0]?.activeAt ?? now, classroom.start?.at ?? now, classroom.resumedAt);
  const withBots = classroom.protocol.bots && (atStart || !othersComing || waited >= GATHER);
  const people = (withBots ? waiting : wholeTrios(waiting)).map(({ person }) => person);
  for (const trio of intoTables(shuffled(random, people))) formTrio(journal, trio);
  if (!classroom.protocol.bots && ((atStart && !othersComing) || waited >= TRIO_WAIT)) release(journal, rest);
}

function isReady(classroom: Classroom, participant: Participant, now: number): boolean {
  return (readyAfterGame(classroom, participant) ?? Number.POSITIVE_INFINITY) <= now;
}

/** An absent member keeps their seat, so that they can come back to it. */
function continueTrio(journal: ClassJournal, present: readonly Participant[], last: ClassTable): void {
  const { state: classroom, now } = journal;
  if (!present.every((each) => isReady(classroom, each, now))) return;
  // In a Prolific study, a trio that has lost someone for good is sent home: see prolific/exits.ts.
  if (classroom.protocol.prolific !== undefined && present.length < last.people.length) return;
  // Someone who was removed and let back in can be a game behind their old table.
  const stays = (person: string): boolean => {
    const member = classroom.participants.get(person);
    return member?.tables.at(-1) === last.id && (!classroom.protocol.bots || member.status !== 'removed');
  };
  form(journal, last.people.filter(stays), { ...last, position: last.position + 1 });
}

/** The best of some shuffles: the one with the fewest pairs who have met before. */
function freshTables({ state: classroom, random }: ClassJournal, people: readonly Participant[]): string[][] {
  const met = new Map(
    people.map((each) => [each.person, new Set(tablesOf(classroom, each).flatMap((table) => table.people))]),
  );
  const repeats = (tables: string[][]): number =>
    tables.flatMap((table) => table.flatMap((one) => table.filter((other) => met.get(one)?.has(other)))).length;
  const tries = Array.from({ length: 40 }, () => intoTables(shuffled(random, [...met.keys()])));
  return tries.reduce((best, each) => (repeats(each) < repeats(best) ? each : best));
}

/** `cohort` shares one order of modes, so that everyone in it still meets every mode. */
function regroup(journal: ClassJournal, cohort: readonly Participant[], played: number, order: number): void {
  const { state: classroom, now } = journal;
  const readyAt = (each: Participant): number => readyAfterGame(classroom, each) ?? now;
  const pool = cohort
    .filter((each) => each.tables.length === played && isReady(classroom, each, now))
    .sort((a, b) => readyAt(a) - readyAt(b));
  const [first] = pool;
  if (first === undefined) return;
  const waited = now - Math.max(readyAt(first), classroom.resumedAt);
  const othersComing = cohort.some((each) => each.tables.length <= played && !pool.includes(each));
  if (othersComing && pool.length < 9 && waited < GATHER) return;
  const everyone = classroom.protocol.bots && (!othersComing || waited >= REGROUP_WAIT);
  const seated = everyone ? pool : wholeTrios(pool);
  for (const people of freshTables(journal, seated)) formGroup(journal, people, played + 1, order);
  if (!othersComing) release(journal, pool.slice(seated.length));
}

export function continueGames(journal: ClassJournal): void {
  const classroom = journal.state;
  const games = classroom.protocol.modes.length;
  const going = presentIn(classroom).filter((each) => each.tables.length > 0 && each.tables.length < games);
  const keyOf = (each: Participant): string =>
    String(lastTableOf(classroom, each)?.[classroom.protocol.regroup ? 'order' : 'id']);
  for (const members of grouped(going, keyOf)) {
    const [first] = members;
    const last = first && lastTableOf(classroom, first);
    if (!first || !last) continue;
    if (classroom.protocol.regroup)
      for (let played = 1; played < games; played += 1) regroup(journal, members, played, last.order);
    else if (liveTableOf(classroom, first) === null) continueTrio(journal, members, last);
  }
}
