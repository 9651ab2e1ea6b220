import { normal, type Random, seeded, seedFrom } from '../game/random.js';
import { allowanceFor } from './evolve.js';
import { SECOND } from './options.js';
import type { Decision, Game, Table } from './state.js';

/** Log-normal fits to people's times in paper 1: medians of 28 s and 8 s, 90th percentiles of 63 s and 25 s. */
const THINKING = { offer: { median: 28 * SECOND, spread: 0.63 }, answer: { median: 8 * SECOND, spread: 0.89 } };

/** How long a person might take over a live decision. */
export function thinkingTime(kind: Decision['kind'], random: Random): number {
  return Math.round(THINKING[kind].median * Math.exp(THINKING[kind].spread * normal(random)));
}

/** With other people at the table, a delegate takes as long as a person might, so that they cannot tell. */
export function delegateDelay({ options }: Table, game: Game, { turn, seat, kind }: Decision): number {
  if (game.chairs.filter((chair) => chair.person !== null).length === 1) return options.botPauseMs;
  const random = seeded(seedFrom(game.chairs[seat].luck, turn, 'delay'));
  const stretch = options.pace === 'slow' ? 60 : 1;
  // A delay past the clock is drawn again. Cutting it short instead would pile moves up at one telling moment.
  for (let tries = 0; tries < 20; tries += 1) {
    const delay = thinkingTime(kind, random) * stretch;
    if (delay < allowanceFor(options, kind)) return delay;
  }
  return Math.round(allowanceFor(options, kind) * random());
}
