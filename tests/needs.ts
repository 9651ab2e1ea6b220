import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';

export const SPECS = resolve(import.meta.dirname, '../../shared/specs');
/** A server where the tests may create and drop databases. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

export function chromiumPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM_PATH ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
}

const NEEDS = {
  specs: () => existsSync(SPECS) || 'the vendors’ specs in ../shared/specs',
  postgres: () => POSTGRES_URL !== undefined || 'a PostgreSQL server named by TEST_POSTGRES_URL',
  chromium: () => chromiumPath() !== undefined || 'Chromium, on the PATH or named by CHROMIUM_PATH',
  r: () =>
    spawnSync('Rscript', ['-e', 'find.package(c("lme4", "sandwich"))']).status === 0 || 'R with lme4 and sandwich',
};

/** For `describe.runIf(needs('r', 'the estimators'))`. Says what is skipped and why. */
export function needs(need: keyof typeof NEEDS, what: string) {
  const found = NEEDS[need]();
  if (found === true) return true;
  // CI allows no skip, except in a plain clone, which cannot have the specs.
  const excused = need === 'specs' && !existsSync(dirname(SPECS));
  if (process.env.CHIPTABLE_NO_SKIP === '1' && !excused) throw new Error(`Cannot test ${what} without ${found}.`);
  process.stderr.write(`Skipping ${what}: it needs ${found}.\n`);
  return false;
}
