/** Whether the debrief's three findings are found when they are there, and only then. */
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import type { Dataset } from '../../src/analysis/dataset.js';
import { findingsOf, keyFindingsOf } from '../../src/analysis/debrief/findings.js';
import type { Estimate } from '../../src/analysis/estimate.js';
import { groupBy } from '../../src/analysis/regression.js';
import { seeded, shuffled } from '../../src/base/random.js';
import { gather } from '../../src/bot/context/dataset.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { openLog } from '../../src/cli/log.js';
import { rehearse } from '../../src/rehearsal/rehearse.js';
import { simulatedClass } from '../analysis/simulated-class.js';

const NAMES = ['aiAdvantage', 'overrideCost', 'plannerGap'] as const;
const keyFindings = (dataset: Dataset) => keyFindingsOf(findingsOf(dataset));
const covers = (figure: Estimate | null, truth: number) =>
  !figure?.interval || (figure.interval.low <= truth && truth <= figure.interval.high);

function report(what: string, hits: readonly boolean[]) {
  const count = hits.filter(Boolean).length;
  process.stderr.write(`${what}: ${count} of ${hits.length}\n`);
  return count / hits.length;
}

it('finds each of the three in nine rehearsed lessons of 42 out of ten', async () => {
  const found = [];
  for (let seed = 1; seed <= 40; seed += 1) {
    const plan = {
      protocol: PRESETS.lesson,
      players: 42,
      late: 0,
      dropouts: 0,
      seed,
      commands: COMMANDS,
      log: openLog('error'),
      onProgress() {},
    };
    const { store, classroom, now } = await rehearse(plan);
    found.push(
      keyFindings((await gather(store, { classId: classroom.id, now, simulated: true, withLogs: false })).dataset),
    );
  }
  for (const name of NAMES) {
    const clear = found.map((each) => each[name]?.interval?.low > 0);
    expect.soft(report(`${name} above zero`, clear), name).toBeGreaterThanOrEqual(0.9);
  }
});

describe('where the assistant plays just as the people do', () => {
  it.each([
    ['a lesson', { sharedDeals: true }],
    ['a lesson on random deals', {}],
    ['a lesson whose deals and modes go together', { sharedDeals: true, protocol: { order: 'fixed' } }],
  ] as const)('%s finds an advantage about one time in twenty', (name, design) => {
    const protocol = { ...('protocol' in design && design.protocol), assistant: 'human-like' } as const;
    const figures = Array.from(
      { length: 400 },
      (_, seed) =>
        keyFindings(simulatedClass({ ...design, protocol, players: 42, seed, appraised: false }).dataset).aiAdvantage,
    );
    expect(figures.filter((figure) => figure?.interval).length).toBeGreaterThan(390);
    // Five in a hundred, and two standard errors of 400 classes.
    expect(
      report(
        `False findings in ${name}`,
        figures.map((figure) => !covers(figure, 0)),
      ),
    ).toBeLessThanOrEqual(0.072);
  });
});

it('has intervals that cover what a very large class shows on the same deals', () => {
  const hits = [1, 2, 3, 4].flatMap((seed) => {
    const { dataset } = simulatedClass({ players: 900, seed, sharedDeals: true });
    const truth = keyFindings(dataset);
    const [trios, random] = [[...groupBy(dataset.tables, (table) => table.classLink.groupId).values()], seeded(seed)];
    return Array.from({ length: 100 }, () => {
      const found = keyFindings({ ...dataset, tables: shuffled(random, trios).slice(0, 14).flat() });
      return NAMES.map((name) => Boolean(found[name]?.interval) && covers(found[name], truth[name].estimate));
    });
  });
  NAMES.forEach((name, at) => {
    const coverage = report(
      `${name} covered`,
      hits.map((each) => each[at]),
    );
    expect.soft(coverage, name).toBeGreaterThanOrEqual(0.92);
    expect.soft(coverage, name).toBeLessThanOrEqual(0.99);
  });
});
