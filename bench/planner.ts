/** The planner against its targets, with its calibration and speed, and a check of the two baseline agents. */

import { availableParallelism, cpus } from 'node:os';
import { Command } from 'commander';
import { Piscina } from 'piscina';
import { STYLES, type Style } from '../src/agents/thought.js';
import { type Match, type Player, playMatch } from '../src/arena/match.js';
import { type Habit, PEOPLE } from '../src/arena/people.js';
import { columns } from '../src/arena/standings.js';
import { effortOption, seedOption, wholeNumberFrom } from '../src/cli/agent-options.js';
import { PUBLISHED_SURPLUS } from '../src/game/published.js';
import { STANDARD_RULES } from '../src/game/rule-set.js';
import { scoreGame } from '../src/game/score.js';
import { COLOR_COUNTS, calibrationError, type Figure, figureOf, gainRatio, scaledSurplus } from './planner-figures.js';
import { type Company, cpuMs, type Job, type Pair, playerOf, type Timing } from './planner-games.js';
import { haggler } from './planner-haggler.js';
import { acceptanceByBand, BANDS, habitsOf, mean, quantile } from './planner-people.js';

const { games, seed, effort, cores } = new Command('npm run bench --')
  .option('--games <n>', 'deals for each colour count in a typical cell', wholeNumberFrom(6, 1_000_000), 30)
  .option('--cores <n>', 'how many cores to use', wholeNumberFrom(1, 1024), availableParallelism())
  .addOption(seedOption())
  .addOption(effortOption())
  .parse()
  .opts<{ games: number; seed: number; effort: number; cores: number }>();

/** Multiples of `games`. Noisy opponents and close targets need more deals; self-play costs three planners a game. */
const SIZES: Readonly<Record<Style, Partial<Record<Company, number>>>> = {
  balanced: { planners: 1, 'announced planners': 0.5, bayesian: 1, 'human-like': 6, haggler: 2 },
  competitive: { bayesian: 1, 'human-like': 4, haggler: 1 },
  cooperative: { planners: 1, bayesian: 2, 'human-like': 1, haggler: 1 },
};
const BASELINE_GAMES = 3000;
const DEALS_A_JOB = 15;

