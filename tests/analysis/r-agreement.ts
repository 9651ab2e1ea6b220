import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { BundleFile } from '../../src/analysis/bundle/bundle.js';

const MARK = '--- estimates ---';
/** Half of the third decimal. */
const TOLERANCE = 0.0005;
const COUNTS = /^(flow\.|afterExclusions\.analysedGames)/;

export function writeBundle(files: readonly BundleFile[]) {
  const folder = mkdtempSync(join(tmpdir(), 'chiptable bundle '));
  for (const { name, text } of files) writeFileSync(join(folder, name), text);
  return folder;
}

/** Sources a bundle's analysis.R, then `after`. Any warning is an error. */
export function runR(folder: string, after: string) {
  const code = `options(warn = 2)\nsource("analysis.R")\ncat("${MARK}")\n${after}\n`;
  const { status, stdout, stderr } = spawnSync('Rscript', ['-'], { cwd: folder, input: code, encoding: 'utf8' });
  if (status !== 0 || stderr !== '') throw new Error(`R complained: ${stderr}`);
  const [printed, output] = stdout.split(MARK);
  return { printed, output };
}

function estimatesIn(value, path: string[] = []) {
  if (typeof value === 'number' && COUNTS.test(path.join('.'))) return [[path.join('.'), { n: value }]];
  if (value === null || typeof value !== 'object') return [];
  if ('clusters' in value) return [[path.join('.'), value]];
  if ('first' in value) return estimatesIn(value.group, ['between', `${value.first}-${value.second}`]);
  return Object.entries(value).flatMap(([key, inner]) => estimatesIn(inner, [...path, key]));
}

/**
 * Compares every estimate in a class bundle's summary.json with R's, which sandwich works out from the CSV files.
 * `disagreements` is empty when all agree to three decimals and R gave no warning.
 */
export function compareWithR(folder: string) {
  const { printed, output } = runR(
    folder,
    `if (exists("counts")) estimates[names(counts), "n"] <- counts
    write.csv(cbind(name = rownames(estimates), estimates), row.names = FALSE)`,
  );
  const theirs = new Map(parse(output, { columns: true }).map((row) => [row.name, row]));
  const summary = JSON.parse(readFileSync(join(folder, 'summary.json'), 'utf8'));
  const disagreements: string[] = [];
  let [compared, largestGap] = [0, 0];
  for (const [name, { n, estimate, error, df, p, pHolm, interval }] of estimatesIn(summary)) {
    const row = theirs.get(name);
    if (row === undefined) {
      if (n > 0) disagreements.push(`${name} is missing from R`);
      continue;
    }
    theirs.delete(name);
    const ends = { low: interval?.low, high: interval?.high };
    for (const [field, ours] of Object.entries({ n, estimate, error, df, p, p_holm: pHolm, ...ends })) {
      if ((ours ?? null) === null && row[field] === 'NA') continue;
      const gap = Math.abs((ours ?? Number.NaN) - Number(row[field]));
      if (!(gap < TOLERANCE)) disagreements.push(`${name} ${field}: ${ours} here, ${row[field]} in R`);
      else largestGap = Math.max(largestGap, gap);
      compared += 1;
    }
  }
  disagreements.push(...[...theirs.keys()].map((name) => `${name} is missing from summary.json`));
  return { disagreements, compared, largestGap, printed };
}
