// biome-ignore-all lint/style/noNonNullAssertion: a race always has a winner, and every option is appraised.
/** Looks ahead by playing out the game in worlds drawn from its beliefs. docs/planner.md explains it. */
import { seeded } from '../../game/random.js';
import { TURNS } from '../../game/rules.js';
import { bidGain, canFill, DIME, PASS, type Position, tokenBid } from '../position.js';
import type { Evaluation, Question } from '../thought.js';
import { answerGain, consideredBids, offerEvaluation, toCents, type Weighed } from '../weighed.js';
import { type Beliefs, believe, chanceOf } from './beliefs.js';
import { appraise, race, type Track } from './race.js';
import { ACCEPT, DECLINE, setTable } from './rollout.js';
import { shortlist } from './shortlist.js';
import { T } from './tuning.js';
import { worldSampler } from './worlds.js';

const RIVALS_SHOWN = 2;

function appraisalWorlds(effort: number): number {
  return Math.max(24, Math.round(T.appraise * effort));
}

function answer(position: Position, track: Track, effort: number): Weighed {
  const gain = answerGain(position);
  const able = canFill(position.hands, position.seat, position.pending);
  const last = position.steps.length === TURNS - 1;
  const { ranking, rollouts } = !able
    ? { ranking: [DECLINE], rollouts: 0 }
    : gain < 0 || last
      ? { ranking: gain > 0 || (gain === 0 && track.care > 0) ? [ACCEPT, DECLINE] : [DECLINE, ACCEPT], rollouts: 0 }
      : race(track, gain > 0 ? [ACCEPT, DECLINE] : [DECLINE, ACCEPT], (T.rollouts * effort) / 4);
  const worlds = appraisalWorlds(effort);
  const [choice, ...others] = appraise(track, ranking, worlds).map(({ value, error }, at): Evaluation => {
    const accept = ranking[at] === ACCEPT;
    return {
      move: { accept },
      gain: accept ? gain * DIME : 0,
      chance: null,
      value: toCents(value),
      error: toCents(error),
    };
  });
  return { budget: rollouts + worlds * ranking.length, choice: choice!, others };
}

function offer(position: Position, question: Question, beliefs: Beliefs, track: Track, effort: number): Weighed {
  const listed = shortlist(position, track.care, Math.max(3, Math.round(T.width * Math.sqrt(Math.min(effort, 4)))) - 1);
  const last = position.steps.length === TURNS - 1;
  const options = question.mustOffer ? (listed.length > 0 ? listed : [tokenBid(position)]) : [...listed, PASS];
  const { ranking, rollouts } = race(track, options, T.rollouts * effort);
  const bids = [...new Set([...ranking.slice(0, 1 + RIVALS_SHOWN), ...consideredBids(question)])];
  const worlds = last ? 0 : appraisalWorlds(effort);
  const appraisals = last ? [] : appraise(track, bids, worlds);
  const [choice, ...others] = bids.map((bid, at) => {
    const chance = chanceOf(beliefs, position, bid);
    // Nothing follows the last turn, so its values need no sampling.
    const { value, error } = appraisals[at] ?? { value: chance * bidGain(bid, position.values), error: 0 };
    return offerEvaluation(position, bid, chance, value, error);
  });
  return { budget: rollouts + worlds * bids.length, choice: choice!, others };
}

export function planner(position: Position, question: Question): Weighed {
  const care = question.selfish ? 0 : T[question.style];
  const beliefs = believe(position);
  setTable(position, care);
  const track = { seat: position.seat, care, drawWorld: worldSampler(beliefs, position, seeded(question.seed)) };
  const effort = question.effort ?? 1;
  return position.pending === PASS
    ? offer(position, question, beliefs, track, effort)
    : answer(position, track, effort);
}
