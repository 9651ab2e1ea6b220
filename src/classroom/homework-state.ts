/** What a class holds besides, when it is homework: work that each student does alone, in their own time. */
import { z } from 'zod';
import { event } from '../base/journal.js';

const puzzleResultSchema = z.object({ puzzle: z.string(), theme: z.string(), solved: z.boolean() });
export type PuzzleResult = z.infer<typeof puzzleResultSchema>;

export const HOMEWORK_EVENTS = [
  /** With null `puzzles`, the work is the protocol's games, each against two bots. */
  event('homework_set', { dueAt: z.number(), puzzles: z.int().nullable() }),
  /** For one student, who need not have joined yet, or with null for everyone. */
  event('due_set', { student: z.string().nullable(), dueAt: z.number() }),
  event('due_passed', {}),
  event('puzzle_done', { student: z.string(), result: puzzleResultSchema }),
] as const;
export type HomeworkEvent = z.infer<(typeof HOMEWORK_EVENTS)[number]>;

export interface Due {
  readonly at: number;
  readonly setAt: number;
}

export interface Homework {
  readonly due: Due;
  readonly extensions: ReadonlyMap<string, Due>;
  /** The work of everyone who was due by this time is closed. */
  readonly closedThrough: number;
  /** How many puzzles are set. Null if games are. */
  readonly puzzles: number | null;
  readonly puzzlesDone: ReadonlyMap<string, readonly PuzzleResult[]>;
}

export function evolveHomework(homework: Homework | null, event: HomeworkEvent): Homework {
  const { at } = event;
  if (event.type === 'homework_set') {
    const { dueAt, puzzles } = event;
    return { due: { at: dueAt, setAt: at }, extensions: new Map(), closedThrough: 0, puzzles, puzzlesDone: new Map() };
  }
  if (homework === null) throw new Error(`"${event.type}" came in a class that is not homework.`);
  switch (event.type) {
    case 'due_set': {
      const due = { at: event.dueAt, setAt: at };
      return event.student === null
        ? { ...homework, due }
        : { ...homework, extensions: new Map(homework.extensions).set(event.student, due) };
    }
    case 'due_passed':
      return { ...homework, closedThrough: at };
    case 'puzzle_done': {
      const done = [...(homework.puzzlesDone.get(event.student) ?? []), event.result];
      return { ...homework, puzzlesDone: new Map(homework.puzzlesDone).set(event.student, done) };
    }
  }
}

/** A student's own due time, or with null everyone's. */
export function dueFor({ due, extensions }: Homework, student: string | null): Due {
  const own = extensions.get(student ?? '');
  return own !== undefined && own.at > due.at ? own : due;
}

export function isPastDue(homework: Homework, student: string): boolean {
  return dueFor(homework, student).at <= homework.closedThrough;
}

/** Every due time that is still to come. */
export function duesAhead(homework: Homework): Due[] {
  const all = [null, ...homework.extensions.keys()].map((student) => dueFor(homework, student));
  return all.filter(({ at }) => at > homework.closedThrough);
}
