import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { memoryStore } from '../../src/store/memory-store.js';
import { StoreError } from '../../src/store/store-error.js';
import { Lesson } from '../bot/class/class-rig.js';
import { Rig } from '../bot/rig.js';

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
    const sent = rig.chat.messages.size;
    await rig.pass(10 * MINUTE);
    expect(rig.chat.messages.size).toBe(sent);
    failing = false;
    await rig.pass(40 * SECOND);
    expect(await a.pending()).not.toBeNull();
    await rig.playOut(users);
    expect((await rig.table()).game.decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
    expect(rig.errors.splice(0).join()).toContain(`The database is ${trouble}`);
  });
});

it('does not time out a player whose move was waiting on a lock as their clock ran out', async () => {
  const real = memoryStore();
  let lock: PromiseLike<never> | null = null;
  const append: typeof real.streams.append = async (change) => (lock === null ? real.streams.append(change) : lock);
  const rig = await Rig.start({ store: { ...real, streams: { ...real.streams, append } } });
  const [a] = await rig.trio();
  await rig.pass(89 * SECOND);
  let giveUp = () => {};
  lock = new Promise((_, reject) => {
    giveUp = () => reject(new StoreError('locked', 'The database is locked.'));
  });
  const pressed = a.press('Pass');
  for (let seconds = 0; seconds < 5; seconds += 1) {
    await sleep(20);
    for (const until = rig.clock.now() + SECOND; rig.clock.step(until); );
  }
  await sleep(20);
  lock = null;
  giveUp();
  expect(await pressed).toContain('I could not finish that');
  await rig.pass(SECOND);
  expect((await a.pending())?.turn).toBe(0);
  expect(rig.errors.splice(0).join()).toContain('locked');
});

describe('an unreadable event', () => {
  it('in a paused class is announced, and its games play to their end', async () => {
    const lesson = await Lesson.started(3);
    const { rig, host, students } = lesson;
    await host.type('/chips class pause');
    const { head } = await rig.world.store.streams.load((await lesson.classroom()).id);
    const damage = {
      expectedVersion: head.version,
      at: rig.clock.now(),
      events: [{ type: 'nonsense' }],
      newMembers: [],
    };
    await rig.world.store.streams.append({ ...head, ...damage });
    await rig.restart();
    for (const seen of [rig.publicText, host.text, students[0].text])
      expect(seen).toContain('class’s record is damaged');
    await rig.playOut(students);
    expect(await host.type('/chips class open')).toContain('The class is open');
    expect(rig.errors.splice(0)).toContainEqual(expect.stringContaining('unreadable event'));
  });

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
