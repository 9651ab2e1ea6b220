import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

/** Like `mkdir -p`. Node's own recursive form loops for ever where a parent exists but takes no folders, as /proc does. */
export function makeFolder(folder: string): void {
  const parent = dirname(folder);
  if (parent !== folder && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(folder, { recursive: existsSync(folder) });
  } catch (error) {
    // Another process may have just made it. The recursive form accepts a folder there, and refuses a file.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    mkdirSync(folder, { recursive: true });
  }
}
