import fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import type { Store, StreamFilter } from '../../src/store/store.js';
import { account, change, modelCall } from '../store/samples.js';

/** What every store must do. */
export function storeContract(open: () => Promise<Store>) {
  let store: Store;
  const ids = (found: readonly { id: string }[]) => found.map(({ id }) => id);
  const listed = async (filter: StreamFilter) => ids(await store.streams.list(filter));
  const due = async (now: number, platforms = ['slack']) => ids(await store.streams.due(now, platforms)).sort();

  beforeAll(async () => {
    store = await open();
  });

  beforeEach(async () => {
    for (const { id } of await store.streams.list({})) await store.streams.remove(id);
    for (const id of ['p1', 'p2', 'p3']) await store.people.erase(id);
  });

  describe('practice records', () => {
    const record = (id: string, at: number, owner: object) => ({
      id,
      at,
      topic: 'tries',
      personId: null,
      streamId: null,
      body: '{}',
      ...owner,
    });

    beforeEach(async () => {
      await store.streams.append(change('a', 0));
      await store.people.meet({ platform: 'slack', space: 'T', userId: 'u' }, 'Player', 'p1');
      await store.practice.save(record('own', 1, { personId: 'p1' }), record('game', 2, { streamId: 'a' }));
    });

    it('lists one topic, newest first, and replaces a record with the same id', async () => {
      expect(ids(await store.practice.list('tries'))).toEqual(['game', 'own']);
      await store.practice.save(record('own', 3, { personId: 'p1', body: '1' }));
      expect(await store.practice.list('tries', 1)).toEqual([record('own', 3, { personId: 'p1', body: '1' })]);
      expect(await store.practice.list('other')).toEqual([]);
    });

    it('removes one person’s records and their places at casual tables, and nothing else', async () => {
      await store.streams.append(change('casual', 0, { kind: 'table', classId: null, newMembers: ['p1', 'p2'] }));
      await store.streams.append(change('class', 0, { kind: 'class', classId: null, newMembers: ['p1'] }));
      await store.streams.append(change('taught', 0, { kind: 'table', classId: 'class', newMembers: ['p1'] }));
      await store.practice.removeOf('p1');
      await store.streams.dropCasualMember('p1');
      expect(ids(await store.practice.list('tries'))).toEqual(['game']);
      expect((await listed({ members: ['p1'] })).sort()).toEqual(['class', 'taught']);
      expect(await listed({ members: ['p2'] })).toEqual(['casual']);
    });

    it('deletes a record with its person or its stream, and saves none of several if one’s owner is gone', async () => {
      await store.people.erase('p1');
      await store.practice.save(record('fine', 4, { streamId: 'a' }), record('late', 4, { personId: 'p1' }));
      expect(ids(await store.practice.list('tries'))).toEqual(['game']);
      await store.streams.remove('a');
      expect(await store.practice.get('game')).toBeNull();
    });
  });

  describe('passes', () => {
    const pass = (id: string, owner: object, expiresAt = 100) => ({
      id,
      kind: 'seat',
      personId: null,
      streamId: null,
      expiresAt,
      ...owner,
    });

    beforeEach(async () => {
      await store.streams.append(change('a', 0));
      await store.people.meet({ platform: 'web', space: 'web', userId: 'u' }, 'Guest', 'p1');
      await store.passes.save(pass('token', { personId: 'p1' }));
      await store.passes.save(pass('code', { streamId: 'a' }, 200));
    });

    it('finds a pass by its id or its owner, until it is removed or has expired', async () => {
      expect(await store.passes.get('token')).toEqual(pass('token', { personId: 'p1' }));
      expect(ids(await store.passes.list({ personId: 'p1' }))).toEqual(['token']);
      await store.passes.removeExpired(100);
      expect(await store.passes.get('token')).toBeNull();
      expect(ids(await store.passes.list({ streamId: 'a' }))).toEqual(['code']);
      await store.passes.remove('code');
      expect(await store.passes.get('code')).toBeNull();
    });

    it('deletes a pass with its person or its stream, and takes none for an owner that is gone', async () => {
      await store.people.erase('p1');
      await store.streams.remove('a');
      await store.passes.save(pass('late', { personId: 'p1' }));
      expect(await Promise.all(['token', 'code', 'late'].map((id) => store.passes.get(id)))).toEqual([
        null,
        null,
        null,
      ]);
    });
  });

  describe('streams', () => {
    it('gives back the events in order, under a head that counts them', async () => {
      const events = Array.from({ length: 1200 }, (_, turn) => ({ type: 'moved', turn }));
      expect(await store.streams.append(change('a', 0, { classId: 'c', at: 1.5, events: events.slice(0, 2) }))).toBe(
        'stored',
      );
      expect(await store.streams.append(change('a', 2, { events: events.slice(2), endedAt: 1_800_000_000_123 }))).toBe(
        'stored',
      );
      const identity = { id: 'a', kind: 'table', platform: 'slack', space: 'T1', classId: 'c' };
      expect(await store.streams.load('a')).toEqual({
        head: { ...identity, version: 1200, shownVersion: 0, wakeAt: null, createdAt: 1.5, endedAt: 1_800_000_000_123 },
        events: events.map((event) => JSON.stringify(event)),
      });
    });

    it('changes nothing on a conflict', async () => {
      await store.streams.append(change('a', 0, { events: [{ type: 'opened' }, { type: 'moved' }] }));
      const before = await store.streams.load('a');
      for (const version of [0, 1, 3]) {
        expect(await store.streams.append(change('a', version, { newMembers: ['p1'], endedAt: 5 }))).toBe('conflict');
      }
      expect(await store.streams.append(change('missing', 1))).toBe('conflict');
      expect(await store.streams.load('a')).toEqual(before);
      expect(await store.streams.load('missing')).toBeNull();
      expect(await listed({ members: ['p1'] })).toEqual([]);
    });

    it('lets one of several identical rival appends win', async () => {
      for (const version of [0, 1]) {
        const results = await Promise.all(Array.from({ length: 6 }, () => store.streams.append(change('a', version))));
        expect(results.filter((result) => result === 'stored')).toHaveLength(1);
      }
      expect((await store.streams.load('a'))?.events).toHaveLength(2);
    });

    it('refuses an append with no events', async () => {
      await expect(store.streams.append(change('a', 0, { events: [] }))).rejects.toThrow('at least one event');
    });

    it('lists by every combination of fields, newest first', async () => {
      const streams = [
        change('a', 0, { at: 1, newMembers: ['p1', 'p2', 'p1'], endedAt: 9 }),
        change('b', 0, { at: 2, newMembers: ['p1'], classId: 'c' }),
        change('c', 0, { at: 3, newMembers: ['p1', 'p3'], kind: 'class' }),
        change('d', 0, { at: 4, newMembers: ['p2'], classId: 'c', endedAt: 9 }),
        change('e', 0, { at: 5, newMembers: ['p3'], platform: 'discord' }),
        change('f', 0, { at: 6, space: 'T2' }),
      ];
      for (const stream of streams) await store.streams.append(stream);
      // A limit counts the streams that match, however many of the people sit in each.
      expect(await listed({ members: ['p1', 'p3'], limit: 3 })).toEqual(['e', 'c', 'b']);
      expect(await listed({ members: ['p2'], classId: null, limit: 1 })).toEqual(['a']);
      const filters = fc.record(
        {
          kind: fc.constantFrom('table', 'class'),
          platform: fc.constantFrom('slack', 'discord'),
          space: fc.constantFrom('T1', 'T2'),
          classId: fc.constantFrom('c', null),
          members: fc.subarray(['p1', 'p2', 'p3']),
          ended: fc.boolean(),
          limit: fc.nat(3),
        },
        { requiredKeys: [] },
      );
      const every = fc.subarray(['kind', 'platform', 'space', 'classId', 'members', 'ended', 'limit']);
      for (const [full, keys] of fc.sample(fc.tuple(filters, every), { seed: 1, numRuns: 200 })) {
        const filter: StreamFilter = Object.fromEntries(Object.entries(full).filter(([key]) => keys.includes(key)));
        const { members, ended, limit, ...fields } = filter;
        const expected = streams
          .filter((stream) =>
            Object.entries(fields).every(([key, value]) => stream[key as keyof typeof fields] === value),
          )
          .filter((stream) => members === undefined || stream.newMembers.some((id) => members.includes(id)))
          .filter((stream) => ended === undefined || ended === (stream.endedAt !== null));
        expect(await listed(filter), JSON.stringify(filter)).toEqual(ids(expected).reverse().slice(0, limit));
      }
    });

    it('takes thousands of members, some of them twice', async () => {
      const crowd = Array.from({ length: 2500 }, (_, index) => `m${index}`);
      await store.streams.append(change('a', 0, { newMembers: crowd.slice(0, 10) }));
      await store.streams.append(change('a', 1, { newMembers: crowd }));
      expect(await listed({ members: ['m2499'] })).toEqual(['a']);
      expect(await listed({ members: crowd, ended: false })).toEqual(['a']);
      expect(await store.people.get(crowd)).toEqual([]);
    });

    it('is due while behind, and again when its time comes', async () => {
      await store.streams.append(change('a'));
      await store.streams.append(change('b', 0, { platform: 'discord', endedAt: 1 }));
      expect([await due(0), await due(0, ['slack', 'discord']), await due(0, [])]).toEqual([['a'], ['a', 'b'], []]);
      await store.streams.settle('a', 1, 100);
      expect([await due(99), await due(100)]).toEqual([[], ['a']]);
      await store.streams.settle('a', 1, null);
      expect(await due(Number.POSITIVE_INFINITY)).toEqual([]);
      await store.streams.append(change('a', 1));
      expect(await due(0)).toEqual(['a']);
    });

    it('stays due if it moved on during the sweep', async () => {
      await store.streams.append(change('a'));
      await Promise.all([store.streams.append(change('a', 1)), store.streams.settle('a', 1, 500)]);
      await store.streams.settle('missing', 1, 0);
      expect(await store.streams.due(0, ['slack'])).toMatchObject([
        { id: 'a', version: 2, shownVersion: 1, wakeAt: 500 },
      ]);
    });

    it('removes all of one stream, ignores its late records, and keeps their neighbours', async () => {
      const record = (streamId: string) =>
        Promise.all([
          store.receipts.save({ streamId, key: 'k', body: '1' }),
          store.notes.save({ streamId, key: 'k', personId: null, body: '1' }),
          store.modelCalls.log(modelCall(streamId)),
        ]);
      const counts = async (id: string) =>
        (await Promise.all([store.receipts.list(id), store.notes.list(id), store.modelCalls.list(id)])).map(
          (rows) => rows.length,
        );
      for (const id of ['a', 'b']) await store.streams.append(change(id, 0, { newMembers: ['p1'] }));
      await record('a');
      await store.streams.remove('a');
      await Promise.all([record('a'), record('b')]);
      expect(await store.streams.load('a')).toBeNull();
      expect(await store.streams.append(change('a'))).toBe('stored');
      expect([await counts('a'), await counts('b')]).toEqual([
        [0, 0, 0],
        [1, 1, 1],
      ]);
      expect(await listed({ members: ['p1'] })).toEqual(['b']);
    });
  });

  describe('receipts and notes', () => {
    it('replaces one with the same key', async () => {
      await store.streams.append(change('a'));
      for (const body of ['old', 'new']) {
        await store.receipts.save({ streamId: 'a', key: 'k', body });
        await store.notes.save({ streamId: 'a', key: 'k', personId: body, body });
      }
      expect(await store.receipts.list('a')).toEqual([{ streamId: 'a', key: 'k', body: 'new' }]);
      expect(await store.notes.list('a')).toEqual([{ streamId: 'a', key: 'k', personId: 'new', body: 'new' }]);
    });

    it('removes only the note that is named', async () => {
      await store.streams.append(change('a'));
      for (const key of ['k', 'K']) await store.notes.save({ streamId: 'a', key, personId: null, body: key });
      await store.notes.remove('a', 'k');
      await store.notes.remove('a', 'missing');
      expect([await store.notes.get('a', 'k'), (await store.notes.get('a', 'K'))?.body]).toEqual([null, 'K']);
    });

    it('keeps any text exactly, even NUL and half a surrogate pair', async () => {
      await store.streams.append(change('a'));
      const unit = fc.constantFrom(
        '\u0000',
        '\u001a',
        '0041',
        '\ud83d',
        '\ude00',
        '\ufeff',
        '\uffff',
        "'",
        '\\',
        '%',
        '\r\n',
        'é',
        ' ',
      );
      const texts = [
        '',
        '007',
        '1e3',
        'null',
        '2026-01-01T00:00:00.000Z',
        '{"$type":"Param"}',
        ...fc.sample(fc.string({ unit }), { seed: 1, numRuns: 25 }),
      ];
      for (const [index, text] of texts.entries()) {
        const note = { streamId: 'a', key: text, personId: null, body: text };
        const event = { type: 'said', text };
        await Promise.all([
          store.notes.save(note),
          store.people.meet(account('U1'), text, 'p1'),
          store.streams.append(change('a', index + 1, { events: [event] })),
        ]);
        expect(await store.notes.get('a', text)).toEqual(note);
        expect((await store.people.get(['p1']))[0]?.name).toBe(text);
        expect((await store.streams.load('a'))?.events.at(-1)).toBe(JSON.stringify(event));
        expect(await store.streams.load(text)).toBeNull();
      }
    });
  });

  describe('people', () => {
    it('keeps one id for an account, and its latest name', async () => {
      const met = await Promise.all(['p1', 'p2'].map((id) => store.people.meet(account('U1'), 'Player A', id)));
      expect(met[0]).toEqual({
        ...account('U1'),
        id: met[1]?.id,
        name: 'Player A',
        wantsDms: false,
        onLeaderboard: false,
      });
      expect(await store.people.meet(account('U1'), 'Player B', 'p3')).toEqual({ ...met[0], name: 'Player B' });
    });

    it('finds a user in every space, and people by id in the order asked', async () => {
      await store.people.meet(account('U1'), 'Player A', 'p1');
      await store.people.meet(account('U1', 'T2'), 'Player A', 'p2');
      await store.people.meet({ ...account('U1'), platform: 'discord' }, 'Player B', 'p3');
      expect(ids(await store.people.find('slack', 'U1')).sort()).toEqual(['p1', 'p2']);
      expect(ids(await store.people.get(['p3', 'missing', 'p1', 'p3']))).toEqual(['p3', 'p1']);
    });

    it('changes only the flag that is given', async () => {
      await store.people.meet(account('U1'), 'Player A', 'p1');
      await store.people.meet(account('U2'), 'Player B', 'p2');
      await store.people.meet(account('U3', 'T2'), 'Player C', 'p3');
      for (const id of ['p1', 'p3', 'missing']) await store.people.update(id, { onLeaderboard: true });
      await store.people.update('p1', { wantsDms: true });
      await store.people.update('p1', {});
      expect(await store.people.onLeaderboard('slack', 'T1')).toMatchObject([
        { id: 'p1', wantsDms: true, onLeaderboard: true },
      ]);
    });

    it.each(['singly', 'together'])(
      'erases people %s, with their notes and receipts, and nobody else’s',
      async (how) => {
        await store.people.meet(account('U1'), 'Player A', 'p1');
        await store.streams.append(change('a', 0, { newMembers: ['p1'] }));
        for (const id of ['p1', 'P1', 'p2']) {
          await store.receipts.save({ streamId: 'a', key: `card:${id}:3`, body: '{}' });
          await store.notes.save({ streamId: 'a', key: id, personId: id, body: 'Words.' });
        }
        if (how === 'together') await store.people.erase('p1', 'p_', '');
        else for (const id of ['p1', 'p_', '']) await store.people.erase(id);
        expect(await store.people.get(['p1'])).toEqual([]);
        expect((await store.receipts.list('a')).map(({ key }) => key).sort()).toEqual(['card:P1:3', 'card:p2:3']);
        expect((await store.notes.list('a')).map(({ key }) => key).sort()).toEqual(['P1', 'p2']);
        expect((await store.streams.load('a'))?.events).toHaveLength(1);
        expect((await store.people.meet(account('U1'), 'Player A', 'p3')).id).toBe('p3');
      },
    );
  });

  describe('model calls', () => {
    it('lists them oldest first, in the order logged within one moment', async () => {
      await store.streams.append(change('a'));
      const late = modelCall('a', { at: 2, reply: null });
      const early = Array.from({ length: 20 }, (_, turn) => modelCall('a', { at: 1, turn }));
      await Promise.all([late, ...early].map((call) => store.modelCalls.log(call)));
      expect(await store.modelCalls.list('a')).toEqual([...early, late]);
    });

    it('counts those that reached a model from a given moment on', async () => {
      await store.streams.append(change('a'));
      for (const call of [
        { at: 9 },
        { at: 10 },
        { at: 11, outcome: 'late' },
        { at: 12, outcome: 'capped' },
        { at: 13, outcome: 'throttled' },
      ] as const) {
        await store.modelCalls.log(modelCall('a', call));
      }
      expect([await store.modelCalls.countSince(10), await store.modelCalls.countSince(12)]).toEqual([2, 0]);
    });
  });
}
