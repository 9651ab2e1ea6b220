/** The two language-model agents of Qian et al. (arXiv 2509.09071), in our own prompts. */

import { z } from 'zod';
import { colorsOf } from '../../game/chips.js';
import { canPay, type Move, type Offer } from '../../game/offer.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { describeFault, offerFault, proposerOf } from '../../game/rules.js';
import { SEATS, seatLetter } from '../../game/seat.js';
import { holdingsIn, type SeatView } from '../../game/view.js';
import { gainOf, gainText, lotsIn, lotText, offerText, RULES, situation } from './briefing.js';
import type { Ask, Conversation } from './conversation.js';
import type { Reading } from './reply.js';
import { checkWords } from './words.js';

/** As for the assistant of Zhu et al. (arXiv 2602.12089). */
const RETRIES = 2;
const DRAFTS = 3;
const CHIPS_OF_A_COLOR = SEATS.length * STANDARD_RULES.startingChips;

const SYSTEM = `You play one seat of a bargaining game, and want to earn as much as you can.\n${RULES}\nReply with one JSON object.`;
const OFFER_FORM = '{"give": {"color": COLOUR, "count": NUMBER}, "get": {"color": COLOUR, "count": NUMBER}}';
const ADVICE = 'Turns are few, so a tiny trade wastes one. An offer earns nothing unless an opponent wants it too.';

export interface Decision {
  readonly view: SeatView;
  readonly mustOffer: boolean;
  readonly showChance: boolean;
}

export interface Chosen {
  readonly move: Move;
  readonly words: string | null;
}

type Judged = ReturnType<Ask<unknown, Chosen>['judge']>;

function offerSchemaFor(view: SeatView): z.ZodType<Offer> {
  const lot = z.object({ color: z.enum(colorsOf(view.values)), count: z.int().min(1).max(CHIPS_OF_A_COLOR) });
  return z.object({ give: lot, get: lot });
}

function reasonRule({ showChance }: Decision): string {
  const noChance = showChance ? '' : ', and nothing of how likely anyone is to accept';
  return `The reason is shown to the person you play for: two short, plain sentences, with no seat letters and no figures but the move's own${noChance}.`;
}

function whyIllegal({ view, mustOffer }: Decision, move: Move): string | null {
  const hand = holdingsIn(view)[view.seat];
  if ('accept' in move) {
    return move.accept && view.offer && !canPay(hand, view.offer.get)
      ? `you do not hold ${lotText(view.offer.get)}`
      : null;
  }
  if (move.offer === null) return mustOffer ? 'passing is not allowed at this table' : null;
  const fault = offerFault(hand, move.offer);
  return fault === null ? null : describeFault(fault);
}

/** A legal move stands even when its reason cannot be shown. */
function judgeMove(decision: Decision, move: Move, reason: string): Judged {
  const why = whyIllegal(decision, move);
  if (why !== null) return { outcome: 'illegal', why };
  const { view, showChance } = decision;
  const pastLots = view.turns.flatMap(({ offer }) => (offer === null ? [] : [offer.give, offer.get]));
  const otherLots = [...holdingsIn(view).flatMap(lotsIn), ...pastLots];
  const checked = checkWords(reason, {
    view,
    advised: [move],
    draft: null,
    percents: showChance ? [] : null,
    otherLots,
  });
  return 'value' in checked
    ? { value: { move, words: checked.value } }
    : { value: { move, words: null }, outcome: 'invented_figure' };
}

function askOf(
  purpose: 'move' | 'draft' | 'select',
  view: SeatView,
  lines: readonly string[],
): Omit<Ask<unknown, unknown>, 'schema' | 'judge'> {
  return { purpose, system: SYSTEM, prompt: `${situation(view)}\n\n${lines.join('\n')}`, retries: RETRIES };
}

function answer(conversation: Conversation, decision: Decision, offer: Offer): Promise<Chosen | null> {
  const { view } = decision;
  const proposer = seatLetter(proposerOf(view.turns.length));
  return conversation.ask({
    ...askOf('move', view, [
      `${proposer} offers to give you ${lotText(offer.give)} in return for ${lotText(offer.get)}.`,
      `At your values, accepting ${gainText(gainOf(view, { accept: true }))}. Accept or decline.`,
      'Reply as {"reason": TEXT, "accept": true or false}.',
      reasonRule(decision),
    ]),
    schema: z.object({ reason: z.string(), accept: z.boolean() }),
    judge: ({ reason, accept }) => judgeMove(decision, { accept }, reason),
  });
}

/** One call, which gives a short reason and a move. */
export function outOfBox(conversation: Conversation, decision: Decision): Promise<Chosen | null> {
  const { view, mustOffer } = decision;
  if (view.offer !== undefined) return answer(conversation, decision, view.offer);
  return conversation.ask({
    ...askOf('move', view, [
      `It is your turn to propose. ${ADVICE}`,
      `Reply as {"reason": TEXT, "offer": ${OFFER_FORM}}. You hand over "give" and receive "get".`,
      mustOffer ? 'You must make an offer.' : 'To pass, make the offer null.',
      reasonRule(decision),
    ]),
    schema: z.object({ reason: z.string(), offer: offerSchemaFor(view).nullable() }),
    judge: ({ reason, offer }) => judgeMove(decision, { offer }, reason),
  });
}

/** One call drafts three offers and a second picks one of the legal ones. Answers take one call, as above. */
export async function refined(conversation: Conversation, decision: Decision): Promise<Chosen | null> {
  const { view } = decision;
  if (view.offer !== undefined) return answer(conversation, decision, view.offer);
  const drafts = await conversation.ask({
    ...askOf('draft', view, [
      `It is your turn to propose. ${ADVICE}`,
      `Think about what each opponent seems to value, then draft ${DRAFTS} different offers.`,
      `Reply as {"thinking": TEXT, "offers": [${OFFER_FORM}, ...]}. You hand over "give" and receive "get".`,
    ]),
    schema: z.object({ thinking: z.string(), offers: z.array(offerSchemaFor(view)).min(1).max(DRAFTS) }),
    judge: ({ offers }): Reading<Offer[]> => {
      const faults = offers.map((offer) => whyIllegal(decision, { offer }));
      const legal = offers.filter((_, index) => faults[index] === null);
      return legal.length > 0 ? { value: legal } : { outcome: 'illegal', why: faults.join('; ') };
    },
  });
  if (drafts === null) return null;
  return conversation.ask({
    ...askOf('select', view, [
      'It is your turn to propose, and you drafted these offers:',
      ...drafts.map(
        (offer, index) =>
          `${index + 1}. Give ${offerText(offer)}, which ${gainText(gainOf(view, { offer }))} if taken.`,
      ),
      'Pick the one that you expect to earn most. Reply as {"reason": TEXT, "pick": its number}.',
      reasonRule(decision),
    ]),
    schema: z.object({ reason: z.string(), pick: z.int().min(1).max(DRAFTS) }),
    judge: ({ reason, pick }) => {
      const offer = drafts[pick - 1];
      return offer === undefined
        ? { outcome: 'illegal', why: `there is no offer ${pick}` }
        : judgeMove(decision, { offer }, reason);
    },
  });
}
