import { randomInt } from 'node:crypto';
import type { Database, Tables } from './database.js';
import { insertRows } from './insert-rows.js';
import type { Append, StreamFilter, StreamHead, Streams } from './store.js';
import { isTrouble } from './store-error.js';
import { headMatches, newestFirst, requireEvents } from './stream-heads.js';

/** The `dueAt` of a stream whose messages are behind its events. */
const AT_ONCE = 0;
const HEAD = { dueAt: true } as const;
/** A longer list of people may be split into several queries, which Prisma can do only for a table's own columns. */
const FEW_PEOPLE = 100;

/** Takes the stream's row first, so that rival appends queue there. False if it is not at the expected version. */
async function advance(tables: Tables, change: Append): Promise<boolean> {
  const { id, kind, platform, space, classId, expectedVersion, at, events, endedAt } = change;
  const data = { version: expectedVersion + events.length, dueAt: AT_ONCE, endedAt };
  if (expectedVersion !== 0)
    return (await tables.stream.updateMany({ where: { id, version: expectedVersion }, data })).count === 1;
  if ((await tables.stream.count({ where: { id } })) > 0) return false;
  await insertRows(tables, 'Stream', [
    { id, kind, platform, space, classId, shownVersion: 0, wakeAt: null, createdAt: at, ...data },
  ]);
  return true;
}

async function addMembers(tables: Tables, streamId: string, personIds: readonly string[]): Promise<void> {
  if (personIds.length === 0) return;
  const fresh = new Set(personIds);
  for (const { personId } of await tables.member.findMany({ where: { streamId } })) fresh.delete(personId);
  const rows = [...fresh].map((personId) => ({ streamId, personId }));
  await insertRows(tables, 'Member', rows);
}

async function append(database: Database, change: Append): Promise<'stored' | 'conflict'> {
  requireEvents(change);
  const { id: streamId, expectedVersion, at } = change;
  const appendId = randomInt(2 ** 31);
  const events = change.events.map((event, index) => ({
    streamId,
    version: expectedVersion + index + 1,
    type: event.type,
    at,
    body: JSON.stringify(event),
    appendId,
  }));
  try {
    const stored = await database.transact(async (tables) => {
      if (!(await advance(tables, change))) return false;
      await insertRows(tables, 'Event', events);
      await addMembers(tables, streamId, change.newMembers);
      return true;
    });
    if (stored) return 'stored';
  } catch (error) {
    if (!isTrouble(error, 'duplicate')) throw error;
  }
  // The rival may be this very append, repeated because the answer to its commit was lost.
  const ours = await database.read((tables) =>
    tables.event.count({ where: { streamId, version: expectedVersion + 1, appendId } }),
  );
  return ours > 0 ? 'stored' : 'conflict';
}

/** Ids of these people's streams that may match. A few people's are sifted in the database, as a regular has thousands. */
async function memberStreams(tables: Tables, people: string[], filter: StreamFilter): Promise<string[]> {
  const { kind, platform, space, classId, ended, limit } = filter;
  const personId = { in: people };
  const select = { streamId: true } as const;
  // Asking for a space or a class would draw SQLite to its index. Those are sifted afterwards, so the list must be whole.
  const mayCut = limit !== undefined && space === undefined && classId === undefined;
  const seats =
    people.length > FEW_PEOPLE
      ? await tables.member.findMany({ where: { personId }, select })
      : await tables.member.findMany({
          where: { personId, stream: { kind, platform, endedAt: ended ? { not: null } : undefined } },
          select,
          orderBy: [{ stream: { createdAt: 'desc' } }, { streamId: 'desc' }],
          // Each of them may sit in the same stream.
          take: mayCut ? limit * people.length : undefined,
        });
  return [...new Set(seats.map((seat) => seat.streamId))];
}

/**
 * Streams that may match. SQLite has no statistics to choose an index by, and would walk a whole server's games to find
 * one person's, so it is asked by the narrowest field alone.
 */
async function candidates(tables: Tables, filter: StreamFilter): Promise<StreamHead[]> {
  const { kind, platform, space, classId, ended, limit } = filter;
  const personId = filter.members && { in: [...new Set(filter.members)] };
  if (personId !== undefined && (ended !== false || personId.in.length > FEW_PEOPLE))
    return tables.stream.findMany({
      where: { id: { in: await memberStreams(tables, personId.in, filter) } },
      omit: HEAD,
    });
  const members = personId && { some: { personId } };
  if (typeof classId === 'string') return tables.stream.findMany({ where: { classId, members }, omit: HEAD });
  if (ended === false) return tables.stream.findMany({ where: { endedAt: null, members }, omit: HEAD });
  const where = { kind, platform, space, classId, endedAt: ended && { not: null } };
  return tables.stream.findMany({ where, orderBy: [{ createdAt: 'desc' }, { id: 'desc' }], take: limit, omit: HEAD });
}

export function storedStreams(database: Database): Streams {
  return {
    append: (change) => append(database, change),
    load: (id) =>
      database.read(async (tables) => {
        const head = await tables.stream.findFirst({ where: { id }, omit: HEAD });
        if (head === null) return null;
        // Events never change, so those up to the head's version match it, unless the stream was removed meanwhile.
        const where = { streamId: id, version: { lte: head.version } };
        const events = await tables.event.findMany({ where, orderBy: { version: 'asc' }, select: { body: true } });
        return events.length === 0 ? null : { head, events: events.map((event) => event.body) };
      }),
    async list(filter) {
      const heads = await database.read((tables) => candidates(tables, filter));
      return newestFirst(
        heads.filter((head) => headMatches(head, filter)),
        filter.limit,
      );
    },
    due(now, platforms) {
      const where = { dueAt: { lte: Math.min(now, Number.MAX_SAFE_INTEGER) }, platform: { in: [...platforms] } };
      return database.read((tables) => tables.stream.findMany({ where, omit: HEAD }));
    },
    settle: (id, shownVersion, wakeAt) =>
      // Either statement is right by itself, because a version never goes back.
      database.write(async ({ stream }) => {
        const caughtUp = await stream.updateMany({
          where: { id, version: { lte: shownVersion } },
          data: { shownVersion, wakeAt, dueAt: wakeAt },
        });
        if (caughtUp.count === 0)
          await stream.updateMany({ where: { id }, data: { shownVersion, wakeAt, dueAt: AT_ONCE } });
      }),
    async dropCasualMember(personId) {
      const stream = { kind: 'table', classId: null } as const;
      await database.write(({ member }) => member.deleteMany({ where: { personId, stream } }));
    },
    remove: (id) => database.purge((tables) => tables.stream.deleteMany({ where: { id } })),
  };
}
