/** The results page may be passed round without the rest of the bundle, so its uptake obeys the debrief's rules. */
import type { Protocol } from '../../classroom/protocol.js';
import type { Dataset } from '../dataset.js';
import { isAnonymous, peopleIn } from '../debrief/anonymity.js';
import type { DecisionRow } from '../decisions.js';
import { exclusionsIn } from '../exclusions.js';
import type { Rows } from '../rows.js';
import { couldHaveHelp, countsTowards } from './arms.js';
import type { Outcome } from './plan.js';

/** From this many people, no one of them moves a share by more than the whole percent that the page rounds to. */
const LOST_IN_ROUNDING = 100;

export type Sample = 'everyone' | 'afterExclusions';
export type MayShow = (outcome: Outcome, arm: string, sample: Sample) => boolean;

function hidesEveryone(offers: readonly DecisionRow[]): boolean {
  return offers.length === 0 || isAnonymous(offers, (row) => row.assisted);
}

export function privacyOf(protocol: Protocol, dataset: Dataset, rows: Rows): MayShow {
  const { games: out } = exclusionsIn(dataset);
  const offers = rows.decisions.filter(couldHaveHelp);
  return (outcome, arm, sample) => {
    if (outcome.measure !== 'uptake') return true;
    const own = offers.filter(({ game }) => game.arm === arm && countsTowards(outcome, protocol, game));
    if (sample === 'everyone') return hidesEveryone(own);
    // The two figures side by side give that of the excluded by subtraction.
    const excluded = own.filter(({ game }) => out.has(game.table.id));
    const kept = own.filter(({ game }) => !out.has(game.table.id));
    return hidesEveryone(kept) && (hidesEveryone(excluded) || peopleIn(kept) >= LOST_IN_ROUNDING);
  };
}
