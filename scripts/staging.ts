import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const STAGES = '.build';

/** Lends a folder of its own to one build step, so that builds which run at once never write to the same file. */
export function withStage(work: (stage: string) => void): void {
  mkdirSync(STAGES, { recursive: true });
  const stage = resolve(mkdtempSync(join(STAGES, 'stage-')));
  try {
    work(stage);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** Moves each changed file into place by renaming it, so a reader never meets half a file or a missing one. */
export function publish(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) publish(source, target);
    else if (!existsSync(target) || !readFileSync(target).equals(readFileSync(source))) renameSync(source, target);
  }
}

export function hasStamp(file: string, stamp: string): boolean {
  return existsSync(file) && readFileSync(file, 'utf8') === stamp;
}
