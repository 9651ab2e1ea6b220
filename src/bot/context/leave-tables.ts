import { isPlaying } from '../../table/state.js';
import type { Services } from './services.js';

/** Before someone is erased, so that nobody waits in a lobby or a casual game for a player who is gone. */
export async function leaveTables({ store, tables }: Services, person: string): Promise<void> {
  for (const { id } of await store.streams.list({ kind: 'table', members: [person], ended: false, classId: null })) {
    const table = await tables.read(id);
    if (table !== null && isPlaying(table, person))
      await tables.act(id, { kind: 'player', person, action: { kind: 'leave' } });
  }
}
