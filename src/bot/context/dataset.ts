import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LoggedCall } from '../../agents/model.js';
import { type Dataset, type EndedTable, hasEnded, type Logs } from '../../analysis/dataset.js';
import type { ClassRecord } from '../../classroom/record.js';
import { classRecord } from '../../classroom/recording.js';
import { dealsInPlay } from '../../classroom/views.js';
import { readHistory } from '../../engine/history.js';
import type { Store } from '../../store/store.js';
import type { TableEvent } from '../../table/events.js';
import { hiddenUntil } from '../../table/views.js';
import { CLASSES, TABLES } from './aggregates.js';

export interface Gathered {
  readonly dataset: Dataset;
  readonly logs: Logs;
  /** Streams that were left out because they cannot be read. */
  readonly damaged: readonly string[];
  /** Classes whose ended games were left out because others can still play their deals. */
  readonly withheld: readonly string[];
}

export interface Gathering {
  /** Null gathers every ended game. */
  readonly classId: string | null;
  readonly now: number;
  readonly simulated: boolean;
  /** Only a bundle needs events and model calls. */
  readonly withLogs: boolean;
  readonly keep?: (table: EndedTable) => boolean;
}

export async function notesOf(store: Store, id: string): Promise<Map<string, string>> {
  return new Map((await store.notes.list(id)).map(({ key, body }) => [key, body]));
}

/** A damaged class starts no more games, but those that it had started play on. */
async function isWithheld(store: Store, classId: string): Promise<boolean> {
  const history = await readHistory(store, CLASSES, classId);
  if (!history?.state || !dealsInPlay(history.state)) return false;
  return !history.damaged || (await store.streams.list({ kind: 'table', classId, ended: false, limit: 1 })).length > 0;
}

/** Reads ended games only, one at a time, so that live games are not kept waiting. */
export async function gather(store: Store, { classId, now, simulated, withLogs, keep }: Gathering): Promise<Gathered> {
  const heads = await store.streams.list({ kind: 'table', ended: true, ...(classId === null ? {} : { classId }) });
  const tables: EndedTable[] = [];
  const events: Record<string, readonly TableEvent[]> = {};
  const modelCalls: Record<string, readonly LoggedCall[]> = {};
  const damaged: string[] = [];
  const withholds = new Map<string, boolean>();
  for (const { id } of heads.toReversed()) {
    await nextTurn();
    const history = await readHistory(store, TABLES, id);
    if (history?.damaged) damaged.push(id);
    if (!history?.state || history.damaged || !hasEnded(history.state) || keep?.(history.state) === false) continue;
    if (now < hiddenUntil(history.state)) continue;
    const ownClass = history.state.classLink?.classId;
    if (ownClass !== undefined && !withholds.has(ownClass)) withholds.set(ownClass, await isWithheld(store, ownClass));
    if (ownClass !== undefined && withholds.get(ownClass)) continue;
    tables.push(history.state);
    if (!withLogs) continue;
    events[id] = history.events;
    modelCalls[id] = await store.modelCalls.list(id);
  }
  const classes: ClassRecord[] = [];
  for (const id of new Set(classId === null ? tables.flatMap((table) => table.classLink?.classId ?? []) : [classId])) {
    const history = await readHistory(store, CLASSES, id);
    if (history?.damaged) damaged.push(id);
    if (history?.state) classes.push(classRecord(history.state, await notesOf(store, id)));
  }
  const withheld = [...withholds].flatMap(([id, inPlay]) => (inPlay ? [id] : []));
  return { dataset: { tables, classes, simulated, madeAt: now }, logs: { events, modelCalls }, damaged, withheld };
}
