import type { Dataset, Logs } from '../dataset.js';
import { type Rows, rowsOf } from '../rows.js';
import { studyProtocol } from '../study/results.js';
import { codebook } from './codebook.js';
import { DECISIONS, MODEL_CALLS } from './decision-sheets.js';
import { eventLog } from './event-log.js';
import { GAMES, PLAYERS, TURNS, VALUATIONS } from './game-sheets.js';
import { PARTICIPANTS, SURVEYS } from './people-sheets.js';
import { rScript } from './r-script.js';
import { isoTime, type Sheet } from './sheet.js';
import { type Summary, summaryOf } from './summary.js';

export const FORMAT_VERSION = 1;

const SHEETS: readonly Sheet[] = [GAMES, PLAYERS, VALUATIONS, TURNS, DECISIONS, MODEL_CALLS, PARTICIPANTS, SURVEYS];

export interface BundleFile {
  readonly name: string;
  readonly text: string;
}

function jsonFile(name: string, value: unknown): BundleFile {
  return { name, text: `${JSON.stringify(value, null, 2)}\n` };
}

interface Contents {
  /** The dataset is one class, or runs of one protocol, and so has estimates. */
  readonly classBundle: boolean;
  /** Pages to go with the estimates. */
  readonly pages?: (rows: Rows, summary: Summary) => BundleFile[];
}

/** The manifest is last, so that a folder which has it is whole. */
export function bundleOf(dataset: Dataset, logs: Logs, { classBundle, pages = () => [] }: Contents): BundleFile[] {
  const { simulated } = dataset;
  const source = { ...rowsOf(dataset.tables), dataset, logs };
  const data = [
    ...SHEETS.map((sheet) => ({ name: sheet.file, ...sheet.write(source) })),
    { name: 'events.jsonl', ...eventLog(source) },
  ];
  const summary = classBundle ? summaryOf(dataset, source) : null;
  const study = classBundle ? studyProtocol(dataset) : null;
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
    { name: 'codebook.md', text: codebook(SHEETS, { simulated, summary: classBundle, study: study !== null }) },
    ...(summary === null
      ? []
      : [
          { name: 'analysis.R', text: rScript(SHEETS, study) },
          jsonFile('summary.json', summary),
          ...pages(source, summary),
        ]),
    jsonFile('manifest.json', manifest),
  ];
}
