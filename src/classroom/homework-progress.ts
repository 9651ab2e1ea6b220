/** How far each student has got with a homework. */
import { DAY } from '../base/time.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { type Due, dueFor, type Homework, isPastDue } from './homework-state.js';
import { type Classroom, type Participant, resultOf, tablesOf } from './state.js';

export interface Progress {
  readonly unit: 'game' | 'puzzle';
  readonly done: number;
  readonly of: number;
  readonly dueAt: number;
  /** `closed` is unfinished and past its due time. */
  readonly status: 'notStarted' | 'underWay' | 'finished' | 'closed';
}

export function workSet(
  { protocol }: Pick<Classroom, 'protocol'>,
  { puzzles }: Homework,
): Pick<Progress, 'unit' | 'of'> {
  return puzzles === null ? { unit: 'game', of: protocol.modes.length } : { unit: 'puzzle', of: puzzles };
}

/** A game that the due time cut short is not done. A student who is given more time plays it anew, on a new deal. */
export function progressOf(classroom: Classroom, homework: Homework, participant: Participant): Progress {
  const { person, tables } = participant;
  const { unit, of } = workSet(classroom, homework);
  const played = tablesOf(classroom, participant).filter((table) => resultOf(table, person)?.finished);
  const done = unit === 'game' ? played.length : (homework.puzzlesDone.get(person)?.length ?? 0);
  const closed = classroom.end !== null || isPastDue(homework, person);
  const status = done >= of ? 'finished' : closed ? 'closed' : done + tables.length > 0 ? 'underWay' : 'notStarted';
  return { unit, done, of, dueAt: dueFor(homework, person).at, status };
}

export function mayGoOn({ status }: Progress): boolean {
  return status === 'notStarted' || status === 'underWay';
}

/** A day before it is due, or half-way there if it is due within two. */
export function reminderTime({ at, setAt }: Due): number {
  return at - Math.min(DAY, Math.floor((at - setAt) / 2));
}

/** From 0 to 1. A game counts by the share of its turns that the student, or their Delegate, played. */
export function shareDone(classroom: Classroom, homework: Homework, participant: Participant): number {
  const { unit, done, of } = progressOf(classroom, homework, participant);
  if (unit === 'puzzle') return Math.min(done / of, 1);
  const best = new Map<number, number>();
  for (const table of tablesOf(classroom, participant)) {
    const result = resultOf(table, participant.person);
    if (result === null) continue;
    const share = result.made / Math.max(1, result.finished ? result.faced : STANDARD_RULES.turns);
    best.set(table.position, Math.max(share, best.get(table.position) ?? 0));
  }
  return [...best.values()].reduce((sum, share) => sum + share, 0) / of;
}
