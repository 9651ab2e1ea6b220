import type { Append, LoggedModelCall, Store } from '../../src/store/store.js';

export function change(id: string, expectedVersion = 0, rest: Partial<Append> = {}): Append {
  const identity = { id, kind: 'table', platform: 'slack', space: 'T1', classId: null } as const;
  return {
    ...identity,
    expectedVersion,
    at: 1_800_000_000_000,
    events: [{ type: 'moved' }],
    newMembers: [],
    endedAt: null,
    ...rest,
  };
}

export function modelCall(streamId: string, rest: Partial<LoggedModelCall> = {}): LoggedModelCall {
  const call = { purpose: 'move', model: 'fake', prompt: 'Your turn.', reply: 'Pass.', outcome: 'ok' } as const;
  return {
    ...call,
    streamId,
    turn: 0,
    seat: 1,
    at: 1_800_000_000_000,
    latencyMs: 12.5,
    inputTokens: 40,
    outputTokens: null,
    ...rest,
  };
}

export function account(userId: string, space = 'T1') {
  return { platform: 'slack', space, userId };
}

/** Games with a row in every table, and text that a careless copy would spoil. */
export async function fill(store: Store, games: number) {
  await Promise.all(
    Array.from({ length: games }, async (_, game) => {
      const [id, personId] = [`game-${game}`, `person-${game}`];
      await store.people.meet(account(`U${game}`), `Player \u0000\ud83d ${game} 🎲`, personId);
      await store.streams.append(
        change(id, 0, { at: game, events: [{ type: 'opened' }, { type: 'moved' }], newMembers: [personId] }),
      );
      await Promise.all([
        store.streams.settle(id, game % 3, game % 2 ? 50 : null),
        store.receipts.save({ streamId: id, key: 'board', body: '{"id":"1.2"}' }),
        store.notes.save({ streamId: id, key: 'survey', personId, body: 'It’s "fine";\n\u001a0041' }),
        store.modelCalls.log(modelCall(id)),
        store.passes.save({ id: `code-${id}`, kind: 'code', personId: null, streamId: id, expiresAt: 9 }),
        store.practice.save({ id: `try-${id}`, topic: personId, personId, streamId: id, at: game, body: '{}' }),
      ]);
    }),
  );
}

/** All that `fill` wrote, as the store's users see it. */
export async function contents(store: Store) {
  const heads = await store.streams.list({});
  const games = heads.map(async ({ id }) => {
    const personId = id.replace('game', 'person');
    const { streams, receipts, notes, modelCalls, people } = store;
    return Promise.all([
      streams.load(id),
      receipts.list(id),
      notes.list(id),
      modelCalls.list(id),
      store.passes.list({ streamId: id }),
      store.practice.list(personId),
      people.get([personId]),
      streams.list({ members: [personId] }),
    ]);
  });
  const due = await store.streams.due(10, ['slack']);
  return { games: await Promise.all(games), due: due.map((head) => head.id).sort() };
}
