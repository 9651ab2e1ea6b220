/** A server's deal of the day, and the results on it. Days are counted in UTC, from 1970. */
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import { DAY } from '../../base/time.js';
import type { Cents } from '../../game/chips.js';
import { type Daily, dailySchema, drawDaily, LEAST_PLANNER_GAIN } from '../../practice/daily.js';
import { personName } from '../../screens/names.js';
import type { DailyResult } from '../../screens/practice/daily.js';
import type { Person, Store } from '../../store/store.js';
import { seatOf } from '../../table/state.js';
import { privateView } from '../../table/views.js';
import { bodyOf, recordOf, type Space, topicIn } from './practice.js';
import type { Services } from './services.js';

/** A day's first two players must not each draw a deal. */
const drawing = new KeyedMutex();

export function dayOf(time: number): number {
  return Math.floor(time / DAY);
}

/** It follows from the person and the day, so there can be only one attempt. */
export function dailyTableId(person: string, day: number): string {
  return `d${createHash('sha256').update(`${person}:${day}`).digest('hex').slice(0, 16)}`;
}

function dailyId(space: Space, day: number): string {
  return `${topicIn('daily', space)}:${day}`;
}

async function storedDaily(store: Store, space: Space, day: number): Promise<Daily | null> {
  const record = await store.practice.get(dailyId(space, day));
  return record && bodyOf(dailySchema, record);
}

/** The deal is drawn when the day's first player asks for it, so nobody can know it sooner. */
export function dailyOf({ store, random, workers, effort }: Services, space: Space, day: number): Promise<Daily> {
  const id = dailyId(space, day);
  return drawing.run(id, async () => {
    const stored = await storedDaily(store, space, day);
    if (stored !== null) return stored;
    for (;;) {
      const draw = drawDaily(random);
      const daily = { ...draw, plannerGain: await workers.run('daily', { draw, effort }, 'report') };
      if (daily.plannerGain < LEAST_PLANNER_GAIN) continue;
      await store.practice.save(recordOf({ id, topic: topicIn('daily', space), at: day * DAY }, daily));
      return daily;
    }
  });
}

export async function setListed({ store, clock }: Services, person: Person, listed: boolean): Promise<void> {
  const place = { id: `listed:${person.id}`, topic: topicIn('listed', person), personId: person.id, at: clock.now() };
  await store.practice.save(recordOf(place, listed));
}

/** Who has agreed to have their daily results shown to the server's other players. */
async function listedIn(store: Store, space: Space): Promise<string[]> {
  const records = await store.practice.list(topicIn('listed', space));
  return records.flatMap((record) => (bodyOf(z.boolean(), record) ? (record.personId ?? []) : []));
}

/** A game that ends after its day does not count, since by then the values are out. */
async function resultOf(
  { tables }: Services,
  person: string,
  day: number,
): Promise<{ readonly gain: Cents; readonly counted: boolean } | null> {
  const table = await tables.read(dailyTableId(person, day));
  const seat = table && seatOf(table.game, person);
  if (!table?.game || !table.end || seat === null) return null;
  return { gain: privateView(table, table.game, seat).gain, counted: dayOf(table.end.at) === day };
}

/** Null until the person has finished that day's game, as the others' gains would hint at the deal. */
export async function dailyResultOf(services: Services, person: Person, day: number): Promise<DailyResult | null> {
  const [own, daily] = [await resultOf(services, person.id, day), await storedDaily(services.store, person, day)];
  if (own === null || daily === null) return null;
  const listed = await listedIn(services.store, person);
  const people = await services.people.lookUp(listed);
  const others: { name: string; gain: Cents }[] = [];
  for (const other of listed.filter((id) => id !== person.id)) {
    await nextTurn();
    const result = await resultOf(services, other, day);
    if (result?.counted) others.push({ name: personName(people, other), gain: result.gain });
  }
  const table = dailyTableId(person.id, day);
  const over = dayOf(services.clock.now()) > day;
  return {
    ...own,
    day,
    table,
    person: person.id,
    over,
    others,
    plannerGain: daily.plannerGain,
    listed: listed.includes(person.id),
  };
}

/** Only bots sat with them, so nobody else's game loses anything. */
export async function eraseDailyGames({ store, tables }: Services, person: Person): Promise<void> {
  for (const { id } of await store.streams.list({ kind: 'table', members: [person.id], classId: null })) {
    await nextTurn();
    if ((await tables.read(id))?.kind !== 'daily') continue;
    await store.streams.remove(id);
    tables.evict(id);
  }
}
