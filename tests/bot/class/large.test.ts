import { expect, it, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { Lesson } from './class-rig.js';

it('does not replay a large class for each click while people join, and still lets it sleep', async () => {
  const lesson = await Lesson.open(0);
  const { rig } = lesson;
  for (let index = 0; index < 100; index += 1) await lesson.arrive();
  const load = vi.spyOn(rig.world.store.streams, 'load');
  for (let index = 0; index < 3; index += 1) {
    await rig.pass(10 * SECOND);
    await lesson.arrive();
  }
  expect(load).not.toHaveBeenCalled();
  await rig.pass(2 * MINUTE);
  expect(rig.services.sweep.size).toBe(0);
  expect(await rig.world.store.streams.due(rig.clock.now(), ['discord'])).toEqual([]);
});
