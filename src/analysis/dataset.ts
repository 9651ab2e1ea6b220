import type { LoggedCall } from '../agents/model.js';
import type { ClassRecord } from '../classroom/record.js';
import type { TableEvent } from '../table/events.js';
import type { Game, Table } from '../table/state.js';

/** A table that was dealt and has ended, whether it finished or was closed early. */
export type EndedTable = Table & { readonly game: Game; readonly end: NonNullable<Table['end']> };

export function hasEnded(table: Table): table is EndedTable {
  return table.game !== null && table.end !== null;
}

/** What a report is made from. It is plain data, so that it can cross to a worker, and holds nothing of a live game. */
export interface Dataset {
  /** In the order they opened. */
  readonly tables: readonly EndedTable[];
  /** Exactly one for a class's report. An export of everything has each class that has an ended game. */
  readonly classes: readonly ClassRecord[];
  /** The people were simulated. Every output must say so. */
  readonly simulated: boolean;
  readonly madeAt: number;
}

/** What only the research bundle needs, by table id. */
export interface Logs {
  readonly events: Readonly<Record<string, readonly TableEvent[]>>;
  readonly modelCalls: Readonly<Record<string, readonly LoggedCall[]>>;
}
