import type { Dataset, Logs } from '../dataset.js';
import { rowsOf } from '../rows.js';
import { codebook } from './codebook.js';
import { DECISIONS, MODEL_CALLS } from './decision-sheets.js';
import { eventLog } from './event-log.js';
import { GAMES, PLAYERS, TURNS, VALUATIONS } from './game-sheets.js';
import { PARTICIPANTS, SURVEYS } from './people-sheets.js';
import { rScript } from './r-script.js';
import { isoTime, type Sheet } from './sheet.js';
import { summaryOf } from './summary.js';

export const FORMAT_VERSION = 1;

const SHEETS: readonly Sheet[] = [GAMES, PLAYERS, VALUATIONS, TURNS, DECISIONS, MODEL_CALLS, PARTICIPANTS, SURVEYS];

export interface BundleFile {
  readonly name: string;
  readonly text: string;
}

function jsonFile(name: string, value: unknown): BundleFile {
  return { name, text: `${JSON.stringify(value, null, 2)}\n` };
}

/** Every file but a class's debrief page. The manifest is last, so that a folder which has it is whole. */
export function bundleOf(
  dataset: Dataset,
  logs: Logs,
  { classBundle }: { readonly classBundle: boolean },
): BundleFile[] {
  const { simulated } = dataset;
  const source = { ...rowsOf(dataset.tables), dataset, logs };
  const data = [
    ...SHEETS.map((sheet) => ({ name: sheet.file, ...sheet.write(source) })),
    { name: 'events.jsonl', ...eventLog(source) },
  ];
  const manifest = {
    formatVersion: FORMAT_VERSION,
    madeAt: isoTime(dataset.madeAt),
    simulated,
    rowCounts: Object.fromEntries(data.map(({ name, rows }) => [name, rows])),
    classes: dataset.classes.map(({ id, startedAt, endedAt, protocolHash, protocol }) => ({
      id,
      startedAt: startedAt === null ? null : isoTime(startedAt),
      endedAt: endedAt === null ? null : isoTime(endedAt),
      protocolHash,
      protocol,
    })),
  };
  return [
    ...data.map(({ name, text }) => ({ name, text })),
    { name: 'codebook.md', text: codebook(SHEETS, { simulated, summary: classBundle }) },
    ...(classBundle
      ? [{ name: 'analysis.R', text: rScript(SHEETS) }, jsonFile('summary.json', summaryOf(dataset, source))]
      : []),
    jsonFile('manifest.json', manifest),
  ];
}
