import type { People, PracticeRecord, PracticeRecords } from './store.js';

export function memoryPractice(people: People, streams: ReadonlyMap<string, unknown>): PracticeRecords {
  const records = new Map<string, PracticeRecord>();
  const owned = async (some: readonly PracticeRecord[]): Promise<PracticeRecord[]> => {
    const known = new Set((await people.get(some.flatMap(({ personId }) => personId ?? []))).map(({ id }) => id));
    return some.filter(
      ({ personId, streamId }) =>
        (personId === null || known.has(personId)) && (streamId === null || streams.has(streamId)),
    );
  };
  return {
    async save(...rows) {
      if ((await owned(rows)).length === rows.length) for (const row of rows) records.set(row.id, { ...row });
    },
    async get(id) {
      const record = records.get(id);
      return (record && (await owned([record]))[0]) ?? null;
    },
    async list(topic, limit) {
      const found = await owned([...records.values()].filter((record) => record.topic === topic));
      return found.sort((a, b) => b.at - a.at).slice(0, limit);
    },
    async removeOf(personId) {
      for (const record of records.values()) if (record.personId === personId) records.delete(record.id);
    },
  };
}
