/** Who came, who stayed, and whether the arms were alike to begin with. */
import type { Protocol } from '../../classroom/protocol.js';
import type { ParticipantRecord } from '../../classroom/record.js';
import type { Dataset } from '../dataset.js';
import { exclusionsIn } from '../exclusions.js';
import { againstFirst, correctedWithin, type Levels, type Observation, testedAgainstFirst } from './levels.js';
import { balanceQuestions } from './plan.js';

export interface Seated {
  readonly groups: number;
  readonly seated: number;
  readonly stayed: number;
  readonly droppedOut: number;
  /** Sent home because a partner dropped out. */
  readonly released: number;
  readonly excluded: number;
}

export interface Flow extends Seated {
  /** Nothing is kept of anyone who declined consent. */
  readonly enrolled: number;
  readonly neverSeated: number;
  readonly arms: Readonly<Record<string, Seated>>;
  /** The share who dropped out, by arm. */
  readonly dropout: Levels;
}

export interface Balance {
  /** The share of quiz questions answered rightly. */
  readonly quiz: Levels;
  readonly survey: Readonly<Record<string, Levels>>;
}

interface Person extends ParticipantRecord {
  readonly classId: string;
}

function enrolledIn({ classes }: Dataset): Person[] {
  return classes.flatMap(({ id, participants }) => participants.map((each) => ({ ...each, classId: id })));
}

/** One person may join two runs. */
function keyOf({ classId, person }: Pick<Person, 'classId' | 'person'>): string {
  return `${classId} ${person}`;
}

function observe(people: readonly Person[], value: (person: Person) => number | null): Observation[] {
  return people.flatMap((each) =>
    each.groupId === null ? [] : [{ cluster: each.groupId, level: each.arm, value: value(each) }],
  );
}

function droppedOut({ status }: Person): boolean {
  return status !== 'present' && status !== 'released';
}

export function flowOf(protocol: Protocol, dataset: Dataset): Flow {
  const names = protocol.arms.map(({ name }) => name);
  const enrolled = enrolledIn(dataset);
  const seated = enrolled.filter(({ groupId }) => groupId !== null);
  const excluded = new Set(exclusionsIn(dataset).people.map(keyOf));
  const counted = (people: readonly Person[]): Seated => ({
    groups: new Set(people.map(({ groupId }) => groupId)).size,
    seated: people.length,
    stayed: people.filter(({ status }) => status === 'present').length,
    released: people.filter(({ status }) => status === 'released').length,
    droppedOut: people.filter(droppedOut).length,
    excluded: people.filter((each) => excluded.has(keyOf(each))).length,
  });
  return {
    enrolled: enrolled.length,
    neverSeated: enrolled.length - seated.length,
    ...counted(seated),
    arms: Object.fromEntries(names.map((name) => [name, counted(seated.filter(({ arm }) => arm === name))])),
    dropout: testedAgainstFirst(
      observe(seated, (each) => Number(droppedOut(each))),
      names,
    ),
  };
}

export function balanceOf(protocol: Protocol, dataset: Dataset): Balance {
  const names = protocol.arms.map(({ name }) => name);
  const people = enrolledIn(dataset);
  const scores = new Map(
    dataset.classes.flatMap(({ id: classId, answers }) =>
      answers.flatMap(({ stage, person, question, answer }) =>
        stage === 'survey' && typeof answer === 'number' ? [[`${keyOf({ classId, person })} ${question}`, answer]] : [],
      ),
    ),
  );
  const byArm = (value: (person: Person) => number | null): ReturnType<typeof againstFirst> =>
    againstFirst(observe(people, value), names);
  const quiz = byArm(({ quizCorrect, quizAnswered }) => (quizAnswered === 0 ? null : quizCorrect / quizAnswered));
  const survey = balanceQuestions(protocol).map((id) => ({
    id,
    levels: byArm((each) => scores.get(`${keyOf(each)} ${id}`) ?? null),
  }));
  const tested = correctedWithin([quiz, ...survey.map(({ levels }) => levels)]);
  return { quiz: tested(quiz), survey: Object.fromEntries(survey.map(({ id, levels }) => [id, tested(levels)])) };
}
