import { sameMove } from '../../game/offer.js';
import type { SeatView } from '../../game/view.js';
import { type Comparison, type Evaluation, evaluationOf } from '../evaluation.js';
import type { Explanation } from '../explanation.js';
import { judge, LEAST_GAP } from '../judge.js';
import type { Question } from '../thought.js';
import { cluedReadsOf } from './clues.js';
import { obviousOffers } from './obvious-offers.js';
import { answerReason, differenceOf, offerIn, offerReason } from './reason.js';

const MOST_ALTERNATIVES = 3;

/** The most telling first: one in other colours that falls behind, then those that fall furthest behind. */
function obviousRivals(view: SeatView, comparison: Comparison): Evaluation[] {
  const { choice } = comparison;
  const chosen = offerIn(choice);
  const gap = (rival: Evaluation): number => (choice.score ?? 0) - (rival.score ?? 0);
  const isOtherSwap = (rival: Evaluation): boolean => {
    const offer = offerIn(rival);
    return chosen !== null && offer !== null && differenceOf(chosen, offer) === 'colors' && gap(rival) >= LEAST_GAP;
  };
  return obviousOffers(view, chosen)
    .flatMap((offer) => evaluationOf(comparison, { offer }) ?? [])
    .sort((a, b) => Number(isOtherSwap(b)) - Number(isOtherSwap(a)) || gap(b) - gap(a));
}

/** The first move that the question asks to `consider` is taken as the player's draft. */
export function explainChoice(question: Question, comparison: Comparison): Explanation {
  const { view, consider: [draft] = [] } = question;
  const { choice, others } = comparison;
  const judged = draft === undefined ? null : judge(comparison, draft);
  const obvious = view.offer === undefined ? obviousRivals(view, comparison) : [];
  const rivals = [...new Set([judged?.made ?? choice, ...obvious, ...others])].filter(
    ({ move }) => !sameMove(move, choice.move),
  );
  return {
    reads: cluedReadsOf(question),
    reason: view.offer ? answerReason(view, view.offer, choice, rivals[0]) : offerReason(view, choice, rivals[0]),
    alternatives: rivals.slice(0, MOST_ALTERNATIVES).map(({ move }) => move),
    draft: judged && { move: judged.made.move, loss: judged.loss, tradeOff: judged.tradeOff },
  };
}
