/** One person's stay in a Prolific study: their wait, the check that they are still there, and their way out. */
import { z } from 'zod';
import { event } from '../../base/journal.js';
import { CODED_EXITS } from './terms.js';

/** `dropped`: they went away, or were removed. That has no code. */
export const EXITS = [...CODED_EXITS, 'dropped'] as const;
export type Exit = (typeof EXITS)[number];

export interface Stay {
  /** Null unless they are in the waiting room. */
  readonly waitingSince: number | null;
  /** Over their earlier spells in the waiting room. */
  readonly waitedMs: number;
  readonly check: { readonly at: number; readonly answered: boolean } | null;
  /** It never changes, since they may have handed in its code. */
  readonly exit: Exit | null;
}

const person = z.string();

export const STAY_EVENTS = [
  event('wait_began', { person }),
  event('wait_ended', { person }),
  event('check_sent', { person }),
  event('check_answered', { person }),
  event('exited', { person, exit: z.enum(EXITS) }),
] as const;
type StayEvent = z.infer<(typeof STAY_EVENTS)[number]>;

const ARRIVED: Stay = { waitingSince: null, waitedMs: 0, check: null, exit: null };

export function stayOf({ stay }: { readonly stay?: Stay }): Stay {
  return stay ?? ARRIVED;
}

export function waitedBy({ waitedMs, waitingSince }: Stay, now: number): number {
  return waitedMs + now - (waitingSince ?? now);
}

export function evolveStay(stay: Stay, event: StayEvent): Stay {
  const { at } = event;
  const ended = { ...stay, waitingSince: null, waitedMs: waitedBy(stay, at), check: null };
  switch (event.type) {
    case 'wait_began':
      return { ...stay, waitingSince: at };
    case 'wait_ended':
      return ended;
    case 'check_sent':
      return { ...stay, check: { at, answered: false } };
    case 'check_answered':
      return { ...stay, check: stay.check && { ...stay.check, answered: true } };
    case 'exited':
      return { ...ended, exit: event.exit };
  }
}
