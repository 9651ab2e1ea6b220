import { expect } from 'vitest';
import type { Store } from '../../src/store/store.js';
import type { TestDatabase } from './databases.js';
import { otherProcess } from './processes.js';

/** Checks that no stream of the other process has a gap, a double or half an append, and gives each one's version. */
export async function wholeVersions(store: Store) {
  const versions = new Map<string, number>();
  for (const { id } of await store.streams.list({})) {
    const { head, events } = (await store.streams.load(id)) ?? expect.unreachable();
    expect(head.version % 2).toBe(0);
    expect(events.map((event) => JSON.parse(event).number)).toEqual(
      Array.from({ length: head.version }, (_, index) => index + 1),
    );
    versions.set(id, head.version);
  }
  return versions;
}

export function expectAcknowledged(versions: ReadonlyMap<string, number>, lines: readonly string[]) {
  const lost = lines.filter((line) => {
    const [id = '', version] = line.split(' ');
    return (versions.get(id) ?? 0) < Number(version);
  });
  expect(lost).toEqual([]);
}

export async function survivesKills(database: TestDatabase, kills: number) {
  const url = await database.freshUrl();
  for (let kill = 0; kill < kills; kill++) {
    const writer = otherProcess('write', url);
    await writer.printed(20 + ((kill * 37) % 100));
    await writer.kill();
    const store = await database.open(url);
    expectAcknowledged(await wholeVersions(store), writer.lines);
    await store.close();
  }
}
