/** The planner's reason for a move, in words. Every figure comes from its thought, and none repeats the card's. */

import type { Evaluation } from '../../agents/evaluation.js';
import type { CluedRead, Explanation, Reason, TradeOff } from '../../agents/explanation.js';
import type { Thought } from '../../agents/thought.js';
import { amountOf, type Color } from '../../game/chips.js';
import { canPay, type Move, type Offer, responderGain, sameMove } from '../../game/offer.js';
import { proposerOf } from '../../game/rules.js';
import { goodName } from '../../game/scenario.js';
import { holdingsIn } from '../../game/view.js';
import type { Names } from '../names.js';
import { counted, goods, money, percent, plainLot, plainOffer, roughly } from '../words.js';
import { gapOf, isTelling, offersLeft, type Reader, readWords } from './reads.js';

export type ExplainedThought = Thought & { readonly explanation: Explanation };
type ReasonOf<K extends Reason['kind']> = Reason & { readonly kind: K };

export function isExplained(thought: Thought): thought is ExplainedThought {
  return thought.explanation !== undefined;
}

export function evaluationOf({ choice, others }: Thought, move: Move): Evaluation | null {
  return [choice, ...others].find((each) => sameMove(each.move, move)) ?? null;
}

/** An estimate is never a certainty. */
export function chanceFigure(chance: number): string {
  return chance < 0.01 ? 'under 1%' : chance > 0.99 ? 'over 99%' : percent(chance);
}

const offerIn = (move: Move): Offer | null => ('offer' in move ? move.offer : null);

/** A move as the subject of a sentence. */
function subject(move: Move, names: Names): string {
  if ('accept' in move) return move.accept ? 'Accepting' : 'Declining';
  return move.offer === null ? 'Passing' : `Offering ${plainOffer(move.offer, names)}`;
}

/** `made` is the move that the reader made or drafted, and is one of the two. */
export function tradeOffWords(made: Move, { greedy, generous, own, others }: TradeOff, names: Names): string {
  const other = subject(sameMove(made, greedy) ? generous : greedy, names).replace(/^./, (first) =>
    first.toLowerCase(),
  );
  return sameMove(made, greedy)
    ? `A trade-off: ${other} earns you ${roughly(own)} less, but the others ${roughly(others)} more.`
    : `A trade-off: ${other} earns you ${roughly(own)} more, but the others ${roughly(others)} less.`;
}

const isKeen = ({ clue }: CluedRead): boolean => ['asked', 'took', 'kept'].includes(clue?.kind ?? '');

/** The read that best shows why somebody might take the offer: they prize what it gives, or not what it asks for. */
function takerRead({ view }: Reader, reads: readonly CluedRead[], { give, get }: Offer): CluedRead | undefined {
  const support = (read: CluedRead): number =>
    read.color === (isKeen(read) ? give : get).color ? gapOf(view, read) * (isKeen(read) ? 1 : -1) : 0;
  return reads
    .filter((read) => isTelling(read) && support(read) > 0 && canPay(holdingsIn(view)[read.seat], get))
    .sort((a, b) => support(b) - support(a))[0];
}

/** The opponent who most probably values a colour above the reader, and has shown it. */
function buyerRead({ view }: Reader, reads: readonly CluedRead[], color: Color): CluedRead | undefined {
  return reads
    .filter((read) => read.color === color && isTelling(read) && isKeen(read) && gapOf(view, read) > 0)
    .sort((a, b) => b.mean - a.mean)[0];
}

/** A draft and its figures stand on the card already. */
function isDraft({ explanation: { draft } }: ExplainedThought, move: Move): boolean {
  return draft !== null && sameMove(draft.move, move);
}

function rivalWords(thought: ExplainedThought, rival: Move, names: Names): string {
  return isDraft(thought, rival) && offerIn(rival) !== null ? 'Yours' : subject(rival, names);
}

const LESS_LIKELY = { colors: 'would tempt them less', price: 'leaves them too little', size: 'is harder to place' };

function comparisonWords(reader: Reader, thought: ExplainedThought, reason: ReasonOf<'paysMore' | 'likelier'>): string {
  const { choice } = thought;
  const { names } = reader;
  const { gain, chance } = evaluationOf(thought, reason.rival) ?? choice;
  const [rival, drafted] = [rivalWords(thought, reason.rival, names), isDraft(thought, reason.rival)];
  if (reason.kind === 'likelier') {
    const odds = reader.showChance && !drafted ? `: ${chanceFigure(chance ?? 0)} chance` : '';
    return `${rival} ${LESS_LIKELY[reason.differs]}${odds}.`;
  }
  const pays =
    gain === 0 ? 'gains nothing' : drafted ? `pays ${money(choice.gain - gain)} less` : `pays just ${money(gain)}`;
  const isSmaller = (offerIn(reason.rival)?.give.count ?? 0) < (offerIn(choice.move)?.give.count ?? 0);
  if (reason.differs === 'size' && isSmaller) {
    const left = offersLeft(reader.view);
    return `${rival} ${pays}, and ${left === 0 ? 'this is your last offer' : `you have only ${counted(left, 'more offer')}`}.`;
  }
  return `${rival} ${(chance ?? 0) > (choice.chance ?? 0) ? 'is safer, but' : 'is no safer, and'} ${pays}.`;
}

