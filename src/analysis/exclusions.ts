/** Applies the exclusion rules of each class's frozen protocol. */
import { EXCLUSION_RULES, type ExclusionRule } from '../classroom/analysis-plan.js';
import type { ClassRecord } from '../classroom/record.js';
import type { Actor } from '../table/events.js';
import { peopleAt } from '../table/state.js';
import type { Dataset, EndedTable } from './dataset.js';
import { groupBy } from './regression.js';

export interface ExcludedPerson {
  readonly classId: string;
  readonly person: string;
  /** Every rule that they broke. */
  readonly rules: readonly ExclusionRule[];
}

export interface Exclusions {
  readonly people: readonly ExcludedPerson[];
  /** The ids of the games that any of them sat at, since one player shapes the results of all three. */
  readonly games: ReadonlySet<string>;
}

function excludedFrom({ id, protocol, participants }: ClassRecord, tables: readonly EndedTable[]): ExcludedPerson[] {
  if (Object.keys(protocol.exclusions).length === 0) return [];
  const moves = groupBy(
    tables.flatMap(({ game }) => game.decisions.map(({ seat, made }) => ({ person: game.chairs[seat].person, made }))),
    (move) => move.person,
  );
  return participants.flatMap(({ person, failedChecks, quizAnswered, quizCorrect }) => {
    const movesBy = (actor: Actor): number =>
      moves.get(person)?.filter(({ made }) => made?.actor === actor).length ?? 0;
    const counts: Record<ExclusionRule, number> = {
      failedChecks,
      quizMistakes: quizAnswered - quizCorrect,
      timeouts: movesBy('timeout'),
      absentMoves: movesBy('stand_in'),
    };
    const rules = EXCLUSION_RULES.filter((rule) => counts[rule] >= (protocol.exclusions[rule] ?? Infinity));
    return rules.length === 0 ? [] : [{ classId: id, person, rules }];
  });
}

export function exclusionsIn({ classes, tables }: Dataset): Exclusions {
  const byClass = groupBy(tables, (table) => table.classLink?.classId);
  const people = classes.flatMap((record) => excludedFrom(record, byClass.get(record.id) ?? []));
  const games = people.flatMap(({ classId, person }) =>
    (byClass.get(classId) ?? []).filter((table) => peopleAt(table).includes(person)).map(({ id }) => id),
  );
  return { people, games: new Set(games) };
}

/** Leaves out the excluded people, their answers and their games. Their partners' answers stay. */
export function withoutExcluded(dataset: Dataset): Dataset {
  const { people, games } = exclusionsIn(dataset);
  const classes = dataset.classes.map((record) => {
    const out = new Set(people.filter(({ classId }) => classId === record.id).map(({ person }) => person));
    const stays = ({ person }: { readonly person: string }): boolean => !out.has(person);
    return { ...record, participants: record.participants.filter(stays), answers: record.answers.filter(stays) };
  });
  return { ...dataset, classes, tables: dataset.tables.filter(({ id }) => !games.has(id)) };
}
