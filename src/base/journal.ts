import { z } from 'zod';
import type { Random } from './random.js';

/** The rules read no clock and draw no number of their own. They are given both. */
export interface Moment {
  readonly now: number;
  readonly random: Random;
}

type Untimed<E> = E extends unknown ? Omit<E, 'at'> : never;

/** Collects the events of one command, and keeps the state that they lead to. */
export class Journal<S, E extends { readonly at: number }> implements Moment {
  readonly events: E[] = [];
  readonly now: number;
  readonly random: Random;

  constructor(
    private current: S | null,
    private readonly evolve: (state: S | null, event: E) => S,
    moment: Moment,
  ) {
    this.now = moment.now;
    this.random = moment.random;
  }

  get state(): S {
    if (this.current === null) throw new Error('The stream has not been opened.');
    return this.current;
  }

  /** Returns null, which a rule can return to say that it refuses nothing. */
  write(event: Untimed<E>): null {
    const timed = { ...event, at: this.now } as unknown as E;
    this.events.push(timed);
    this.current = this.evolve(this.current, timed);
    return null;
  }
}

/** A refused command changes nothing. */
export type Verdict<E, R> = { readonly events: readonly E[] } | { readonly refusal: R };

/** The schema of one kind of event. */
export function event<T extends string, S extends z.ZodRawShape>(
  type: T,
  shape: S,
): z.ZodObject<{ type: z.ZodLiteral<T>; at: z.ZodNumber } & S> {
  return z.object({ type: z.literal(type), at: z.number(), ...shape });
}
