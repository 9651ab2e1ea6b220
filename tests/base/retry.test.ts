import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { KeyedMutex } from '../../src/base/keyed-mutex.js';
import { retry, waitAfter } from '../../src/base/retry.js';

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  // Fake timers do not reach node:timers/promises.
  vi.spyOn(timers, 'setTimeout').mockImplementation((ms) => new Promise((resolve) => setTimeout(resolve, ms)));
  syncBuiltinESMExports();
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** The times of the tries of work that always fails, and how it ended. */
async function tries(options, error = new Error('Down.')) {
  const times = [];
  const fail = async () => {
    times.push(Date.now());
    throw error;
  };
  const outcome = retry(fail, options).catch((thrown) => thrown);
  await vi.runAllTimersAsync();
  expect(await outcome).toBe(error);
  return times;
}

describe('retry', () => {
  it('doubles its wait up to half a minute, exactly as the engine does on its own clock', async () => {
    const times = await tries({ retries: 7 });
    const waits = times.slice(1).map((time, index) => time - times[index]);
    expect(waits).toEqual([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
    expect(waits.map((_, index) => waitAfter(index))).toEqual(waits);
  });

  it('waits as long as the service asks, if that is longer', async () => {
    const busy = Object.assign(new Error('Busy.'), { retryAfterMs: 3000 });
    expect(await tries({ retries: 3 }, busy)).toEqual([0, 3000, 6000, 10_000]);
  });

  it('gives up at once on a failure that will not pass', async () => {
    expect(await tries({ when: () => false })).toEqual([0]);
  });

  it('gives up when its time has run out', async () => {
    expect(await tries({ forMs: 2500 })).toEqual([0, 1000, 3000]);
  });

  it('stops waiting when its signal fires', async () => {
    const stopping = new AbortController();
    setTimeout(() => stopping.abort(), 1500);
    expect(await tries({ signal: stopping.signal })).toEqual([0, 1000]);
  });

  it('keeps the result of a try that succeeds after its signal has fired', async () => {
    const stopping = new AbortController();
    const send = async () => {
      stopping.abort();
      return 'sent';
    };
    expect(await retry(send, { signal: stopping.signal })).toBe('sent');
  });
});

describe('a keyed mutex', () => {
  it('keeps one key’s work in order past a failure, and lets other keys go ahead', async () => {
    const mutex = new KeyedMutex();
    const done = [];
    const slow = () => new Promise((_, reject) => setTimeout(() => reject(new Error('Failed.')), 100));
    mutex.run('a', slow).catch(() => done.push('a failed'));
    mutex.run('a', async () => done.push('a again'));
    mutex.run('b', async () => done.push('b'));
    await vi.advanceTimersByTimeAsync(50);
    expect([done, mutex.waiting('a'), mutex.waiting('b')]).toEqual([['b'], 2, 0]);
    await vi.runAllTimersAsync();
    expect([done.toSorted(), mutex.waiting('a')]).toEqual([['a again', 'a failed', 'b'], 0]);
  });
});
