import type { Database } from './database.js';
import type { PracticeRecords } from './store.js';
import { isTrouble } from './store-error.js';

export function storedPractice(database: Database): PracticeRecords {
  return {
    save: (...rows) =>
      database
        .transact(async ({ practiceRecord }) => {
          for (const row of rows)
            await practiceRecord.upsert({ where: { id: row.id }, create: row, update: row, select: { id: true } });
        })
        .catch((error: unknown) => {
          if (!isTrouble(error, 'orphan')) throw error;
        }),
    get: (id) => database.read(({ practiceRecord }) => practiceRecord.findFirst({ where: { id } })),
    list: (topic, take) =>
      database.read(({ practiceRecord }) =>
        practiceRecord.findMany({ where: { topic }, orderBy: { at: 'desc' }, take }),
      ),
    async removeOf(personId) {
      await database.write(({ practiceRecord }) => practiceRecord.deleteMany({ where: { personId } }));
    },
  };
}
