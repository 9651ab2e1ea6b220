import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { differenceOf } from '../../src/analysis/estimate.js';
import { designOf } from '../../src/analysis/power/design.js';
import { powerCurve, standardError } from '../../src/analysis/power/simulate.js';
import { groupBy } from '../../src/analysis/regression.js';
import { pick, seeded } from '../../src/base/random.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { readPilot } from '../../src/cli/pilot.js';
import { USE_RATES } from '../../src/rehearsal/habits.js';
import { compareWithR } from '../analysis/r-agreement.js';
import { chiptable, sheet } from '../cli/binary.js';
import { needs } from '../needs.js';
import { scratchFolder } from '../store/databases.js';

const protocol = {
  ...PRESETS.study,
  order: 'fixed',
  arms: ['coach', 'advisor'].map((name) => ({ name, modes: [name, name, name] })),
  primaryOutcome: { measure: 'surplus', games: 'all' },
  exclusions: { absentMoves: 5 },
};
const { design } = designOf(protocol);
const REDRAWS = 1000;

/** Draws studies from the rehearsal's whole trios, plants the effect, and applies the bundle's own test. */
function powerOver(games: Record<string, string>[], trios: number, effect: number) {
  const random = seeded(trios);
  const pool = [...groupBy(games, ({ arm }) => arm).values()].flatMap((arm) => {
    const mean = arm.reduce((sum, game) => sum + Number(game.scaled_surplus), 0) / arm.length;
    const own = [...groupBy(arm, (game) => game.group_id).values()];
    return own.map((trio) => trio.map((game) => Number(game.scaled_surplus) - mean));
  });
  const studies = Array.from({ length: REDRAWS }, () => {
    const rows = Array.from({ length: trios }, (_, trio) =>
      pick(random, pool).map((y) => ({ cluster: `${trio}`, treated: trio % 2 === 1, y: y + (trio % 2) * effect })),
    ).flat();
    return differenceOf(
      rows,
      ({ y }) => y,
      ({ treated }) => treated,
    );
  });
  return studies.filter(({ interval }) => interval.low > 0).length / REDRAWS;
}

describe.each([30, 80])('a rehearsed study of %i trios in two arms, with dropouts', (trios) => {
  const out = scratchFolder();
  const arms = () => JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')).arms;
  beforeAll(() => {
    writeFileSync(join(out, 'mine.json'), JSON.stringify(protocol));
    const args = `rehearse --players ${trios * 3} --dropouts ${trios / 10} --seed ${trios} --protocol mine.json --out .`;
    const { status, stderr } = chiptable(out, args.split(' '));
    expect(status, stderr).toBe(0);
  }, 1_800_000);

  it('recovers the difference in uptake that its simulated people were given', () => {
    const { estimate, interval } = arms().advisor.uptake.effect;
    const truth = USE_RATES.advisor.offer - USE_RATES.coach.offer;
    process.stderr.write(`${JSON.stringify({ trios, truth, estimate, interval })}\n`);
    expect(interval.low).toBeLessThan(truth);
    expect(interval.high).toBeGreaterThan(truth);
  });

  it('has the power that `power` gives it', async () => {
    const { spread } = await readPilot(out, design);
    const error = standardError(design, spread, trios / 2);
    const effect = 2.85 * error;
    const predicted = powerCurve({ design, spread, effect }, seeded(1))[trios / 2];
    const games = sheet(out, 'games.csv').filter(({ analysed }) => analysed === 'true');
    const [found, reported] = [powerOver(games, trios, effect), arms().advisor.surplus.effect.error];
    process.stderr.write(`${JSON.stringify({ trios, spread, effect, predicted, found, error, reported })}\n`);
    expect(Math.abs(found - predicted)).toBeLessThan(0.06);
    expect(Math.abs(error / reported - 1)).toBeLessThan(0.1);
  }, 600_000);

  it.runIf(needs('r', 'the estimators on a rehearsed study'))(
    'agrees with R to three decimals',
    () => {
      expect(compareWithR(out).disagreements).toEqual([]);
    },
    600_000,
  );
});
