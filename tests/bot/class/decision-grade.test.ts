import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { gradeFromMarks } from '../../../src/classroom/decision-grade.js';
import { Rig } from '../rig.js';
import { answerAll, Lesson } from './class-rig.js';

const PROTOCOL = { modes: ['none', 'delegate'], order: 'fixed', grade: 'decisions', quiz: [], survey: [], ratings: [] };

/** Everyone plays the first game by hand, in the same way. Gives each one's line of the gradebook. */
async function graded({ delegating }) {
  const lesson = await Lesson.started(3, '', PROTOCOL);
  const { students, host, rig } = lesson;
  await lesson.playUntil(async () => (await students[0].table()).classLink.position === 2);
  if (delegating) for (const student of students) await student.type('/delegate game');
  while (delegating && (await students[0].table()).end === null) await rig.pass(30 * SECOND);
  await lesson.playOut();
  for (const student of students) await answerAll(student);
  await host.press('Grades');
  const scores = [...host.file('grades.csv').text.matchAll(/Student \d,([\d.]+)/g)].map(([, score]) => Number(score));
  return { lesson, scores };
}

describe('a grade for decisions', () => {
  it('counts offers and answers half each, however many there were of either', () => {
    const games = [
      { offers: ['best', 'slip', 'blunder'], answers: ['good'] },
      { offers: ['mistake'], answers: ['missed'] },
    ];
    expect(gradeFromMarks(games).score).toBe((17 / 4 + 10 / 2) / 2);
    expect(gradeFromMarks([{ offers: ['slip'], answers: [] }]).score).toBe(5);
    expect(gradeFromMarks([{ offers: [], answers: [] }])).toBeNull();
  });

  it('is the same whatever help was used in other games, and each student sees how theirs was reached', {
    tags: 'slow',
  }, async () => {
    const [byHand, delegated] = [await graded({ delegating: false }), await graded({ delegating: true })];
    expect(delegated.scores).toEqual(byHand.scores);
    expect(byHand.scores.map((score) => score > 0 && score < 10)).toEqual([true, true, true]);
    for (const [index, { text }] of byHand.lesson.students.entries()) {
      expect(text).toContain(`Your grade: ${byHand.scores[index].toFixed(1)} out of 10`);
      const [, mean, moves] = /Offers ([\d.]+): (.*)/.exec(text);
      const points = [...moves.matchAll(/(\d+) [a-z ]+ \((\d+)\)/g)].flatMap(([, count, each]) =>
        Array(+count).fill(+each),
      );
      expect([points.length, (points.reduce((sum, each) => sum + each) / 3).toFixed(1)]).toEqual([3, mean]);
    }
  });

  it('gives nothing for a move that was missed, though doing nothing may have been right', async () => {
    const lesson = await Lesson.started(3, '', { ...PROTOCOL, modes: ['none'] });
    await lesson.playOut(lesson.students.slice(1));
    await lesson.host.press('Grades');
    expect(lesson.host.file('grades.csv').text).toMatch(/Student 1,0\s/);
  });

  it('is refused for a class with no game that is free of AI', async () => {
    const host = (await Rig.start()).user('Host');
    expect(await host.type('/chips class open grade=decisions')).toContain('Add none to the modes');
  });
});
