import type { Protocol } from '../../../src/classroom/protocol.js';
import { type ClassPlan, simulatedClass } from '../simulated-class.js';

/** A simulated study whose trios are dealt in turn to arms that differ only in name. */
export function armedClass(names: string[], plan: ClassPlan, changes: Partial<Protocol> = {}) {
  const protocol = { ...plan.protocol, arms: names.map((name) => ({ name })), ...changes };
  const { dataset, logs } = simulatedClass({ preset: 'study', appraised: false, ...plan, protocol });
  const armOf = (groupId: string) => names[(Number(groupId.split('-g')[1]) - 1) % names.length] ?? null;
  const tables = dataset.tables.map((table) => ({
    ...table,
    classLink: { ...table.classLink, arm: armOf(table.classLink.groupId) },
  }));
  const classes = dataset.classes.map((record) => ({
    ...record,
    participants: record.participants.map((each) => ({ ...each, arm: armOf(each.groupId) })),
  }));
  return { dataset: { ...dataset, tables, classes }, logs };
}
