import { describe, expect, it } from 'vitest';
import { memoryStore } from '../../src/store/memory-store.js';
import { StoreError } from '../../src/store/store-error.js';
import { MINUTE, SECOND } from '../../src/table/options.js';
import { Rig } from '../runtime/rig.js';

describe.each(['locked', 'full'] as const)('while the database is %s', (trouble) => {
  it('confirms no move, times nobody out, repeats no message, and plays on afterwards', async () => {
    const real = memoryStore();
    let failing = false;
    const unless =
      <A extends unknown[], R>(write: (...args: A) => Promise<R>) =>
      (...args: A) =>
        failing ? Promise.reject(new StoreError(trouble, `The database is ${trouble}.`)) : write(...args);
    const streams = { ...real.streams, append: unless(real.streams.append), settle: unless(real.streams.settle) };
    const rig = await Rig.start({
      store: { ...real, streams, receipts: { ...real.receipts, save: unless(real.receipts.save) } },
    });
    const users = await rig.trio();
    const [a] = users;
    await rig.pass(80 * SECOND);
    failing = true;
    expect(await a.press('Pass')).toContain('I could not finish that');
    const sent = rig.stage.messages.size;
    await rig.pass(10 * MINUTE);
    expect(rig.stage.messages.size).toBe(sent);
    failing = false;
    await rig.pass(40 * SECOND);
    expect(await a.pending()).not.toBeNull();
    await rig.playOut(users);
    expect((await rig.table()).game.decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
    expect(rig.errors.splice(0).join()).toContain(`The database is ${trouble}`);
  });
});

describe('an unreadable event', () => {
  it('stops that game alone, with notice, and locks nobody out', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio();
    const { id, venue } = await rig.table();
    await rig.pass(SECOND);
    const others = await rig.trio('', ['One', 'Two', 'Three']);
    const head = {
      id,
      kind: 'table',
      ...venue,
      classId: null,
      at: rig.clock.now(),
      newMembers: [],
      endedAt: null,
    } as const;
    await rig.world.store.streams.append({
      ...head,
      expectedVersion: (await rig.events(id)).length,
      events: [{ type: 'nonsense' }],
    });
    await rig.restart();
    expect(a.last).toContain('record is damaged');
    expect(await a.press('Pass')).toContain('record is damaged');
    await rig.playOut(others);
    expect(await a.type('/chips play bots=2')).toContain('The game is on');
    expect(rig.errors.splice(0)).toContainEqual(expect.stringContaining('unreadable event'));
  });
});
