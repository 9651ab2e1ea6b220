import { rowsOf } from '../../../src/analysis/rows.js';
import { armResultsOf } from '../../../src/analysis/study/arms.js';
import { normal, pick, type Random, seeded } from '../../../src/base/random.js';
import { PRESETS } from '../../../src/classroom/presets.js';
import { simulatedClass } from '../simulated-class.js';

export interface ArmsDesign {
  trios: number;
  studies: number;
  planted: boolean;
  dropouts: boolean;
}

const PROTOCOL = { ...PRESETS.study, arms: [{ name: 'control' }, { name: 'treated' }] };
const PLANTED = { surplus: 0.08, uptake: 0.15 };
/** Of trios: those that lose a player for good, and those whose last game is never finished. */
const LOSSES = { leaver: 0.2, cutShort: 0.1 };
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Games between simulated people, whole and with an empty seat, so that the noise has the game's own shape. */
export function armsPool(games: number) {
  const plan = { players: games * 3, preset: 'study', protocol: { modes: ['none'] }, appraised: false } as const;
  const all = rowsOf(simulatedClass({ ...plan, standIns: games / 5 }).dataset.tables).games;
  return { whole: all.filter((game) => !game.hadStandIn), short: all.filter((game) => game.hadStandIn) };
}

function study(pool: ReturnType<typeof armsPool>, design: ArmsDesign, random: Random) {
  const played = Array.from({ length: design.trios }, (_, trio) => {
    const [cluster, arm, skill] = [`trio${trio}`, PROTOCOL.arms[trio % 2].name, 0.1 * normal(random)];
    const size = Number(design.planted && arm === 'treated');
    const rates = [0, 1, 2].map(() => 0.05 + 0.7 * random() + size * PLANTED.uptake);
    const leavesIn = design.dropouts && random() < LOSSES.leaver ? pick(random, [1, 2, 3]) : Infinity;
    const finished = design.dropouts && random() < LOSSES.cutShort ? 2 : 3;
    return [1, 2, 3].map((position) => {
      const drawn = pick(random, position < leavesIn ? pool.whole : pool.short);
      const scaledSurplus = drawn.scaledSurplus + skill + size * PLANTED.surplus;
      const own = { dealId: `${cluster} ${position}`, mode: 'delegate', completed: position <= finished };
      const game = { ...drawn, ...own, cluster, arm, position, scaledSurplus };
      const decisions = rates
        .slice(position < leavesIn ? 0 : 1)
        .flatMap((rate) => [0, 1, 2].map(() => ({ game, kind: 'offer', chosen: true, assisted: random() < rate })));
      return { game, decisions };
    });
  }).flat();
  return { games: played.map(({ game }) => game), decisions: played.flatMap(({ decisions }) => decisions) };
}

/** Runs many studies whose difference between arms is known. `bias` is in standard errors of one study. */
export function plantedArms(pool: ReturnType<typeof armsPool>, design: ArmsDesign, seed: number) {
  const random = seeded(seed);
  const results = Array.from({ length: design.studies }, () => armResultsOf(PROTOCOL, study(pool, design, random)));
  return Object.entries(PLANTED).map(([name, planted]) => {
    const truth = design.planted ? planted : 0;
    const found = results.map(({ treated }) => treated[name].effect);
    return {
      name,
      bias: (mean(found.map(({ estimate }) => estimate)) - truth) / mean(found.map(({ error }) => error)),
      coverage: mean(found.map(({ interval }) => Number(interval.low <= truth && truth <= interval.high))),
    };
  });
}
