import type { ClassCommand, ClassRefusal } from '../../classroom/commands.js';
import { decideClass } from '../../classroom/decide.js';
import { type ClassEvent, classEventSchema } from '../../classroom/events.js';
import { evolveClass } from '../../classroom/evolve.js';
import type { Classroom } from '../../classroom/state.js';
import type { Aggregate } from '../../engine/aggregate.js';
import type { Refusal, TableCommand } from '../../table/commands.js';
import { decideTable } from '../../table/decide.js';
import { type TableEvent, tableEventSchema } from '../../table/events.js';
import { evolveTable } from '../../table/evolve.js';
import type { Table } from '../../table/state.js';
import { upcastClassEvent, upcastTableEvent } from './upcast.js';

export const TABLES: Aggregate<Table, TableCommand, TableEvent, Refusal> = {
  kind: 'table',
  parse: (json) => tableEventSchema.parse(upcastTableEvent(json)),
  evolve: evolveTable,
  decide: decideTable,
  classOf: (table) => table.classLink?.classId ?? null,
  newcomer: (event) => (event.type === 'joined' || event.type === 'seated' ? event.person : null),
};

export const CLASSES: Aggregate<Classroom, ClassCommand, ClassEvent, ClassRefusal> = {
  kind: 'class',
  parse: (json) => classEventSchema.parse(upcastClassEvent(json)),
  evolve: evolveClass,
  decide: decideClass,
  classOf: () => null,
  newcomer: (event) => {
    if (event.type === 'opened') return event.host;
    if (event.type === 'due_set') return event.student;
    return event.type === 'joined' || event.type === 'host_added' ? event.person : null;
  },
};
