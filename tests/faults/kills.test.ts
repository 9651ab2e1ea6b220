/** @module-tag slow */
import { describe, expect, it } from 'vitest';
import { launch, startBot, startFake } from '../ops/service.js';
import { sized } from '../size.js';
import { sqlite } from '../store/databases.js';
import { survivesKills } from './kills.js';

describe('chiptable start on SQLite', () => {
  it('finishes a class through kills, with no confirmed move lost or doubled', async () => {
    const kills = sized(2, 3);
    const result = await survivesKills({ platform: 'discord', kills, size: 3, preset: 'workshop' });
    expect(result.killed).toBe(kills);
  });

  it('refuses to be the second bot on a file, and touches no platform, until the first is dead', async () => {
    const [first, second] = [await startFake('slack'), await startFake('slack')];
    const DATABASE_URL = await sqlite.freshUrl();
    const active = await startBot({ ...first.settings(), DATABASE_URL });

    const refused = launch(['start'], { ...second.settings(), DATABASE_URL });
    expect(await refused.ended).toBe(1);
    expect(refused.stderr).toEqual([
      expect.stringMatching(/^Another Chiptable bot is already using .*chiptable\.db\./),
    ]);
    expect([second.calls.size, first.isConnected()]).toEqual([0, true]);

    await active.stop('SIGKILL');
    await startBot({ ...second.settings(), DATABASE_URL });
    expect(second.isConnected()).toBe(true);
  });
});
