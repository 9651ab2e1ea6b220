import { effectsOf, PUBLISHED_BASE } from '../../src/analysis/effects.js';
import type { Estimate } from '../../src/analysis/estimate.js';
import { rowsOf, type SeatRow } from '../../src/analysis/rows.js';
import { normal, pick, type Random, seeded } from '../../src/base/random.js';
import { simulatedClass } from './simulated-class.js';

export interface Design {
  trios: number;
  studies: number;
  /** Each trio also plays a game without AI. Otherwise effects are against the published base. */
  arm: boolean;
  planted: boolean;
}

const UPTAKE = 0.65;
/** A user's extra scaled gain, everyone's spillover, and the cents that help adds to an offer. */
const PLANTED = { user: 0.04, spillover: 0.01, offer: 60 };
const TRIO_SPREAD = 0.1;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Games between simulated people, so that the noise has the game's own skew and its ties between seats. */
export function gamePool(games: number) {
  const plan = { players: games * 3, preset: 'study', protocol: { modes: ['none'] }, appraised: false } as const;
  const { seats } = rowsOf(simulatedClass(plan).dataset.tables);
  const trios = Array.from({ length: games }, (_, at) => seats.slice(at * 3, at * 3 + 3));
  return { trios, meanGain: mean(seats.map((seat) => seat.scaledGain)) };
}

function study(pool: ReturnType<typeof gamePool>, design: Design, random: Random): SeatRow[] {
  // The published mean is itself a noisy sample of the true one.
  const trueBase = PUBLISHED_BASE[4].mean + PUBLISHED_BASE[4].error * normal(random);
  return Array.from({ length: design.trios }, (_, trio) => {
    const [cluster, skill] = [`trio${trio}`, TRIO_SPREAD * normal(random)];
    return (design.arm ? ['delegate', 'none'] : ['delegate']).flatMap((mode) => {
      const seats = pick(random, pool.trios);
      const game = { ...seats[0].game, cluster, mode };
      const size = mode === 'delegate' && design.planted ? 1 : 0;
      return seats.map((seat) => {
        const helped = mode === 'delegate' && random() < UPTAKE;
        const effect = size * (PLANTED.spillover + (helped ? PLANTED.user : 0));
        const decisions = seat.decisions
          .filter((row) => row.kind === 'offer')
          .map((row) => {
            const assisted = helped && random() < 0.75;
            const jointGain = row.jointGain + 300 * skill + (assisted ? size * PLANTED.offer : 0);
            return { ...row, game, cluster, assisted, jointGain };
          });
        const scaledGain = seat.scaledGain - pool.meanGain + (trueBase + skill) / 3 + effect;
        return { ...seat, game, cluster, decisions, scaledGain, helpedOnOffer: helped };
      });
    });
  }).flat();
}

/** Runs many studies whose true effects are known. `bias` is in standard errors of one study. */
export function plantedStudies(pool: ReturnType<typeof gamePool>, design: Design, seed: number) {
  const random = seeded(seed);
  const results = Array.from(
    { length: design.studies },
    () => effectsOf({ seats: study(pool, design, random) }).modes[0],
  );
  const individual = PLANTED.spillover + UPTAKE * PLANTED.user;
  const truths: [string, number, (result: (typeof results)[number]) => Estimate][] = [
    ['group', 3 * individual, (result) => result.group],
    ['individual', individual, (result) => result.individual],
    ['adjusted', individual / UPTAKE, (result) => result.individualAdjusted],
    ['spillover', PLANTED.spillover, (result) => result.spillover],
    ['joint surplus', PLANTED.offer, (result) => result.jointSurplus.perOffer.difference],
  ];
  return truths.map(([name, planted, read]) => {
    const truth = design.planted ? planted : 0;
    const found = results.map(read).filter(({ interval }) => interval !== null);
    const estimate = mean(found.map((each) => each.estimate));
    return {
      name,
      truth,
      estimate,
      intervals: found.length,
      bias: (estimate - truth) / mean(found.map(({ error }) => error)),
      coverage: mean(found.map(({ interval }) => Number(interval.low <= truth && truth <= interval.high))),
    };
  });
}
