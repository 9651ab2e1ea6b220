import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { makeFolder } from '../base/make-folder.js';
import { type Gathering, gather } from '../bot/context/dataset.js';
import { UserError } from '../chat/user-error.js';
import type { Store } from '../store/store.js';
import { bundleFiles } from '../workers/bundle.js';

const manifestSchema = z.object({ simulated: z.boolean() });

async function holdsSimulated(folder: string): Promise<boolean | null> {
  try {
    return manifestSchema.parse(JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'))).simulated;
  } catch {
    return null;
  }
}

/** A bundle may replace one of its own kind. Over another, it would destroy real data or leave files that do not belong. */
export async function prepareFolder(folder: string, kind: { simulated: boolean; ofClass: boolean }): Promise<void> {
  makeFolder(folder);
  const simulated = await holdsSimulated(folder);
  if (simulated === null) return;
  if (simulated !== kind.simulated)
    throw new UserError(`${folder} holds ${simulated ? 'a rehearsal' : 'real data'}. Choose another folder for --out.`);
  if (!kind.ofClass && existsSync(join(folder, 'summary.json')))
    throw new UserError(`${folder} holds one class’s bundle. Choose another folder for --out.`);
}

/** Returns how many games the bundle holds. */
export async function writeBundle(
  store: Store,
  gathering: Pick<Gathering, 'classId' | 'now' | 'simulated' | 'keep'>,
  folder: string,
): Promise<number> {
  await prepareFolder(folder, { simulated: gathering.simulated, ofClass: gathering.classId !== null });
  const { dataset, logs, damaged, withheld } = await gather(store, { ...gathering, withLogs: true });
  for (const id of damaged)
    process.stderr.write(`Warning: ${id} holds an event that cannot be read. What follows that event is left out.\n`);
  for (const id of withheld)
    process.stderr.write(
      `The games of class ${id} are left out until it ends, as others can still play their deals.\n`,
    );
  for (const { name, text } of await bundleFiles(dataset, logs, gathering.classId !== null))
    await writeFile(join(folder, name), text);
  return dataset.tables.length;
}

/** With no class, every ended game. With several, their games pooled, and each class's own bundle in a folder inside. */
export async function writeBundles(
  store: Store,
  classIds: readonly string[],
  gathering: Pick<Gathering, 'now' | 'simulated'>,
  folder: string,
): Promise<number> {
  if (classIds.length < 2) return writeBundle(store, { ...gathering, classId: classIds[0] ?? null }, folder);
  const keep: Gathering['keep'] = ({ classLink }) => classLink !== null && classIds.includes(classLink.classId);
  const games = await writeBundle(store, { ...gathering, classId: null, keep }, folder);
  for (const classId of classIds) await writeBundle(store, { ...gathering, classId }, join(folder, classId));
  return games;
}
