/** The answers to a student's commands and buttons. */
import type { Card } from '../../chat/card.js';
import { classPointer } from './channel.js';
import { LONGEST_ANSWER } from './forms.js';

export const JOINED_BY_DM = 'You’re in. Your first card is coming by DM, under Apps.';
export const CARD_COMING = 'Your next card is on its way.';
export const ALREADY_ENDED = 'That class has already ended.';
export const ANSWER_LENGTH = `Please write 1 to ${LONGEST_ANSWER} characters, or press Skip.`;

export function classGameOverCard(classroom: string): Card {
  return classPointer(classroom, 'That game is over.');
}

export function betweenGamesCard(classroom: string): Card {
  return classPointer(classroom, 'You have no game under way just now.');
}

export function reviewLaterCard(classroom: string): Card {
  return classPointer(
    classroom,
    'Your review comes after your last game and the closing question. If all tables share their deals, it also waits for them to finish.',
  );
}