const poolOf = (threads: number): Piscina =>
  new Piscina({
    filename: new URL('./planner-worker.mjs', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
const show = ({ mean: value, error }: Figure): string => `${value.toFixed(3)} (${error.toFixed(3)})`;
const section = (title: string, table: string): void => console.log(`\n${title}\n${table}`);

async function selfPlay(player: Player, colors: number): Promise<Match[]> {
  const matches: Match[] = [];
  for (let game = 0; game < BASELINE_GAMES; game++)
    matches.push(await playMatch([player, player, player], colors, seed, game));
  return matches;
}

function surplusOf(matches: readonly Match[]): Figure {
  return figureOf(matches.flatMap(({ deal, turns }) => scoreGame(deal, turns, STANDARD_RULES).scaledSurplus ?? []));
}

async function checkBayesian(): Promise<void> {
  const rows = [['Colours', 'Scaled surplus', 'Published', 'Games a second', 'Games a CPU second']];
  for (const colors of COLOR_COUNTS) {
    const [wall, cpu] = [performance.now(), cpuMs()];
    const surplus = surplusOf(await selfPlay(playerOf('bayesian'), colors));
    const speeds = [performance.now() - wall, cpuMs() - cpu].map((ms) => ((BASELINE_GAMES * 1000) / ms).toFixed(0));
    rows.push([String(colors), show(surplus), show(PUBLISHED_SURPLUS.Bayesian[colors]), ...speeds]);
  }
  section(`Bayesian self-play, ${BASELINE_GAMES} games a row, played and scored on one core`, columns(rows));
}

async function checkPeople(): Promise<void> {
  const [fitted, hagglers]: [Match[][], Match[][]] = [[], []];
  for (const colors of COLOR_COUNTS) {
    fitted.push(await selfPlay(playerOf('human-like'), colors));
    hagglers.push(await selfPlay(haggler, colors));
  }
  const list = (numbers: readonly number[], digits = 2): string =>
    numbers.map((each) => each.toFixed(digits)).join(' / ');
  const habits = [fitted, hagglers].map((series) => series.map(habitsOf));
  const bands = [fitted, hagglers].map((series) => acceptanceByBand(series.flat()));
  section(
    `Simulated people in self-play, ${BASELINE_GAMES} games each of 2 / 3 / 4 colours`,
    columns([
      ['', 'People', 'human-like', 'haggler'],
      [
        'Scaled surplus',
        list(COLOR_COUNTS.map((colors) => PUBLISHED_SURPLUS.People[colors].mean)),
        ...[fitted, hagglers].map((series) => list(series.map((matches) => surplusOf(matches).mean))),
      ],
      ...(Object.keys(PEOPLE) as Habit[]).map((habit) => [
        habit,
        list(PEOPLE[habit]),
        ...habits.map((each) => list(each.map((found) => found[habit]))),
      ]),
      ...BANDS.map(({ name, people }, band) => [
        `Accepted at a gain of ${name}`,
        list([people], 3),
        ...bands.map((rates) => list(rates.slice(band, band + 1), 3)),
      ]),
    ]),
  );
}

async function checkSpeed(): Promise<void> {
  const pool = poolOf(1);
  const timings: Timing[] = await pool.run({ games: 60, seed, effort }, { name: 'timeDecisions' });
  const light: Timing[] = await pool.run({ games: 300, seed: seed + 1, effort: 0.01 }, { name: 'timeDecisions' });
  await pool.destroy();
  const row = (name: string, some: readonly Timing[]): string[] => [
    name,
    String(some.length),
    ...(['wallMs', 'cpuMs'] as const).flatMap((clock) =>
      [0.5, 1].map((share) =>
        quantile(
          some.map((each) => each[clock]),
          share,
        ).toFixed(1),
      ),
    ),
  ];
  section(
    'Milliseconds for a four-colour decision, in one worker thread',
    columns([
      ['', 'Decisions', 'Median', 'Worst', 'Median CPU', 'Worst CPU'],
      row('All', timings),
      row(
        'Offers',
        timings.filter(({ offering }) => offering),
      ),
      row('All, at effort 0.01', light),
    ]),
  );
}

async function playCell(pool: Piscina, style: Style, company: Company, size: number): Promise<Pair[]> {
  const deals = Math.ceil((games * size) / 3) * 3;
  const jobs = COLOR_COUNTS.flatMap((colors) =>
    Array.from({ length: Math.ceil(deals / DEALS_A_JOB) }, (_, at): Job => {
      const from = at * DEALS_A_JOB;
      return { style, company, colors, seed, effort, from, to: Math.min(deals, from + DEALS_A_JOB) };
    }),
  );
  const pairs: Pair[][] = await Promise.all(jobs.map((job) => pool.run(job, { name: 'playPairs' })));
  return pairs.flat();
}

/** Each measure of a cell, with its target where it has one. */
function measuresOf(style: Style, company: Company, pairs: readonly Pair[]): [string, Figure, number | undefined][] {
  if (company === 'planners' || company === 'announced planners') {
    const aimed = company === 'planners';
    return [
      ['scaled surplus', scaledSurplus(pairs, false), aimed && style === 'cooperative' ? 0.91 : undefined],
      ['less Bayesian self-play', scaledSurplus(pairs, true), aimed && style === 'balanced' ? 0.08 : undefined],
    ];
  }
  const targets: Partial<Record<`${Style} ${Company}`, readonly [number | undefined, number?]>> = {
    'balanced bayesian': [1.3],
    'balanced human-like': [1.1, 1],
    'competitive bayesian': [1.4],
    'competitive human-like': [1.15],
    'cooperative bayesian': [1],
    'cooperative human-like': [undefined, 1.2],
  };
  const [own, others] = targets[`${style} ${company}`] ?? [];
  return [
    ['own gain ×', gainRatio(pairs, 'own'), own],
    ['opponents’ gain ×', gainRatio(pairs, 'others'), others],
  ];
}

async function checkPlanner(): Promise<void> {
  const pool = poolOf(cores);
  const strength = [['Style', 'At a table of', 'Measure', 'Games', 'Mean (s.e.)', 'Target', '']];
  const calibration = [['Style', 'At a table of', 'Offers', 'Stated', 'Taken', 'Calibration error']];
  for (const style of STYLES) {
    for (const [company, size] of Object.entries(SIZES[style]) as [Company, number][]) {
      const pairs = await playCell(pool, style, company, size);
      for (const [measure, figure, target] of measuresOf(style, company, pairs)) {
        const verdict = target === undefined ? [] : [target.toFixed(2), figure.mean >= target ? 'met' : 'missed'];
        strength.push([style, company, measure, String(pairs.length), show(figure), ...verdict]);
        console.error(`${style}, ${company}, ${measure} ${show(figure)}`);
      }
      const forecasts = pairs.flatMap((pair) => pair.forecasts);
      const rates = [
        mean(forecasts.map(([chance]) => chance)),
        mean(forecasts.map(([, traded]) => Number(traded))),
        calibrationError(pairs),
      ];
      calibration.push([style, company, String(forecasts.length), ...rates.map((rate) => rate.toFixed(3))]);
    }
  }
  await pool.destroy();
  section(
    'The planner: means over 2, 3 and 4 colours; × is against the Bayesian agent in the same seat with the same luck',
    columns(strength, 3),
  );
  section(
    'Its chance of acceptance (the aim is an error under 0.05; a small sample inflates it)',
    columns(calibration, 2),
  );
}

console.log(
  `Simulated games. Seed ${seed}, effort ${effort}, Node ${process.version}, ${cpus()[0]?.model ?? 'unknown processor'}.`,
);
await checkBayesian();
await checkPeople();
await checkSpeed();
await checkPlanner();
