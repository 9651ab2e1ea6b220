// biome-ignore-all lint/style/noNonNullAssertion: a race always has a winner, and every option is appraised.
/** Looks ahead by playing out the game in worlds drawn from its beliefs. docs/planner.md explains it. */

import { seeded } from '../../base/random.js';
import { STANDARD_RULES } from '../../game/rule-set.js';
import { bidGain, canFill, DIME, PASS, type Position, packOffer, tokenBid, unpackOffer } from '../position.js';
import { obviousOffers } from '../reasons/obvious-offers.js';
import type { Evaluation, Question, Style } from '../thought.js';
import { answerGain, consideredBids, offerTerms, toCents, type Weighed } from '../weighed.js';
import { type Beliefs, believe, chanceOf, goodwillOf } from './beliefs.js';
import { type Appraisal, appraise, type Result, race, type Track } from './race.js';
import { ACCEPT, DECLINE, setTable } from './rollout.js';
import { shortlist } from './shortlist.js';
import { worldSampler } from './worlds.js';

/** The weight that each style puts on the others' gain, beside 1 on its own. */
const CARE: Readonly<Record<Style, number>> = { competitive: 0, balanced: 0.47, cooperative: 0.85 };
/** Goodwill is returned: towards opponents who count a partner's gain in full, care grows by this share. */
const RECIPROCITY = 0.6;

// The budget at full effort.
const OFFER_ROLLOUTS = 12_000;
const ANSWER_ROLLOUTS = 3_000;
const OFFERS_RACED = 32;
const APPRAISAL_WORLDS = 600;

const FEWEST_APPRAISAL_WORLDS = 16;
const RIVALS_SHOWN = 2;

interface Search extends Track {
  readonly position: Position;
  readonly beliefs: Beliefs;
  readonly effort: number;
}

const isLastTurn = ({ steps }: Position): boolean => steps.length === STANDARD_RULES.turns - 1;
const worldsFor = (effort: number): number => Math.max(FEWEST_APPRAISAL_WORLDS, Math.round(APPRAISAL_WORLDS * effort));

function inCents(
  { care }: Search,
  { value, error, othersValue, scoreError }: Appraisal,
): Omit<Evaluation, 'move' | 'gain' | 'chance'> {
  return {
    value: toCents(value),
    error: toCents(error),
    othersValue: toCents(othersValue),
    score: toCents(value + care * othersValue),
    scoreError: toCents(scoreError),
  };
}

function rankAnswers(search: Search): Result {
  const { position, care, effort } = search;
  if (!canFill(position.hands, position.seat, position.pending)) return { ranking: [DECLINE], rollouts: 0 };
  const gain = answerGain(position);
  const ranking = gain > 0 || (gain === 0 && care > 0) ? [ACCEPT, DECLINE] : [DECLINE, ACCEPT];
  // A loss is never taken, and on the last turn there is nothing to keep chips for.
  if (gain < 0 || isLastTurn(position)) return { ranking, rollouts: 0 };
  return race(search, ranking, ANSWER_ROLLOUTS * effort);
}

function answer(search: Search, question: Question): Weighed {
  const gain = answerGain(search.position);
  const { ranking, rollouts } = rankAnswers(search);
  // Most offers would lose the seat money, and unless it is asked about one, a rough value will do.
  const rough = gain < 0 && question.consider === undefined;
  const worlds = worldsFor(rough ? search.effort / 4 : search.effort);
  const [choice, ...others] = appraise(search, ranking, worlds).map((appraisal, at): Evaluation => {
    const accept = ranking[at] === ACCEPT;
    return { move: { accept }, gain: accept ? gain * DIME : 0, chance: null, ...inCents(search, appraisal) };
  });
  return { budget: rollouts + worlds * ranking.length, choice: choice!, others };
}

function rankOffers(search: Search, mustOffer: boolean): Result {
  const { position, beliefs, care, effort } = search;
  const listed = shortlist(position, care, Math.max(3, Math.round(OFFERS_RACED * Math.sqrt(Math.min(effort, 4)))) - 1);
  const options = !mustOffer ? [...listed, PASS] : listed.length > 0 ? listed : [tokenBid(position)];
  if (care > 0 || !isLastTurn(position)) return race(search, options, OFFER_ROLLOUTS * effort);
  const exact = new Map(options.map((bid) => [bid, chanceOf(beliefs, position, bid) * bidGain(bid, position.values)]));
  return { ranking: options.toSorted((a, b) => exact.get(b)! - exact.get(a)!), rollouts: options.length };
}

function offer(search: Search, question: Question): Weighed {
  const { position, beliefs, effort } = search;
  const { ranking, rollouts } = rankOffers(search, question.mustOffer ?? false);
  const obvious = question.explain ? obviousOffers(question.view, unpackOffer(ranking[0]!)).map(packOffer) : [];
  const bids = [...new Set([...ranking.slice(0, 1 + RIVALS_SHOWN), ...consideredBids(question), ...obvious])];
  const worlds = worldsFor(effort);
  const [choice, ...others] = appraise(search, bids, worlds).map((sampled, at): Evaluation => {
    const bid = bids[at]!;
    const chance = chanceOf(beliefs, position, bid);
    // Nothing follows the last turn, so there the seat's own value is known exactly.
    const exact = isLastTurn(position) && { value: chance * bidGain(bid, position.values), error: 0 };
    return { ...offerTerms(position, bid, chance), ...inCents(search, { ...sampled, ...exact }) };
  });
  return { budget: rollouts + worlds * bids.length, choice: choice!, others };
}

/** The moves to `consider` are valued beside the choice and never change it, so Advisor and Coach agree. */
export function planner(position: Position, question: Question): Weighed {
  const beliefs = believe(position, question.bots);
  const care = Math.min(1, CARE[question.style] * (1 + RECIPROCITY * goodwillOf(beliefs)));
  setTable(position, care);
  const drawWorld = worldSampler(beliefs, position, seeded(question.seed));
  const search = { position, beliefs, seat: position.seat, care, drawWorld, effort: question.effort ?? 1 };
  return position.pending === PASS ? offer(search, question) : answer(search, question);
}
