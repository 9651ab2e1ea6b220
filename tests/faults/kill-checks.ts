/** What must hold of vetoes, class lists and secrets after a run of kills, judged from what people saw and what is stored. */

import { expect } from 'vitest';
import { CLASSES, TABLES } from '../../src/bot/context/aggregates.js';
import { readHistory } from '../../src/engine/history.js';
import type { Store } from '../../src/store/store.js';
import { seatOf } from '../../src/table/state.js';
import type { ChatFake, SeenMessage } from '../fakes/chat-fake.js';
import type { Person } from '../fakes/crowd-person.js';
import { promptOn } from '../fakes/crowd-reading.js';

/** One version of one message, and the bot's time when it appeared. */
export interface Sighting {
  readonly message: SeenMessage;
  readonly at: number;
}

/** A veto after which the person was given their card back. */
export interface ConfirmedVeto {
  readonly userId: string;
  readonly table: string;
  readonly turn: number;
}

export interface ListedClass {
  readonly host: Person;
  /** In the order of the class list. */
  readonly people: readonly Person[];
}

export const LIST_DOMAIN = 'school.example';
const VALUE = /\b(red|blue|purple)(?: ×)? \$(\d+\.\d\d)/g;
const OWN_HELP = /Your Delegate|· Delegated|Advisor: |Coach, on /;

/** Every table's events and state, and the pseudonym of each user. */
export async function readRecord(store: Store, fake: ChatFake, people: readonly Person[]) {
  const read = async (kind, aggregate) =>
    Promise.all((await store.streams.list({ kind })).map(({ id }) => readHistory(store, aggregate, id)));
  const personIds = new Map<string, string>();
  for (const { user } of people) personIds.set(user.id, (await store.people.find(fake.platform, user.id))[0]?.id);
  return { tables: await read('table', TABLES), classes: await read('class', CLASSES), personIds };
}

type StoredRecord = Awaited<ReturnType<typeof readRecord>>;

/** Each confirmed veto is stored, and no Delegate moved after one unless it was handed the decision again. */
export function expectVetoesKept({ tables, personIds }: StoredRecord, confirmed: readonly ConfirmedVeto[]) {
  for (const { userId, table, turn } of confirmed) {
    const { state, events } = tables.find((each) => each.state.id === table);
    const seat = seatOf(state.game, personIds.get(userId));
    expect(events).toContainEqual(expect.objectContaining({ type: 'vetoed', turn, seat }));
  }
  let delegated = 0;
  for (const { state, events } of tables) {
    const stopped = new Map<number, number>();
    for (const event of events) {
      if (event.type === 'vetoed') stopped.set(event.seat, event.turn);
      if (event.type === 'delegated' && event.scope !== 'off') stopped.delete(event.seat);
      if (event.type !== 'moved' || event.actor !== 'delegate') continue;
      expect(stopped.get(event.seat), `${state.id}: a Delegate moved after a veto`).not.toBe(event.turn);
      delegated++;
    }
  }
  return { delegated, vetoes: confirmed.length };
}

/** Each student has their own row of the class list, and has played each game once. */
export function expectListsKept(
  { classes, tables, personIds }: StoredRecord,
  lists: readonly ListedClass[],
  games: number,
) {
  expect(classes.map(({ damaged }) => damaged)).toEqual(lists.map(() => false));
  for (const { host, people } of lists) {
    const { state } = classes.find((each) => each.state.hosts.includes(personIds.get(host.user.id)));
    const ids = people.map(({ user }) => personIds.get(user.id));
    const rows = ids.map((id) => state.participants.get(id).listing?.row);
    expect(rows).toEqual(ids.map((_, index) => rows[0] + index));
    const played = (id: string) => tables.filter((each) => seatOf(each.state.game, id) !== null).length;
    expect(ids.map(played)).toEqual(ids.map(() => games));
  }
}

/** Gives each message that showed a value, a sign of AI or the class list to somebody who should not have seen it. */
export function leaksIn({ tables, personIds }: StoredRecord, seen: readonly Sighting[], lists: readonly ListedClass[]) {
  const hosts = new Set(lists.map(({ host }) => host.user.id));
  const states = tables.map(({ state }) => state);
  let checked = 0;
  const leaks = seen.filter(({ message, at }) => {
    const { text, privateTo, buttons } = message;
    const values = [...text.matchAll(VALUE)].map(([, color, dollars]) => [color, Math.round(Number(dollars) * 100)]);
    if (text.includes(LIST_DOMAIN) && !hosts.has(privateTo)) return true;
    if (privateTo === null || hosts.has(privateTo)) return values.length > 0 || OWN_HELP.test(text);
    if (values.length === 0) return false;
    checked++;
    const reader = personIds.get(privateTo);
    // A card with none of a table's buttons may be about any of the reader's games.
    const named = states.filter(({ id }) => buttons.some((button) => button.id.includes(id)));
    return !(named.length > 0 ? named : states).some(({ game, end }) => {
      const seat = seatOf(game, reader);
      if (seat === null) return false;
      const isReveal = end.at <= at && promptOn(message) === null;
      return isReveal || values.every(([color, cents]) => game.chairs[seat].values[color] === cents);
    });
  });
  return { leaks: leaks.map(({ message }) => `to ${message.privateTo ?? 'everyone'}: ${message.text}`), checked };
}
