/** The research bundle's estimate of what players who took no help gained, where it may be shown and is worth showing. */
import { type AiMode, type Baseline, effectsOf, isAnalysed } from '../effects.js';
import type { Estimate } from '../estimate.js';
import type { SeatRow } from '../rows.js';
import { FEWEST_FOR_GAINS, isAnonymous, peopleIn } from './anonymity.js';

/** A player's whole share of the optimum is about 0.18, so a wider interval than that says nothing. */
const WIDEST_INTERVAL = 0.18;

export interface Spillover {
  readonly baseline: Baseline;
  readonly rows: readonly { readonly key: AiMode; readonly figure: Estimate }[];
  /** A mode passed the privacy rules, but its interval was too wide. */
  readonly vague: boolean;
}

/** Those who were there throughout, in a finished game of three people. */
export function spilloverPool(seats: readonly SeatRow[], mode: AiMode): SeatRow[] {
  return seats.filter(
    ({ game, decisions }) =>
      game.mode === mode && isAnalysed(game) && decisions.every(({ actor }) => actor !== 'stand_in'),
  );
}

export function spilloverOf(seats: readonly SeatRow[], askedModes: readonly AiMode[]): Spillover {
  const { baseline, modes } = effectsOf({ seats });
  const allowed = modes.flatMap(({ mode, spillover }) => {
    const pool = askedModes.includes(mode) ? spilloverPool(seats, mode) : [];
    const anonymous = peopleIn(pool) >= FEWEST_FOR_GAINS && isAnonymous(pool, (seat) => seat.helpedOnOffer);
    return anonymous ? [{ key: mode, figure: spillover }] : [];
  });
  const rows = allowed.filter(
    ({ figure: { interval } }) => interval && interval.high - interval.low <= WIDEST_INTERVAL,
  );
  return { baseline, rows, vague: rows.length < allowed.length };
}
