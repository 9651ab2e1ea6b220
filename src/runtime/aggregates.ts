import type { z } from 'zod';
import type { ClassCommand, ClassRefusal } from '../classroom/commands.js';
import { decideClass } from '../classroom/decide.js';
import { type ClassEvent, classEventSchema } from '../classroom/events.js';
import { evolveClass } from '../classroom/evolve.js';
import type { Classroom } from '../classroom/state.js';
import type { StreamKind } from '../store/store.js';
import type { Refusal, TableCommand } from '../table/commands.js';
import { decideTable } from '../table/decide.js';
import { type TableEvent, tableEventSchema, type Venue } from '../table/events.js';
import { evolveTable } from '../table/evolve.js';
import type { Moment, Verdict } from '../table/journal.js';
import type { Table } from '../table/state.js';

export interface StreamState {
  readonly venue: Venue;
  readonly end: { readonly at: number } | null;
}

/** How one kind of stream is read and changed. */
export interface Aggregate<S extends StreamState, C, E, R> {
  readonly kind: StreamKind;
  readonly schema: z.ZodType<E>;
  evolve(state: S | null, event: E): S;
  decide(state: S | null, command: C, moment: Moment): Verdict<E, R>;
  classOf(state: S): string | null;
  /** The person whom an event brings into the stream. */
  newcomer(event: E): string | null;
}

export const TABLES: Aggregate<Table, TableCommand, TableEvent, Refusal> = {
  kind: 'table',
  schema: tableEventSchema,
  evolve: evolveTable,
  decide: decideTable,
  classOf: (table) => table.lesson?.classId ?? null,
  newcomer: (event) => (event.type === 'joined' || event.type === 'seated' ? event.person : null),
};

export const CLASSES: Aggregate<Classroom, ClassCommand, ClassEvent, ClassRefusal> = {
  kind: 'class',
  schema: classEventSchema,
  evolve: evolveClass,
  decide: decideClass,
  classOf: () => null,
  newcomer: (event) =>
    event.type === 'opened' ? event.host : event.type === 'joined' || event.type === 'host_added' ? event.person : null,
};
