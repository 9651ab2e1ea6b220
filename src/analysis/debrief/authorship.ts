/** The offers that the AI wrote, against those that people wrote. */
import type { Cents } from '../../game/chips.js';
import { MODES, type Mode } from '../../table/options.js';
import type { DecisionRow } from '../decisions.js';
import { type Estimate, meanOf, shareOf } from '../estimate.js';
import { groupBy } from '../regression.js';
import { differenceAcrossDeals } from '../shared-deals.js';
import { FEWEST_FOR_GAINS, isAnonymous, peopleIn } from './anonymity.js';

export interface ByAuthor {
  readonly ai: Estimate;
  readonly people: Estimate;
  /** The first less the second. */
  readonly lead: Estimate;
}

/** Each comparison is null where it could show who used the AI. */
export interface Authorship {
  /** The modes whose offers are counted. */
  readonly modes: readonly Mode[];
  /** Cents that the proposer really gained per offer. */
  readonly earned: ByAuthor | null;
  /** The share of offers that would have profited both sides. */
  readonly suited: ByAuthor | null;
}

const FEWEST_WITH_EACH_OUTCOME = 3;

/** A refused offer gains nothing. */
export function gainFromOffer({ traded, proposerGain }: DecisionRow): Cents {
  return traded ? (proposerGain ?? 0) : 0;
}

function byAi(row: DecisionRow): boolean {
  return row.byAi;
}

/** An offer's outcome is public. If none of an author's offers had that outcome, or all did, it would name the author. */
function hasBothOutcomes(offers: readonly DecisionRow[], outcome: (row: DecisionRow) => boolean): boolean {
  const cells = [...groupBy(offers, (row) => `${row.byAi} ${outcome(row)}`).values()];
  return cells.length === 4 && cells.every((cell) => peopleIn(cell) >= FEWEST_WITH_EACH_OUTCOME);
}

/** `chosen` holds the moves of games with AI. */
export function authorshipOf(chosen: readonly DecisionRow[]): Authorship {
  const all = chosen.filter((row) => row.kind === 'offer' && row.offer !== null);
  // Other slides give counts by mode, so a mode in which the AI wrote few offers would show by subtraction.
  const modes = [...groupBy(all, (row) => row.game.mode).values()].filter((some) => isAnonymous(some, byAi));
  const offers = modes.flat();
  const [ai, people] = [offers.filter(byAi), offers.filter((row) => !row.byAi)];
  const mutual = (row: DecisionRow): boolean => row.mutual === true;
  const showsGains = peopleIn(offers) >= FEWEST_FOR_GAINS && hasBothOutcomes(offers, (row) => row.traded);
  return {
    modes: MODES.filter((mode) => offers.some((row) => row.game.mode === mode)),
    earned: showsGains
      ? {
          ai: meanOf(ai, gainFromOffer),
          people: meanOf(people, gainFromOffer),
          lead: differenceAcrossDeals(offers, gainFromOffer, byAi),
        }
      : null,
    suited: hasBothOutcomes(offers, mutual)
      ? {
          ai: shareOf(ai, mutual),
          people: shareOf(people, mutual),
          lead: differenceAcrossDeals(offers, (row) => Number(mutual(row)), byAi),
        }
      : null,
  };
}
