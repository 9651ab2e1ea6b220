import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { holdBotLock } from '../../src/store/bot-lock.js';
import { needs } from '../needs.js';
import { postgres, scratchFolder, sqlite } from './databases.js';
import { flakyLink } from './postgresql/flaky-link.js';
import { otherProcess } from './processes.js';
import { change } from './samples.js';

const called = (spy: () => void) => vi.waitFor(() => expect(spy).toHaveBeenCalled(), { timeout: 60_000 });

describe('on SQLite', () => {
  it('refuses a second bot, but not a store, until the first is killed', async () => {
    const url = await sqlite.freshUrl();
    const first = otherProcess('lock', url);
    await first.printed(1);
    await expect(holdBotLock(url)).rejects.toThrow('Another Chiptable bot is already using');
    expect(await (await sqlite.open(url)).streams.append(change('a'))).toBe('stored');
    await first.kill();
    await (await holdBotLock(url)).release();
  });

  it('knows the file by another name, and lets go on release', async () => {
    const url = await sqlite.freshUrl();
    const lock = await holdBotLock(url);
    const alias = join(scratchFolder(), 'alias.db');
    symlinkSync(url.slice('file:'.length), alias);
    await expect(holdBotLock(`file:${alias}`)).rejects.toMatchObject({ trouble: 'bot_running' });
    await lock.release();
    await (await holdBotLock(`file:${alias}`)).release();
  });
});

describe.runIf(needs('postgres', 'the standby bot'))('on PostgreSQL', () => {
  it('stands by, even through an outage, until the first bot is killed', async () => {
    const url = await postgres.freshUrl();
    const first = otherProcess('lock', url);
    await first.printed(1);
    const [link, onStandby, onLost, onActive] = [await flakyLink(url), vi.fn(), vi.fn(), vi.fn()];
    const second = holdBotLock(link.url, { onStandby, onLost }).finally(onActive);
    await called(onStandby);
    link.setDown(true);
    await new Promise((resolve) => setTimeout(resolve, 1200));
    link.setDown(false);
    expect(onActive).not.toHaveBeenCalled();
    await first.kill();
    await (await second).release();
    expect([onStandby.mock.calls.length, onLost.mock.calls.length]).toEqual([1, 0]);
  });

  it('tells the holder once when its connection drops, and frees the lock', async () => {
    const url = await postgres.freshUrl();
    const [link, onLost] = [await flakyLink(url), vi.fn()];
    const lock = await holdBotLock(link.url, { onLost });
    link.setDown(true);
    await called(onLost);
    await (await holdBotLock(url)).release();
    await lock.release();
    expect(onLost).toHaveBeenCalledOnce();
    await expect(holdBotLock(link.url)).rejects.toMatchObject({ trouble: 'unreachable' });
  });

  it('stops standing by when asked', async () => {
    const url = await postgres.freshUrl();
    const lock = await holdBotLock(url);
    const stop = new AbortController();
    await expect(
      holdBotLock(url, { signal: stop.signal, onStandby: () => stop.abort(new Error('Stopping.')) }),
    ).rejects.toThrow('Stopping.');
    await lock.release();
  });
});
