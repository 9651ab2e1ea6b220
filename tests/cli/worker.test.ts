import { describe, expect, it } from 'vitest';
import { needs } from '../needs.js';
import { launch, until } from '../ops/service.js';
import { postgres } from '../store/databases.js';

describe('chiptable worker', () => {
  it('says that it needs PostgreSQL', async () => {
    const worker = launch(['worker'], {});
    expect([await worker.ended, worker.stderr[0]]).toEqual([1, expect.stringContaining('postgresql://')]);
  });

  describe.runIf(needs('postgres', 'a worker'))('on PostgreSQL', () => {
    it('names a refused password without repeating it', async () => {
      const url = new URL(await postgres.freshUrl());
      [url.username, url.password] = ['nobody_at_all', 'made-up-word'];
      const worker = launch(['worker'], { DATABASE_URL: url.href });
      expect([await worker.ended, worker.stderr]).toEqual([1, [expect.stringContaining('user name or password')]]);
      expect(worker.stderr[0]).not.toContain('made-up-word');
    });

    it('is ready with no bot, is seen by the doctor, and stops cleanly', async () => {
      const DATABASE_URL = await postgres.freshUrl();
      const worker = launch(['worker', '--threads', '2'], { DATABASE_URL, HEALTH_PORT: 0 });
      await worker.logged('The worker is ready');
      expect((await worker.get('/readyz')).code).toBe(200);
      // On a busy machine the doctor may stop listening before it hears anything.
      await until(async () => {
        const doctor = launch(['doctor'], { DATABASE_URL });
        expect(await doctor.ended).toBe(0);
        return doctor.stdout.includes('ok    Workers: At work: 1. Threads: 2.');
      });
      expect([await worker.stop('SIGTERM'), worker.problems()]).toEqual([0, []]);
    });
  });
});
