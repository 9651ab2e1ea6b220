import { strToU8, zipSync } from 'fflate';
import { type BundleFile, bundleOf } from '../analysis/bundle/bundle.js';
import type { Dataset, Logs } from '../analysis/dataset.js';

export async function bundleFiles(dataset: Dataset, logs: Logs, classBundle: boolean): Promise<BundleFile[]> {
  if (!classBundle) return bundleOf(dataset, logs, { classBundle });
  const [{ debriefPage }, { resultsPage }] = await Promise.all([
    import('../report/debrief.js'),
    import('../report/study/results-page.js'),
  ]);
  return bundleOf(dataset, logs, {
    classBundle,
    pages: (rows, summary) =>
      [
        { name: 'debrief.html', text: dataset.classes.length > 1 ? null : debriefPage(dataset) },
        { name: 'results.html', text: resultsPage(dataset, rows, summary) },
      ].flatMap(({ name, text }) => (text === null ? [] : [{ name, text }])),
  });
}

export async function archiveOf(dataset: Dataset, logs: Logs): Promise<Uint8Array> {
  const files = await bundleFiles(dataset, logs, true);
  return zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
}
