import { execFileSync } from 'node:child_process';

/** The tests run the build, so however Vitest was started, it must not be stale. */
export function setup() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', '--if-stale'], { stdio: 'inherit' });
}
