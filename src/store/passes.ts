import type { Database } from './database.js';
import type { Passes } from './store.js';
import { writeUnlessGone } from './stream-records.js';

export function storedPasses(database: Database): Passes {
  return {
    save: (row) =>
      writeUnlessGone(database, ({ pass }) =>
        pass.upsert({ where: { id: row.id }, create: row, update: row, select: { id: true } }),
      ),
    get: (id) => database.read(({ pass }) => pass.findFirst({ where: { id } })),
    list: (owner) => database.read(({ pass }) => pass.findMany({ where: owner })),
    async remove(...ids) {
      if (ids.length > 0) await database.write(({ pass }) => pass.deleteMany({ where: { id: { in: [...ids] } } }));
    },
    async removeExpired(now) {
      await database.write(({ pass }) => pass.deleteMany({ where: { expiresAt: { lte: now } } }));
    },
  };
}
