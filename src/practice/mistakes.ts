/** A player's own costly moves, as puzzles. The caller must check that the game's review is open to them. */
import type { EndedTable } from '../analysis/dataset.js';
import { decisionRowsOf } from '../analysis/decisions.js';
import { gameRowOf } from '../analysis/games.js';
import { judgementOf } from '../analysis/reviewed-move.js';
import type { Cents } from '../game/chips.js';
import type { Seat } from '../game/seat.js';
import { questionFor } from '../table/thinking.js';
import { BOTH_ANSWERS, type Puzzle } from './puzzle.js';

export interface Mistake {
  readonly turn: number;
  readonly loss: Cents;
  readonly puzzle: Puzzle;
}

/** Each has the question that the review's judge was asked, so the two agree. */
export function mistakesOf(table: EndedTable, seat: Seat): Mistake[] {
  return decisionRowsOf(gameRowOf(table)).flatMap((row): Mistake[] => {
    const judgement = row.seat === seat ? judgementOf(row) : null;
    if (judgement === null || judgement.loss === 0) return [];
    const puzzle: Puzzle = {
      theme: 'mistakes',
      question: questionFor(table, table.game, row.decision),
      choices: row.kind === 'answer' ? BOTH_ANSWERS : [],
      best: judgement.best.move,
      tempting: row.final,
    };
    return [{ turn: row.turn, loss: judgement.loss, puzzle }];
  });
}
