/** How closely a simulated person's self-play matches the aggregates of Qian et al. (arXiv 2509.09071). */
import type { Match } from '../src/arena/match.js';
import type { Habit } from '../src/arena/people.js';
import { proposerGain, responderGain } from '../src/game/offer.js';
import { proposerOf } from '../src/game/rules.js';

/** Bands of a responder's gain, by their top in cents, with the share of people who accepted. */
export const BANDS = [
  { name: 'below -$1.00', top: -110, people: 0.046 },
  { name: '-$1.00 to -$0.10', top: -10, people: 0.11 },
  { name: 'zero', top: 0, people: 0.46 },
  { name: '$0.10 to $0.50', top: 50, people: 0.86 },
  { name: '$0.60 to $1.00', top: 100, people: 0.883 },
  { name: 'above $1.00', top: Number.POSITIVE_INFINITY, people: 0.947 },
] as const;

export const mean = (numbers: readonly number[]): number =>
  numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

export function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))] ?? Number.NaN;
}

export function habitsOf(matches: readonly Match[]): Record<Habit, number> {
  const offers = matches.flatMap(({ deal, turns }) =>
    turns.flatMap(({ offer, partner }, turn) => {
      if (offer === null) return [];
      const dollars = proposerGain(offer, deal[proposerOf(turn)]) / 100;
      return [{ given: offer.give.count, asked: offer.get.count, dollars, traded: partner !== null }];
    }),
  );
  const accepted = offers.filter(({ traded }) => traded);
  const refused = offers.filter(({ traded }) => !traded);
  return {
    'Offers that became trades': accepted.length / offers.length,
    'Offers with equal counts': mean(offers.map(({ given, asked }) => Number(given === asked))),
    'Offers that lose money': mean(offers.map(({ dollars }) => Number(dollars < 0))),
    'Median chips given': quantile(
      offers.map(({ given }) => given),
      0.5,
    ),
    'Median chips asked': quantile(
      offers.map(({ asked }) => asked),
      0.5,
    ),
    'Proposer’s gain, accepted ($)': mean(accepted.map(({ dollars }) => dollars)),
    'Proposer’s gain, refused ($)': mean(refused.map(({ dollars }) => dollars)),
    'Given ÷ asked, accepted': mean(accepted.map(({ given, asked }) => given / asked)),
    'Given ÷ asked, refused': mean(refused.map(({ given, asked }) => given / asked)),
  };
}

export function acceptanceByBand(matches: readonly Match[]): number[] {
  const answers = matches.flatMap(({ deal, turns, answers }) =>
    turns.flatMap(({ offer }, turn) =>
      (answers[turn] ?? []).map(({ seat, accept }) => {
        const gain = offer === null ? 0 : responderGain(offer, deal[seat]);
        return { band: BANDS.findIndex(({ top }) => gain <= top), accept };
      }),
    ),
  );
  return BANDS.map((_, at) => mean(answers.filter(({ band }) => band === at).map(({ accept }) => Number(accept))));
}
