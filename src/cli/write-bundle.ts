import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleFiles } from '../runtime/bundle.js';
import { type Gathering, gather } from '../runtime/dataset.js';
import type { Store } from '../store/store.js';

/** Returns how many games the bundle holds. */
export async function writeBundle(
  store: Store,
  gathering: Pick<Gathering, 'classId' | 'now' | 'simulated'>,
  folder: string,
): Promise<number> {
  await mkdir(folder, { recursive: true });
  const { dataset, logs, damaged } = await gather(store, { ...gathering, withLogs: true });
  for (const id of damaged)
    process.stderr.write(`Warning: ${id} holds an event that cannot be read. What follows that event is left out.\n`);
  for (const { name, text } of await bundleFiles(dataset, logs, gathering.classId !== null))
    await writeFile(join(folder, name), text);
  return dataset.tables.length;
}
