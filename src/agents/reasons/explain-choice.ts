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
const LONG_SHOT = 0.3;

const isLongShot = ({ gain, chance }: Evaluation): boolean => gain <= 0 || (chance ?? 0) < LONG_SHOT;

/** The most telling first: one in other colours that falls behind, then those that fall furthest behind. */
function obviousRivals(view: SeatView, comparison: Comparison): Evaluation[] {
  const { choice } = comparison;
  const chosen = offerIn(choice);
  // In place of a pass, a player would make the offer that is likeliest to be taken.
  if (chosen === null) return comparison.others.toSorted((a, b) => (b.chance ?? 0) - (a.chance ?? 0));
  const gap = (rival: Evaluation): number => (choice.score ?? 0) - (rival.score ?? 0);
  const isOtherSwap = (rival: Evaluation): boolean => {
    const offer = offerIn(rival);
    return offer !== null && differenceOf(chosen, offer) === 'colors' && gap(rival) >= LEAST_GAP;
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
  // With no likely deal on the table, there is nothing to compare, unless the player's draft loses money.
  const isHopeless = view.offer === undefined && (choice.chance ?? 0) === 0 && others.every(isLongShot);
  const rival = isHopeless && (judged?.made.gain ?? 0) >= 0 ? undefined : rivals[0];
  return {
    reads: cluedReadsOf(question),
    reason: view.offer ? answerReason(view, view.offer, choice, rival) : offerReason(view, choice, rival),
    alternatives: rivals.slice(0, MOST_ALTERNATIVES).map(({ move }) => move),
    draft: judged && { move: judged.made.move, loss: judged.loss, tradeOff: judged.tradeOff },
  };
}
