/** The answers to a host's commands, buttons and forms. */
import type { Classroom } from '../../classroom/state.js';
import { counted } from '../words.js';
import { termsOf } from './desk.js';
import { LONGEST_BROADCAST } from './desk-actions.js';

export const NOT_HOSTING = 'You are not hosting a class. Open one with /chips class open.';
export const NEEDS_CHANNEL = 'A class needs a channel that its students can see. Please open it there.';
export const MAY_NOT_HOST = 'Only some people may host a class here. Ask whoever runs this bot to add you.';
export const ALREADY_HOSTING =
  'You already have a class in this channel. /chips class status shows it, and /chips class cancel calls it off.';
export const PAUSED = 'Paused. Every clock is stopped.';
export const RESUMED = 'Resumed.';
export const CANCELLED = 'The class is cancelled.';
export const DELETED = 'The class is deleted.';
export const READMITTED = 'They are back in the class.';
export const PICK_SOMEONE = 'Please pick someone.';
export const COHOST_ADDED = 'They are now a host. /chips class status shows them the desk.';
export const BROADCAST_LENGTH = `A broadcast takes 1 to ${LONGEST_BROADCAST} characters.`;
export const BROADCAST_SENT = 'Your message is going to everyone.';

function whereTheDeskIs(platform: string): string {
  return `Your desk ${platform === 'slack' ? 'is in your DM with me' : 'is a private message here'}.`;
}

export function classOpened(platform: string, isHomework: boolean): string {
  return `${isHomework ? 'The homework is set' : 'The class is open'}. ${whereTheDeskIs(platform)}`;
}

export function deskSent({ protocol, venue }: Classroom): string {
  return `${protocol.title}. ${whereTheDeskIs(venue.platform)}`;
}

export function classStarted(tables: number): string {
  return `Started, with ${counted(tables, 'table')}. Anyone who is still reading, or comes late, is seated when ready.`;
}

export function finishSet(minutes: number): string {
  const when = minutes === 0 ? 'The games are closed' : `The games will close in ${counted(minutes, 'minute')}`;
  return `${when}. Any that are unfinished are marked as cut short, and everyone gets the closing poll.`;
}

export function timeAdded(minutes: number, { finishAt }: Classroom): string {
  return `Added ${counted(minutes, 'minute')} to every running clock${finishAt === null ? '' : ', and to the finish time'}.`;
}

export function keepSet(days: number | null): string {
  return days === null
    ? 'The class is kept until you delete it.'
    : `The class will be deleted ${counted(days, 'day')} after its end.`;
}

export function protocolSaved({ protocol, keepDays }: Classroom): string {
  return `Saved, and frozen when you start. ${protocol.title} · ${termsOf({ protocol, keepDays, hash: null })}`;
}

export function tooManyModes(modes: number, games: number): string {
  return `That names ${modes} modes for ${counted(games, 'game')}. Give one mode for each game.`;
}

export function protocolTooLarge(mostBytes: number): string {
  return `A protocol file can be at most ${mostBytes / 1000} kB.`;
}

export function badMinutes(least: number, most: number): string {
  return `Minutes must be a number from ${least} to ${most}.`;
}

export function badDays(most: number): string {
  return `Days must be a whole number from 1 to ${most}, or “forever”.`;
}

/** `cause` is the platform's own explanation. */
export function downloadFailed(cause: string): string {
  return `I could not download that file. ${cause} Please try again.`;
}