function underpricedWords({ view, names }: Reader, { give, get }: Offer, least: number): string {
  const proposer = proposerOf(view.turns.length);
  const needed = plainLot({ color: give.color, count: least }, names);
  if (least === give.count + 1) return `One short: you would need ${needed} to profit.`;
  if (least > amountOf(holdingsIn(view)[proposer], give.color))
    return `You would need ${needed} to profit, more than ${names[proposer]} holds.`;
  return `To profit on ${plainLot(get, names)}, you would need ${needed}.`;
}

function decidingWords(reader: Reader, thought: ExplainedThought): string {
  const { reason } = thought.explanation;
  const { names } = reader;
  const { offer } = reader.view;
  const [asked, offered] = offer
    ? [plainLot(offer.get, names), goodName(offer.give.color, names)]
    : [goods(names), goods(names)];
  switch (reason.kind) {
    case 'paysMore':
    case 'likelier':
      return comparisonWords(reader, thought, reason);
    case 'beatsPassing':
      return 'Passing earns nothing, and a refusal costs you nothing.';
    case 'unfillable':
      return offer
        ? `You don’t hold ${asked}.`
        : `${rivalWords(thought, reason.rival, names)} asks for more than anyone holds.`;
    case 'closeCall':
      return `${rivalWords(thought, reason.rival, names)} may do just as well.`;
    case 'losing': {
      const draft = offerIn(reason.rival);
      return draft
        ? `To profit on ${plainLot(draft.give, names)}, you would need ${plainLot({ ...draft.get, count: reason.least }, names)}.`
        : '';
    }
    case 'betterLater':
      return reason.keeps === null
        ? `${rivalWords(thought, reason.rival, names)} leaves you ${roughly(reason.later)} less to gain in later turns.`
        : `${rivalWords(thought, reason.rival, names)} spends ${goodName(reason.keeps, names)} that should earn ${roughly(reason.later)} later.`;
    case 'noDeal':
      return `Nobody is likely to pay more for your ${goods(names)} than they are worth to you.`;
    case 'underpriced':
      return offer ? underpricedWords(reader, offer, reason.least) : '';
    case 'holdOut':
      return `Kept, your ${asked} should earn more later: ${roughly(reason.later)}.`;
    case 'sellNow':
      return `Kept, your ${asked} should earn ${reason.later < 10 ? 'next to nothing later' : `less later: ${roughly(reason.later)}`}.`;
    case 'tradeOn':
      return `Trading the ${offered} on should earn you ${roughly(reason.later)} more.`;
    case 'lastTurn':
      return `No turn follows, so ${goods(names)} that you keep earn nothing more.`;
    case 'closeAnswer':
      return `A close call: kept, your ${asked} should earn ${reason.later < 10 ? 'next to nothing' : roughly(reason.later)} later.`;
    case 'forTheTable':
      if (offer && sameMove(reason.rival, { accept: true })) {
        const later = Math.max(0, responderGain(offer, reader.view.values) - reason.own);
        return `Kept, your ${asked} should earn ${roughly(later)} later, and the others ${roughly(reason.others)} more.`;
      }
      return reason.own < 10
        ? `${rivalWords(thought, reason.rival, names)} earns you about the same, but the others ${roughly(reason.others)} less.`
        : `${rivalWords(thought, reason.rival, names)} earns you ${roughly(reason.own)} more, but the others ${roughly(reason.others)} less.`;
  }
}

/** Who wants what, where a read bears on the move. */
function supportingRead(
  reader: Reader,
  { choice, explanation: { reads, reason } }: ExplainedThought,
): CluedRead | undefined {
  const { offer } = reader.view;
  const chosen = offerIn(choice.move);
  if (chosen !== null) return takerRead(reader, reads, chosen);
  if (offer === undefined) return undefined;
  if (reason.kind === 'tradeOn') return buyerRead(reader, reads, offer.give.color);
  return reason.kind === 'holdOut' ? buyerRead(reader, reads, offer.get.color) : undefined;
}

export function reasonWords(reader: Reader, thought: ExplainedThought): string {
  const read = supportingRead(reader, thought);
  return `${read ? `${readWords(read, reader.names)} ` : ''}${decidingWords(reader, thought)}`;
}
