import { normal, type Random, seeded, seedFrom } from '../base/random.js';
import { SECOND } from '../base/time.js';
import { allowanceFor } from './evolve.js';
import type { TableOptions } from './options.js';
import type { Decision, Game, Table } from './state.js';

/** Log-normal fits to people's times in paper 1: medians of 28 s and 8 s, 90th percentiles of 63 s and 25 s. */
const THINKING = { offer: { median: 28 * SECOND, spread: 0.63 }, answer: { median: 8 * SECOND, spread: 0.89 } };

/** How long a person might take over a live decision. */
export function thinkingTime(kind: Decision['kind'], random: Random): number {
  return Math.round(THINKING[kind].median * Math.exp(THINKING[kind].spread * normal(random)));
}

/** Somebody could read a Delegate's use from its speed: a person at the table, or the rest of a class. */
export function isWatched({ kind, classLink }: Table, { chairs }: Game): boolean {
  return (kind === 'class' && !classLink.homework) || chairs.filter((chair) => chair.person !== null).length > 1;
}

/** A delay outside the range is drawn again. Cutting it to fit would pile moves up at one telling moment. */
function drawnDelay(options: TableOptions, kind: Decision['kind'], random: Random): number {
  const [least, most] = [options.vetoMs, allowanceFor(options, kind)];
  const stretch = options.pace === 'slow' ? 60 : 1;
  for (let tries = 0; tries < 100; tries += 1) {
    const delay = thinkingTime(kind, random) * stretch;
    if (delay > least && delay < most) return delay;
  }
  return Math.round(least + (most - least) * random());
}

/** The earliest that a Delegate moves. Where it is watched it takes as long as a person might. */
export function delegateMoveTime(table: Table, game: Game, decision: Decision, since: number): number {
  const { options, resumedAt } = table;
  const { turn, seat, kind, openedAt } = decision;
  if (!isWatched(table, game)) return Math.max(since, resumedAt ?? 0) + Math.max(options.botPauseMs, options.vetoMs);
  const draw = (of: Decision['kind'], label: string): number =>
    drawnDelay(options, of, seeded(seedFrom(game.chairs[seat].luck, turn, label)));
  // Nobody can move by hand in a pause, so a move at the instant that it ends could only be a Delegate's.
  const noticed = resumedAt !== null && resumedAt >= openedAt ? resumedAt + draw('answer', `resumed ${resumedAt}`) : 0;
  return Math.max(since + draw(kind, 'delay'), noticed);
}
