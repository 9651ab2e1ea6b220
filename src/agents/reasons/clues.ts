import { canPay } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import { holdingsIn, type SeatView } from '../../game/view.js';
import type { CluedRead } from '../explanation.js';
import { readsOf } from '../planner/reads.js';
import type { Read } from '../read.js';
import type { Question } from '../thought.js';

type ClueKind = NonNullable<CluedRead['clue']>['kind'];

/** In cents: the mean of a value that nothing is known about. */
const UNKNOWN_MEAN = 55;
/** An offer says more than a trade does, and a trade more than a refusal. */
const HIGH_CLUES: readonly ClueKind[] = ['asked', 'took', 'kept'];
const LOW_CLUES: readonly ClueKind[] = ['offered', 'paid', 'refused'];

/** All that a seat has done with a colour in public. An answer that a trade hid is not among it. */
function cluesTo(view: SeatView, { seat, color }: Read): ClueKind[] {
  const pending = view.offer === undefined ? [] : [{ offer: view.offer, partner: undefined }];
  return [...view.turns, ...pending].flatMap(({ offer, partner }, turn): ClueKind[] => {
    if (offer === null || (offer.give.color !== color && offer.get.color !== color)) return [];
    const isGiven = offer.give.color === color;
    if (proposerOf(turn) === seat) return [isGiven ? 'offered' : 'asked'];
    if (partner === seat) return [isGiven ? 'took' : 'paid'];
    const couldPay = canPay(holdingsIn({ ...view, turns: view.turns.slice(0, turn) })[seat], offer.get);
    return partner === null && couldPay ? [isGiven ? 'refused' : 'kept'] : [];
  });
}

/** Each read, with the strongest public sign that points the way it leans. */
export function cluedReadsOf({ view, bots }: Pick<Question, 'view' | 'bots'>): CluedRead[] {
  return readsOf(view, bots).map((read) => {
    const seen = cluesTo(view, read);
    const fitting = read.mean > UNKNOWN_MEAN ? HIGH_CLUES : read.mean < UNKNOWN_MEAN ? LOW_CLUES : [];
    const kind = fitting.find((each) => seen.includes(each));
    return { ...read, clue: kind ? { kind, times: seen.filter((each) => each === kind).length } : null };
  });
}
