import { buttons, type Card, text } from '../../chat/card.js';
import { MOST_ASKED, type OfferFault } from '../../game/rules.js';
import { goodName, type Storied } from '../../game/scenario.js';
import type { Refusal } from '../../table/commands.js';
import { tableButtonId } from '../ids/table-ids.js';
import { chips, HELP_NAMES, modeName } from '../words.js';

const PLAIN: Readonly<Record<Exclude<Refusal['kind'], 'badOffer' | 'helpNotOffered'>, string>> = {
  noTable: 'That game no longer exists. Start one with /chips play.',
  over: 'That game is over. Start another with /chips play.',
  notStarted: 'The game has not started yet. It starts when the table is full.',
  started: 'That game has already started. Open your own with /chips play.',
  paused: 'The host has paused the game. Please move when it resumes.',
  stale: 'That button is from an earlier turn, so nothing has changed.',
  missed: 'Time ran out on that offer, so nothing has changed. Please check your card before you answer again.',
  stranger: 'You are not at that table. Open your own with /chips play.',
  alreadyIn: 'You are already at this table.',
  away: 'A stand-in has your seat. Take it back first.',
  notAway: 'You already have your seat.',
  removed: 'The host has taken you out of this game.',
  noFreeSeat: 'That table has no free seat.',
  notYourOffer: 'It is not your turn to offer.',
  nothingToAnswer: 'There is no offer for you to answer.',
  nothingToDecide: 'You have nothing to decide just now.',
  alreadyMoved: 'Your move for this turn is already in.',
  cannotPay: 'You don’t hold what this offer asks for, so there is nothing to answer.',
  mustOffer: 'Passing is not allowed at this table. Please make an offer.',
  pickColors: 'Pick what to give and get first.',
  coachedEnough: 'The Coach has said all it can about this decision. The move is yours.',
  noReasons: 'At this table there is no advice with reasons to explain.',
  nothingToExplain: 'There is nothing to explain yet. Ask again after some advice, a comment or a delegated move.',
  delegating: 'Your Delegate has this decision. Take back control to make it yourself.',
  notDelegating: 'Your Delegate has no move to take back. You are in control.',
};

function faultWords(fault: OfferFault, names: Storied): string {
  switch (fault.kind) {
    case 'colorNotInPlay':
      return `There ${names.scenario ? 'are' : 'is'} no ${goodName(fault.color, names)} in this game.`;
    case 'sameColor':
      return `An offer needs two different ${names.scenario ? 'goods' : 'colours'}.`;
    case 'badCount':
      return `A count must be a whole number from 1 to ${MOST_ASKED}.`;
    case 'notHeld':
      return `You can’t give ${chips(fault.lot, names)}: you hold ${fault.held}.`;
  }
}

export function refusalWords(refusal: Refusal, names: Storied): string {
  if (refusal.kind === 'badOffer') return faultWords(refusal.fault, names);
  if (refusal.kind !== 'helpNotOffered') return PLAIN[refusal.kind];
  const instead = refusal.mode === 'none' ? 'It is played with no AI.' : `You can use the ${modeName(refusal.mode)}.`;
  return `Sorry, this table has no ${HELP_NAMES[refusal.help]}. ${instead}`;
}

/** Says why, with the button that leads on from there. */
export function refusalCard(table: string, refusal: Refusal, names: Storied = {}): Card {
  const { kind } = refusal;
  return {
    blocks: [
      text(refusalWords(refusal, names)),
      ...buttons(
        (kind === 'stale' || kind === 'missed') && { id: tableButtonId(table, 'show'), label: 'Show my card' },
        kind === 'away' && { id: tableButtonId(table, 'back'), label: 'I’m back', style: 'primary' },
        kind === 'delegating' && { id: tableButtonId(table, 'off'), label: 'Take back control' },
      ),
    ],
  };
}

export function noModelFor(assistant: string): string {
  return `The ${assistant} assistant needs a language model, and none is set up here.`;
}
