import { randomBytes } from 'node:crypto';
import type { Database, Work } from './database.js';
import type { LoggedModelCall, ModelCalls, Notes, ReceiptStore } from './store.js';
import { isTrouble } from './store-error.js';

export async function writeUnlessGone(database: Database, work: Work<unknown>): Promise<void> {
  try {
    await database.write(work);
  } catch (error) {
    if (!isTrouble(error, 'orphan')) throw error;
  }
}

export function storedReceipts(database: Database): ReceiptStore {
  return {
    list: (streamId) => database.read((tables) => tables.receipt.findMany({ where: { streamId } })),
    save: ({ streamId, key, body }) =>
      writeUnlessGone(database, ({ receipt }) =>
        receipt.upsert({
          where: { streamId_key: { streamId, key } },
          create: { streamId, key, body },
          update: { body },
          select: { key: true },
        }),
      ),
  };
}

export function storedNotes(database: Database): Notes {
  return {
    save: ({ streamId, key, personId, body }) =>
      writeUnlessGone(database, ({ note }) =>
        note.upsert({
          where: { streamId_key: { streamId, key } },
          create: { streamId, key, personId, body },
          update: { personId, body },
          select: { key: true },
        }),
      ),
    get: (streamId, key) => database.read((tables) => tables.note.findFirst({ where: { streamId, key } })),
    list: (streamId) => database.read((tables) => tables.note.findMany({ where: { streamId } })),
    remove: (streamId, key) => database.purge((tables) => tables.note.deleteMany({ where: { streamId, key } })),
  };
}

export function storedModelCalls(database: Database): ModelCalls {
  const writer = randomBytes(6).toString('hex');
  let logged = 0;
  return {
    log({ streamId, at, turn, seat, purpose, model, outcome, latencyMs, inputTokens, outputTokens, prompt, reply }) {
      const id = `${writer}${(logged++).toString(16).padStart(8, '0')}`;
      const create = {
        streamId,
        id,
        at,
        turn,
        seat,
        purpose,
        model,
        outcome,
        latencyMs,
        inputTokens,
        outputTokens,
        prompt,
        reply,
      };
      return writeUnlessGone(database, ({ modelCall }) =>
        modelCall.upsert({ where: { streamId_id: { streamId, id } }, create, update: { at }, select: { id: true } }),
      );
    },
    async list(streamId) {
      const calls = await database.read(({ modelCall }) =>
        modelCall.findMany({ where: { streamId }, orderBy: [{ at: 'asc' }, { id: 'asc' }], omit: { id: true } }),
      );
      // Purposes and outcomes are plain text in the schema, so that a new one needs no migration.
      return calls as LoggedModelCall[];
    },
    countSince: (time) =>
      database.read(({ modelCall }) =>
        modelCall.count({ where: { at: { gte: time }, outcome: { notIn: ['capped', 'throttled'] } } }),
      ),
  };
}
