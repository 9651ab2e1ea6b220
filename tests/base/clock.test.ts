import { expect, it } from 'vitest';
import { FastClock, SteadyClock } from '../../src/base/clock.js';
import { MINUTE, SECOND } from '../../src/base/time.js';

function system() {
  const elapsed = new FastClock(0);
  const wall = { offset: 1e12 };
  const pass = (ms) => {
    const limit = elapsed.now() + ms;
    while (elapsed.step(limit));
  };
  return { wall, pass, clock: new SteadyClock(() => elapsed.now() + wall.offset, elapsed) };
}

it('follows the system’s clock, also when that jumps forward', () => {
  const { clock, wall, pass } = system();
  pass(SECOND);
  wall.offset += MINUTE;
  expect([clock.now(), clock.ahead()]).toEqual([1e12 + MINUTE + SECOND, 0]);
});

it('goes on when the system’s clock is set back, rings no alarm early, and falls in with it again', () => {
  const { clock, wall, pass } = system();
  const [due, rang] = [clock.now() + 10 * SECOND, []];
  clock.at(due, () => rang.push(clock.now()));
  wall.offset -= MINUTE;
  pass(11 * SECOND);
  expect(rang.map((at) => at >= due)).toEqual([true]);
  expect(clock.ahead()).toBeGreaterThan(59 * SECOND);
  pass(20 * MINUTE);
  expect(clock.ahead()).toBe(0);
});
