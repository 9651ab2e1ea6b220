/** Taking a guest out of a casual table. Its events do not say who let guests in, or why someone left its lobby. */
import type { Services } from '../services.js';
import type { Gathering } from './door.js';

const OPENER = 'opener';

function removedKey(person: string): string {
  return `removed:${person}`;
}

export function noteOpener({ store }: Services, table: string, person: string): Promise<void> {
  return store.notes.save({ streamId: table, key: OPENER, personId: person, body: person });
}

/** The guest who fills a table starts its game, so whoever let them in must still be able to remove them. */
export async function withOpener({ store }: Services, gathering: Gathering): Promise<Gathering> {
  if (gathering.kind === 'class' || gathering.table.game === null) return gathering;
  const opener = await store.notes.get(gathering.id, OPENER);
  return { ...gathering, hosts: opener === null ? [] : [opener.body] };
}

export async function removeFromTable(
  { store, tables }: Services,
  id: string,
  person: string,
): Promise<'lobby' | 'game'> {
  await store.notes.save({ streamId: id, key: removedKey(person), personId: person, body: '' });
  await tables.act(id, { kind: 'player', person, action: { kind: 'leave' } });
  const table = await tables.read(id);
  if (!table?.game) return 'lobby';
  await tables.act(id, { kind: 'order', number: table.obeyed + 1, order: { kind: 'away', person, why: 'removed' } });
  return 'game';
}

export async function wasRemoved({ store }: Services, table: string, person: string): Promise<boolean> {
  return (await store.notes.get(table, removedKey(person))) !== null;
}

/** For a guest who has come back in by the code. */
export async function clearRemoval(services: Services, table: string, person: string): Promise<void> {
  if (await wasRemoved(services, table, person)) await services.store.notes.remove(table, removedKey(person));
}
