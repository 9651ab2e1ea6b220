/**
 * Finds the consideration that puts the planner's choice ahead of another move. A move's worth has three parts: what it
 * pays now, what it leaves for later turns, and what the others gain. The reason is the part that accounts for the gap.
 */
import { amountOf, type Cents, type Color, type Values } from '../../game/chips.js';
import type { Lot, Offer } from '../../game/offer.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { ableToPay } from '../../game/rules.js';
import { holdingsIn, type SeatView } from '../../game/view.js';
import type { Evaluation } from '../evaluation.js';
import type { Reason } from '../explanation.js';
import { LEAST_GAP } from '../judge.js';

/** Smaller gaps in chance are not worth a word. */
const LEAST_CHANCE_GAP = 0.05;

export const offerIn = ({ move }: Evaluation): Offer | null => ('offer' in move ? move.offer : null);
const paysNow = ({ gain, chance }: Evaluation): Cents => gain * (chance ?? 0);
const isLastTurn = ({ turns }: SeatView): boolean => turns.length === STANDARD_RULES.turns - 1;

/** The fewest chips of a colour that are worth more than the lot. */
function leastToProfit(lot: Lot, color: Color, values: Values): number {
  return Math.floor((lot.count * amountOf(values, lot.color)) / amountOf(values, color)) + 1;
}

export function differenceOf(one: Offer, other: Offer): 'colors' | 'price' | 'size' {
  if (one.give.color !== other.give.color || one.get.color !== other.get.color) return 'colors';
  const given = Math.log(one.give.count / other.give.count);
  const asked = Math.log(one.get.count / other.get.count);
  return Math.abs(given + asked) / 2 > Math.abs(given - asked) ? 'size' : 'price';
}

function forTheTable(choice: Evaluation, rival: Evaluation): Reason | null {
  const own = Math.round(rival.value - choice.value);
  const others = Math.round((choice.othersValue ?? 0) - (rival.othersValue ?? 0));
  return own > -LEAST_GAP && others >= LEAST_GAP ? { kind: 'forTheTable', rival: rival.move, own, others } : null;
}

/** The colour that the rival would spend more of than the choice does. */
function keptColor(chosen: Offer | null, { give }: Offer): Color | null {
  return chosen?.give.color !== give.color || chosen.give.count < give.count ? give.color : null;
}

export function offerReason(view: SeatView, choice: Evaluation, rival: Evaluation | undefined): Reason {
  const [chosen, other] = [offerIn(choice), rival && offerIn(rival)];
  if (rival === undefined) return { kind: 'noDeal' };
  const { move } = rival;
  if (!other) return { kind: 'beatsPassing', rival: move };
  if (rival.gain < 0)
    return { kind: 'losing', rival: move, least: leastToProfit(other.give, other.get.color, view.values) };
  if (ableToPay(holdingsIn(view), view.seat, other).length === 0) return { kind: 'unfillable', rival: move };
  const now = paysNow(choice) - paysNow(rival);
  const later = isLastTurn(view) ? 0 : Math.round(choice.value - rival.value - now);
  const isLikelier = (choice.chance ?? 0) - (rival.chance ?? 0) >= LEAST_CHANCE_GAP;
  const generous = forTheTable(choice, rival);
  if (generous !== null) return generous;
  if (choice.value <= rival.value) return { kind: 'closeCall', rival: move };
  if (later >= LEAST_GAP && later > now)
    return { kind: 'betterLater', rival: move, later, keeps: keptColor(chosen, other) };
  if (chosen === null || now <= 0 || !(isLikelier || choice.gain > rival.gain))
    return { kind: 'closeCall', rival: move };
  // Where it is both likelier and richer, the larger ratio decides.
  const byChance = isLikelier && (choice.chance ?? 0) * rival.gain >= (rival.chance ?? 0) * choice.gain;
  const differs = differenceOf(chosen, other);
  if (!byChance && choice.gain > rival.gain) return { kind: 'paysMore', rival: move, differs };
  // At any size, it is the higher price that puts a taker off.
  const isDearer = other.get.count * chosen.give.count > chosen.get.count * other.give.count;
  return { kind: 'likelier', rival: move, differs: differs === 'colors' ? differs : isDearer ? 'price' : 'size' };
}

/** `rival` is the other answer. A seat that cannot pay has none. */
export function answerReason(view: SeatView, offer: Offer, choice: Evaluation, rival: Evaluation | undefined): Reason {
  if (rival === undefined) return { kind: 'unfillable', rival: { accept: true } };
  const accepts = 'accept' in choice.move && choice.move.accept;
  const [yes, no] = accepts ? [choice, rival] : [rival, choice];
  if (yes.gain < 0 || (yes.gain === 0 && !accepts && no.value - yes.value < LEAST_GAP))
    return { kind: 'underpriced', least: leastToProfit(offer.get, offer.give.color, view.values) };
  if (isLastTurn(view) && yes.gain > 0) return { kind: 'lastTurn' };
  const later = Math.round(yes.gain + no.value - yes.value);
  if (choice.value - rival.value < LEAST_GAP)
    return forTheTable(choice, rival) ?? { kind: 'closeAnswer', later: Math.max(0, later) };
  if (!accepts) return { kind: 'holdOut', later };
  return later <= -LEAST_GAP ? { kind: 'tradeOn', later: -later } : { kind: 'sellNow', later: Math.max(0, later) };
}
