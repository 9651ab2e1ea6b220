/**
 * The grade for the quality of a student's own decisions. It counts only games that offer no AI, so using the help in
 * other games cannot move it, and it tells a host nothing of who did. Each move is judged on what the student knew.
 */
import type { Mark, Marks } from './events.js';
import { type Classroom, type ClassTable, type Participant, tablesOf } from './state.js';

/** Out of 10. `missed` is a decision that timed out, or that a stand-in made. */
const POINTS: Readonly<Record<Mark, number>> = {
  best: 10,
  good: 10,
  slip: 5,
  mistake: 2,
  blunder: 0,
  missed: 0,
};

export interface Part {
  /** How many moves earned each mark, from the best down. */
  readonly counts: readonly { readonly mark: Mark; readonly points: number; readonly count: number }[];
  readonly mean: number;
}

export interface DecisionGrade {
  readonly games: number;
  /** Null where they faced no decision of that kind. */
  readonly offers: Part | null;
  readonly answers: Part | null;
  /** Out of 10, not yet rounded. */
  readonly score: number;
}

function isGraded({ protocol }: Classroom, { mode }: ClassTable): boolean {
  return protocol.grade === 'decisions' && mode === 'none';
}

/** Games that have ended and whose moves have yet to be marked. */
export function unmarkedTables(classroom: Classroom): ClassTable[] {
  if (classroom.protocol.grade !== 'decisions') return [];
  return [...classroom.tables.values()].filter(
    (table) => isGraded(classroom, table) && table.end !== null && table.marks === null,
  );
}

function partOf(marks: readonly Mark[]): Part | null {
  if (marks.length === 0) return null;
  const counts = Object.entries(POINTS)
    .map(([mark, points]) => ({ mark: mark as Mark, points, count: marks.filter((each) => each === mark).length }))
    .filter(({ count }) => count > 0);
  return { counts, mean: marks.reduce((sum, mark) => sum + POINTS[mark], 0) / marks.length };
}

/** Offers and answers count half each, since how many offers a student gets to answer is up to their table-mates. */
export function gradeFromMarks(games: readonly Pick<Marks, 'offers' | 'answers'>[]): DecisionGrade | null {
  const offers = partOf(games.flatMap((game) => game.offers));
  const answers = partOf(games.flatMap((game) => game.answers));
  const means = [offers, answers].flatMap((part) => part?.mean ?? []);
  if (means.length === 0) return null;
  return { games: games.length, offers, answers, score: means.reduce((sum, mean) => sum + mean, 0) / means.length };
}

/** Null until a game of theirs has been marked. */
export function decisionGradeOf(classroom: Classroom, participant: Participant): DecisionGrade | null {
  const games = tablesOf(classroom, participant).flatMap(({ marks }) => marks ?? []);
  return gradeFromMarks(games.filter(({ person }) => person === participant.person));
}
