/** The keys that messages are sent under. A click uses one to say which card it came from. They are stored in receipts. */
import type { Classroom } from '../../classroom/state.js';

/** The receipts of a stream's first public message, and of the thread under it. */
export const ANCHOR = 'anchor';
export const THREAD = 'thread';

export function cardKey(turn: number, person: string): string {
  return `card:${turn}:${person}`;
}

export function deskKey(classroom: Classroom, host: string): string {
  return `desk:${classroom.desks.get(host) ?? 0}:${host}`;
}

export function stepKey(step: 'welcome' | 'closing' | `after:${string}`, person: string): string {
  return `${step}:${person}`;
}
