import { expect, it } from 'vitest';
import { gradeMove } from '../../src/agents/grade.js';
import { sameMove } from '../../src/game/offer.js';
import { STANDARD_RULES } from '../../src/game/rule-set.js';
import { historyFault } from '../../src/game/rules.js';
import { generatePuzzle, LEAST_LOSS } from '../../src/practice/generate.js';
import { GENERATED_THEMES, puzzleSchema } from '../../src/practice/puzzle.js';
import { draftFor } from '../../src/practice/themes.js';
import { moveRefusal } from '../../src/table/moves.js';
import { trade } from '../agents/views.js';
import { sized } from '../size.js';

it.each(GENERATED_THEMES)(
  'makes %s puzzles whose obvious move is clearly worse, also to a fresh search',
  async (theme) => {
    for (let seed = 1; seed <= sized(1, 40); seed += 1) {
      const puzzle = await generatePuzzle({ theme, seed });
      const { question, choices, best, tempting } = puzzle;
      expect(puzzleSchema.parse(JSON.parse(JSON.stringify(puzzle)))).toEqual(puzzle);
      expect(historyFault(['green', 'red', 'blue'], question.view.turns, STANDARD_RULES)).toBeNull();
      expect(choices.map((move) => moveRefusal(question.view, move, { mustOffer: true }))).toEqual(
        choices.map(() => null),
      );
      expect(new Set(choices.map((move) => JSON.stringify(move))).size).toBe(choices.length);
      expect(choices).toEqual(expect.arrayContaining([best, tempting]));
      expect(gradeMove({ ...question, move: best }).grade).toBe('best');
      expect(gradeMove({ ...question, move: tempting }).loss).toBeGreaterThanOrEqual(LEAST_LOSS);
      expect(gradeMove({ ...question, seed: seed + 1000, move: tempting }).loss).toBeGreaterThan(0);
    }
  },
);

it('never puts the best price where the obvious one is, which would leave nothing to find', () => {
  const view = { seat: 0, values: { green: 50, red: 100 }, turns: [] };
  const search = () => ({ choice: { move: { offer: trade(6, 'green', 10, 'red') } } });
  for (const greedyTrap of [true, false]) {
    for (const draw of [0, 0.4, 0.7, 0.99]) {
      const { choices, obvious } = draftFor('price', { view, greedyTrap, search, random: () => draw });
      expect(choices.filter((move) => !sameMove(move, obvious))).toContainEqual(search().choice.move);
    }
  }
});

it('has offers to accept and offers to decline, so that no fixed answer solves the theme', async () => {
  const puzzles = await Promise.all([1, 2, 3, 4].map((seed) => generatePuzzle({ theme: 'answer', seed })));
  expect(new Set(puzzles.map(({ best }) => best.accept))).toEqual(new Set([true, false]));
});
