import { CLASSES, TABLES } from '../src/bot/context/aggregates.js';
import type { Rehearsed } from '../src/rehearsal/rehearse.js';
import type { Store } from '../src/store/store.js';

type Stored = { readonly type: string; readonly turn?: number };

/** Copies a rehearsed class into a real database. A stream that loses an event to `keep` is left for the bot to take up. */
export async function copyRehearsal(
  { store: from, classroom }: Rehearsed,
  to: Store,
  keep = (_stream: string, _event: Stored): boolean => true,
): Promise<void> {
  for (const person of await from.people.get([...classroom.hosts, ...classroom.participants.keys()]))
    await to.people.meet(person, person.name, person.id);
  for (const head of await from.streams.list({})) {
    const stored = ((await from.streams.load(head.id))?.events ?? []).map((text) => JSON.parse(text));
    const events = stored.filter((event) => keep(head.id, event));
    const newMembers = events.flatMap((event) => (head.kind === 'class' ? CLASSES : TABLES).newcomer(event) ?? []);
    await to.streams.append({ ...head, expectedVersion: 0, at: head.createdAt, events, newMembers });
    await Promise.all((await from.receipts.list(head.id)).map((receipt) => to.receipts.save(receipt)));
    if (events.length === stored.length) await to.streams.settle(head.id, events.length, null);
  }
}
