import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../store/databases.js';
import { freshClone, ROOT, run } from './checkout.js';

/** Such as "tests/store tests/cli". All of them by default. */
const TESTS = process.env.SOAK_TESTS?.split(/\s+/).filter(Boolean) ?? [];
const SHARED = resolve(ROOT, '../shared');

const hasMicromamba = spawnSync('micromamba', ['--version']).status === 0;
if (!hasMicromamba) process.stderr.write('Skipping other versions of Node: it needs micromamba on the PATH.\n');

describe.runIf(hasMicromamba)('what is committed', () => {
  it.each([20, 22, 24])('passes its tests and rehearses a class on Node %i', async (major) => {
    const prefix = join(scratchFolder(), 'node');
    const from = ['--override-channels', '--channel', 'conda-forge', `nodejs=${major}`];
    await run(ROOT, 'micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...from]);
    const path = [join(prefix, 'bin')];
    const clone = await freshClone(path);
    // The vendors' specs are looked for beside the checkout.
    if (existsSync(SHARED)) symlinkSync(SHARED, resolve(clone, '../shared'));
    const npm = (...args: string[]) => run(clone, 'npm', args, path);

    const version = (await npm('exec', '--call', 'node --version')).trim();
    expect(version).toMatch(new RegExp(`^v${major}\\.`));
    const report = await npm('run', 'test:all', '--', ...TESTS);
    const rehearsal = await npm(
      'run',
      '--silent',
      'chiptable',
      '--',
      'rehearse',
      '--players',
      '6',
      '--out',
      'data/class',
    );
    expect(rehearsal).toContain('Wrote 6 simulated games');
    process.stderr.write(`Node ${version}: ${/^.*Tests .*$/m.exec(report)?.[0].trim()}\n`);
  });
});
