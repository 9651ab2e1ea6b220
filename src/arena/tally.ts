import { STANDARD_RULES } from '../game/rule-set.js';
import { proposerOf } from '../game/rules.js';
import { scoreGame, totalGain } from '../game/score.js';
import { type BySeat, bySeat, SEATS, type Seat } from '../game/seat.js';
import type { Match } from './match.js';

/** Enough of a series of numbers to give its mean and standard error, however long it is. */
export interface Sample {
  count: number;
  sum: number;
  squares: number;
}

const GROUP_MEASURES = ['scaledSurplus', 'totalGain', 'traded', 'ratioAccepted', 'ratioRefused'] as const;
const AGENT_MEASURES = ['gain', 'scaledGain', 'passed', 'traded', 'accepted', 'ratioAccepted'] as const;

export interface Tally {
  readonly group: Readonly<Record<(typeof GROUP_MEASURES)[number], Sample>>;
  /** In the order of the line-up, wherever each agent sat. */
  readonly agents: BySeat<Readonly<Record<(typeof AGENT_MEASURES)[number], Sample>>>;
}

function samples<Name extends string>(names: readonly Name[]): Record<Name, Sample> {
  return Object.fromEntries(names.map((name) => [name, { count: 0, sum: 0, squares: 0 }])) as Record<Name, Sample>;
}

export function emptyTally(): Tally {
  return { group: samples(GROUP_MEASURES), agents: bySeat(() => samples(AGENT_MEASURES)) };
}

function note(sample: Sample, value: number): void {
  sample.count += 1;
  sample.sum += value;
  sample.squares += value * value;
}

/** `places` gives, for each seat, its agent's place in the line-up. */
export function addMatch({ group, agents }: Tally, { deal, turns, answers }: Match, places: BySeat<Seat>): void {
  const { gains, optimum, scaledSurplus } = scoreGame(deal, turns, STANDARD_RULES);
  note(group.totalGain, totalGain(gains));
  if (scaledSurplus !== null) note(group.scaledSurplus, scaledSurplus);
  for (const seat of SEATS) {
    note(agents[places[seat]].gain, gains[seat]);
    if (scaledSurplus !== null) note(agents[places[seat]].scaledGain, gains[seat] / optimum);
  }
  for (const [turn, { offer, partner }] of turns.entries()) {
    const proposer = agents[places[proposerOf(turn)]];
    note(proposer.passed, Number(offer === null));
    if (offer === null) continue;
    const ratio = offer.give.count / offer.get.count;
    note(group.traded, Number(partner !== null));
    note(proposer.traded, Number(partner !== null));
    note(partner === null ? group.ratioRefused : group.ratioAccepted, ratio);
    if (partner !== null) note(proposer.ratioAccepted, ratio);
    for (const { seat, accept } of answers[turn] ?? []) note(agents[places[seat]].accepted, Number(accept));
  }
}

function pour(into: Sample, from: Sample): void {
  into.count += from.count;
  into.sum += from.sum;
  into.squares += from.squares;
}

/** Floating-point sums depend on their order, so give the parts in the order of their games. */
export function merged(parts: readonly Tally[]): Tally {
  const all = emptyTally();
  for (const part of parts) {
    for (const name of GROUP_MEASURES) pour(all.group[name], part.group[name]);
    for (const place of SEATS)
      for (const name of AGENT_MEASURES) pour(all.agents[place][name], part.agents[place][name]);
  }
  return all;
}

export interface Estimate {
  /** Null with no data. */
  readonly mean: number | null;
  /** The standard error, and the 95% interval that it gives. Null with fewer than two numbers. */
  readonly error: number | null;
  readonly interval: readonly [number, number] | null;
  readonly count: number;
}

export function meanOf({ count, sum }: Sample): number | null {
  return count === 0 ? null : sum / count;
}

/** Student's t at 97.5% for 1 to 4 degrees of freedom, where the series below is not yet accurate. */
const SMALL_T = [12.706, 4.303, 3.182, 2.776];

/** The Cornish-Fisher expansion of that quantile. A model's tournament can be only a few games long. */
function tQuantile(freedom: number): number {
  return SMALL_T[freedom - 1] ?? 1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
}

export function estimateOf(sample: Sample): Estimate {
  const { count, squares } = sample;
  const mean = meanOf(sample);
  if (mean === null || count < 2) return { mean, error: null, interval: null, count };
  const error = Math.sqrt(Math.max(0, squares / count - mean * mean) / (count - 1));
  const margin = tQuantile(count - 1) * error;
  return { mean, error, interval: [mean - margin, mean + margin], count };
}
