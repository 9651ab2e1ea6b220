/** The head of a review: the costliest moves, each with a button that goes back to its position. */

import type { CostlyMove } from '../../analysis/habits.js';
import type { Review } from '../../analysis/review.js';
import { type Block, bold, buttons, lines } from '../../chat/card.js';
import type { Storied } from '../../game/scenario.js';
import { mistakeKey, puzzleButtonId } from '../ids/practice-ids.js';
import { plainOffer, roughly } from '../words.js';

function deed({ actor, move }: CostlyMove, names: Storied): string {
  if (actor === 'timeout') return 'running out of time';
  if ('accept' in move) return move.accept ? 'accepting' : 'declining';
  return move.offer === null ? 'passing' : `offering ${plainOffer(move.offer, names)}`;
}

/** The best move of such a turn is named only after the retry. */
export function isForRetry({ costliest }: Review, turn: number): boolean {
  return costliest.some((each) => each.turn === turn);
}

export function retryLead({ costliest }: Review, names: Storied): Block[] {
  const rows = costliest.map(
    (each) => `Turn ${each.turn + 1}: ${deed(each, names)} gave up ${roughly(each.judgement.loss)}.`,
  );
  return rows.length === 0 ? [] : [lines([bold('What cost most. Can you do better?')], ...rows)];
}

export function retryButtons({ table, costliest }: Review): Block[] {
  return buttons(
    ...costliest.map(({ turn }) => ({
      id: puzzleButtonId(mistakeKey(table, turn), 'open'),
      label: `Retry turn ${turn + 1}`,
      style: 'primary' as const,
    })),
  );
}
