import { strToU8, zipSync } from 'fflate';
import { type BundleFile, bundleOf } from '../analysis/bundle/bundle.js';
import type { Dataset, Logs } from '../analysis/dataset.js';

export async function bundleFiles(dataset: Dataset, logs: Logs, classBundle: boolean): Promise<BundleFile[]> {
  const files = bundleOf(dataset, logs, { classBundle });
  if (!classBundle) return files;
  const { debriefPage } = await import('../report/debrief.js');
  // The manifest stays last, so that a folder which has one is whole.
  return files.toSpliced(-1, 0, { name: 'debrief.html', text: debriefPage(dataset) });
}

export async function archiveOf(dataset: Dataset, logs: Logs): Promise<Uint8Array> {
  const files = await bundleFiles(dataset, logs, true);
  return zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
}
