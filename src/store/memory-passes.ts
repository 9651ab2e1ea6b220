import type { Pass, Passes, People } from './store.js';

export function memoryPasses(people: People, streams: ReadonlyMap<string, unknown>): Passes {
  const passes = new Map<string, Pass>();
  const hasOwner = async ({ personId, streamId }: Pass): Promise<boolean> =>
    (streamId === null || streams.has(streamId)) && (personId === null || (await people.get([personId])).length > 0);
  const get = async (id: string): Promise<Pass | null> => {
    const pass = passes.get(id);
    return pass !== undefined && (await hasOwner(pass)) ? pass : null;
  };
  return {
    get,
    async save(pass) {
      if (await hasOwner(pass)) passes.set(pass.id, { ...pass });
    },
    async list(owner) {
      const owned = [...passes.values()].filter(({ personId, streamId }) =>
        'personId' in owner ? personId === owner.personId : streamId === owner.streamId,
      );
      return (await Promise.all(owned.map(({ id }) => get(id)))).filter((pass) => pass !== null);
    },
    async remove(...ids) {
      for (const id of ids) passes.delete(id);
    },
    async removeExpired(now) {
      for (const { id, expiresAt } of passes.values()) if (expiresAt <= now) passes.delete(id);
    },
  };
}
