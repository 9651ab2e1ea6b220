import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { differingSettings } from '../analysis/study/plan.js';
import { makeFolder } from '../base/make-folder.js';
import { type Gathered, type Gathering, gather } from '../bot/context/dataset.js';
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

async function gatherAloud(store: Store, gathering: Omit<Gathering, 'withLogs'>): Promise<Gathered> {
  const gathered = await gather(store, { ...gathering, withLogs: true });
  for (const id of gathered.damaged)
    process.stderr.write(`Warning: ${id} holds an event that cannot be read. What follows that event is left out.\n`);
  for (const id of gathered.withheld)
    process.stderr.write(
      `The games of class ${id} are left out until it ends, as others can still play their deals.\n`,
    );
  return gathered;
}

/** Not every bundle has these, and one left from the bundle before would pass for this one's. */
const PAGES = ['debrief.html', 'results.html'];

type Contents = Pick<Gathered, 'dataset' | 'logs'>;

async function write({ dataset, logs }: Contents, ofClass: boolean, folder: string): Promise<number> {
  await prepareFolder(folder, { simulated: dataset.simulated, ofClass });
  const files = await bundleFiles(dataset, logs, ofClass);
  if (existsSync(join(folder, 'summary.json'))) for (const name of PAGES) await rm(join(folder, name), { force: true });
  for (const { name, text } of files) await writeFile(join(folder, name), text);
  return dataset.tables.length;
}

/** Returns how many games the bundle holds. */
export async function writeBundle(
  store: Store,
  gathering: Pick<Gathering, 'classId' | 'now' | 'simulated'>,
  folder: string,
): Promise<number> {
  return write(await gatherAloud(store, gathering), gathering.classId !== null, folder);
}

function pooled(runs: readonly Contents[], { now, simulated }: Pick<Gathering, 'now' | 'simulated'>): Contents {
  return {
    dataset: {
      simulated,
      madeAt: now,
      tables: runs.flatMap(({ dataset }) => dataset.tables),
      classes: runs.flatMap(({ dataset }) => dataset.classes),
    },
    logs: {
      events: Object.fromEntries(runs.flatMap(({ logs }) => Object.entries(logs.events))),
      modelCalls: Object.fromEntries(runs.flatMap(({ logs }) => Object.entries(logs.modelCalls))),
    },
  };
}

/**
 * With no class, every ended game. With several, their rows together, and each class's own bundle in a folder inside.
 * They are analysed as one study only if they ran one protocol.
 */
export async function writeBundles(
  store: Store,
  classIds: readonly string[],
  gathering: Pick<Gathering, 'now' | 'simulated'>,
  folder: string,
): Promise<number> {
  if (classIds.length < 2) return writeBundle(store, { ...gathering, classId: classIds[0] ?? null }, folder);
  const runs = new Map<string, Gathered>();
  for (const classId of classIds) runs.set(classId, await gatherAloud(store, { ...gathering, classId }));
  const all = pooled([...runs.values()], gathering);
  const differing = differingSettings(all.dataset.classes.map(({ protocol }) => protocol));
  process.stderr.write(
    differing.length === 0
      ? `These ${runs.size} classes ran one protocol, so they are analysed as one study.\n`
      : `Warning: these classes ran different protocols, which differ in ${differing.join(', ')}. Their rows are ` +
          'written together, but nothing is estimated across them. Each has its own estimates in a folder inside.\n',
  );
  const games = await write(all, differing.length === 0, folder);
  for (const [classId, run] of runs) await write(run, true, join(folder, classId));
  return games;
}
