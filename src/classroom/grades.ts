import { decisionGradeOf } from './decision-grade.js';
import { shareDone } from './homework-progress.js';
import { type Classroom, type Participant, resultOf, tablesOf } from './state.js';
import { welcomeStep } from './steps.js';

export const FULL_MARKS = 10;

/**
 * Participation is the share of their decisions that they or their Delegate made, since earnings depend on the
 * deal. A game that went on without them counts against it. Null is absent, which is not zero.
 */
export function gradeOf(classroom: Classroom, participant: Participant): number | null {
  if (welcomeStep(classroom, participant).kind !== 'ready') return null;
  const { homework } = classroom;
  // Unfinished homework earns only its share, or a student could stop after one good game.
  const share = homework === null ? 1 : shareDone(classroom, homework, participant);
  if (classroom.protocol.grade === 'decisions') {
    const score = decisionGradeOf(classroom, participant)?.score;
    return score === undefined ? null : Math.round(score * share * 10) / 10;
  }
  if (homework !== null && classroom.protocol.grade === 'participation')
    return Math.round(share * FULL_MARKS * 10) / 10;
  const results = tablesOf(classroom, participant).flatMap((table) => resultOf(table, participant.person) ?? []);
  const total = (field: 'gain' | 'faced' | 'made'): number => results.reduce((sum, result) => sum + result[field], 0);
  if (classroom.protocol.grade === 'gain')
    return results.length === 0 ? null : Math.max(0, Math.round((share * total('gain')) / results.length)) / 100;
  const wasAway = participant.timesAway > 0 || participant.status === 'removed';
  if (total('faced') === 0) return wasAway && participant.status !== 'present' ? null : FULL_MARKS;
  const gamesShare = wasAway ? results.length / Math.max(results.length, usualGames(classroom)) : 1;
  return Math.round((total('made') / total('faced')) * gamesShare * FULL_MARKS * 10) / 10;
}

/** How many games the middle student played, which is fewer than planned in a class that was cut short. */
function usualGames({ participants }: Classroom): number {
  const counts = [...participants.values()].map(({ tables }) => tables.length).filter((count) => count > 0);
  return counts.sort((a, b) => a - b)[Math.floor(counts.length / 2)] ?? 0;
}
