/** A host who plays is another player to those they sat with, and must never learn how those people used the AI. */
import { peopleAt } from '../table/state.js';
import type { Dataset, EndedTable } from './dataset.js';

/** These hosts, if they played, and everyone who shared a table with one. */
export function hostsAndTableMates(hosts: readonly string[], tables: readonly (readonly string[])[]): Set<string> {
  return new Set(tables.filter((people) => people.some((person) => hosts.includes(person))).flat());
}

export function seatsNoneOf(excluded: ReadonlySet<string>, table: EndedTable): boolean {
  return !peopleAt(table).some((person) => excluded.has(person));
}

/** Leaves out these people's survey answers. */
export function withoutAnswersOf(excluded: ReadonlySet<string>, dataset: Dataset): Dataset {
  return {
    ...dataset,
    classes: dataset.classes.map((record) => ({
      ...record,
      participants: record.participants.filter(({ person }) => !excluded.has(person)),
      answers: record.answers.filter(({ person }) => !excluded.has(person)),
    })),
  };
}
