/** Puzzle homework is ordinary practice. Each attempt that a student makes while it is open is credited to it. */
import type { Card } from '../../../chat/card.js';
import { mayGoOn, progressOf } from '../../../classroom/homework-progress.js';
import { withPuzzleProgress } from '../../../screens/class/homework.js';
import type { Person } from '../../../store/store.js';
import { attemptsOf } from '../../context/practice.js';
import type { Caller } from '../caller.js';
import { classesOfCaller } from '../whereabouts.js';

/**
 * Gives the puzzle's solution with a line for each homework that it counted for. It credits every attempt since the
 * student joined, so one that a restart came after is made good by the next.
 */
export async function creditHomework(caller: Caller, solver: Person, solution: Card): Promise<Card> {
  const { store, classes } = caller.services;
  let card = solution;
  for (const { classroom, participant } of await classesOfCaller(caller, { ended: false })) {
    if (!classroom.homework?.puzzles || !mayGoOn(progressOf(classroom, classroom.homework, participant))) continue;
    const results = (await attemptsOf(store, solver.id))
      .filter(({ at, gaveUp }) => at >= participant.joinedAt && !gaveUp)
      .map(({ puzzle, theme, solved }) => ({ puzzle, theme, solved }))
      .toReversed();
    const outcome = await classes.act(classroom.id, { kind: 'puzzlesDone', student: participant.person, results });
    const homework = outcome.refusal === null ? outcome.state.homework : null;
    if (homework !== null) card = withPuzzleProgress(card, classroom, progressOf(classroom, homework, participant));
  }
  return card;
}
