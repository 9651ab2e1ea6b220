import type { Database, Tables } from './database.js';
import type { People } from './store.js';

const RECEIPTS_A_PAGE = 5000;

/** No index can find text inside a key, so this reads them all, a page at a time to keep the event loop free. */
async function deleteReceiptsNaming(tables: Tables, ids: readonly string[]): Promise<void> {
  // One person is searched for by the database. For a whole class, one reading of every key is quicker.
  const key = ids.length === 1 ? { contains: ids[0] } : undefined;
  let after: string | undefined;
  do {
    const last = await tables.receipt.findFirst({
      where: { streamId: { gt: after } },
      orderBy: { streamId: 'asc' },
      skip: RECEIPTS_A_PAGE,
      select: { streamId: true },
    });
    const where = { streamId: { gt: after, lte: last?.streamId }, key };
    for (const found of await tables.receipt.findMany({ where, select: { streamId: true, key: true } })) {
      // `contains` is SQL's LIKE, which takes _ for any character and, on SQLite, ignores case.
      if (ids.some((id) => found.key.includes(id))) await tables.receipt.deleteMany({ where: found });
    }
    after = last?.streamId;
  } while (after !== undefined);
}

export function storedPeople(database: Database): People {
  return {
    async meet({ platform, space, userId }, name, newId) {
      const account = { platform, space, userId };
      // Every click comes through here, and nearly all need no write.
      const known = await database.read(({ person }) => person.findFirst({ where: account }));
      if (known?.name === name) return known;
      const create = { ...account, id: newId, name, wantsDms: false, onLeaderboard: false };
      return database.write(({ person }) =>
        person.upsert({ where: { platform_userId_space: account }, create, update: { name } }),
      );
    },
    find: (platform, userId) => database.read(({ person }) => person.findMany({ where: { platform, userId } })),
    async get(ids) {
      const wanted = [...new Set(ids)];
      const found = await database.read(({ person }) => person.findMany({ where: { id: { in: wanted } } }));
      const byId = new Map(found.map((person) => [person.id, person]));
      return wanted.flatMap((id) => byId.get(id) ?? []);
    },
    onLeaderboard: (platform, space) =>
      database.read(({ person }) => person.findMany({ where: { platform, space, onLeaderboard: true } })),
    async update(id, { wantsDms, onLeaderboard }) {
      await database.write(({ person }) => person.updateMany({ where: { id }, data: { wantsDms, onLeaderboard } }));
    },
    async erase(...given) {
      // Every key holds the empty string.
      const ids = given.filter(Boolean);
      if (ids.length === 0) return;
      await database.purge(async (tables) => {
        await tables.person.deleteMany({ where: { id: { in: ids } } });
        await tables.note.deleteMany({ where: { personId: { in: ids } } });
        await deleteReceiptsNaming(tables, ids);
      });
    },
  };
}
