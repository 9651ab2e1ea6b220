/** Measures the reads, the judge and the assistant's speed, for docs/planner.md and docs/review.md. All games are simulated. */
import { parseArgs } from 'node:util';
import { readsOf } from '../src/agents/planner/reads.js';
import { think } from '../src/agents/think.js';
import { STYLES, type Style } from '../src/agents/thought.js';
import { searchPlayer } from '../src/arena/batch.js';
import { type Match, type Player, playMatch } from '../src/arena/match.js';
import { reviewGame } from '../src/arena/review-game.js';
import { amountOf } from '../src/game/chips.js';
import { proposerOf } from '../src/game/rules.js';
import { erring, humanLike } from './planner-erring.js';
import { haggler } from './planner-haggler.js';

const { values: flags } = parseArgs({
  options: { games: { type: 'string', default: '30' }, seed: { type: 'string', default: '2026' } },
});
const [games, seed] = [Number(flags.games), Number(flags.seed)];
/** Reads need no search, so they get this many times more games. */
const MORE_FOR_READS = 10;

const mean = (all: readonly number[]): number => all.reduce((sum, each) => sum + each, 0) / all.length;
const median = (all: readonly number[]): number => all.toSorted((a, b) => a - b)[all.length >> 1] ?? Number.NaN;
const share = (all: readonly boolean[]): string => `${(100 * mean(all.map(Number))).toFixed(1)}% of ${all.length}`;

function timed<T>(times: number[], work: () => T): T {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  times.push((user + system) / 1000);
  return result;
}

/** Self-play, with two, three and four colours in turn. */
async function matchesOf(player: Player, count: number): Promise<Match[]> {
  const matches: Match[] = [];
  for (let game = 0; game < count; game++)
    matches.push(await playMatch([player, player, player], 2 + (game % 3), seed, game));
  return matches;
}

async function measureReads(player: Player): Promise<void> {
  const reads = (await matchesOf(player, games * MORE_FOR_READS)).flatMap(({ deal, turns }) =>
    turns.flatMap((_, turn) => {
      const viewer = proposerOf(turn);
      return readsOf({ seat: viewer, values: deal[viewer], turns: turns.slice(0, turn) }).map((read) => {
        const value = amountOf(deal[read.seat], read.color);
        return { turn, holds: value >= read.low && value <= read.high, width: read.high - read.low };
      });
    }),
  );
  const summary = (from: number): string => {
    const kept = reads.filter(({ turn }) => turn >= from);
    return `${share(kept.map(({ holds }) => holds))}, ${mean(kept.map(({ width }) => width)).toFixed(0)} cents wide`;
  };
  console.log(`Reads of ${player.name}: hold ${summary(0)}. Last round: ${summary(6)}. Last turn: ${summary(8)}.`);
}

async function measureJudge(style: Style): Promise<void> {
  const times: number[] = [];
  const faulted = async (player: Player): Promise<string> => {
    const moves = (await matchesOf(player, games)).flatMap(({ deal, turns }) =>
      timed(times, () => reviewGame({ values: deal, turns }, { style, seed: seed + 1 })),
    );
    return share(moves.filter(({ kind }) => kind === 'offer').map(({ loss }) => loss > 0));
  };
  const advisor = searchPlayer({ kind: 'search', name: 'Advisor', policy: 'planner', style }, 1);
  console.log(
    `Offers faulted, ${style}: the Advisor's ${await faulted(advisor)}, human-like's ${await faulted(humanLike)}.`,
  );
  console.log(
    `  A whole game's review: median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms of CPU.`,
  );
}

/** Each decision of four-colour games, as an Advisor at the table would meet them, with its reads and its reason. */
async function measureAdvice(): Promise<void> {
  const times = { offers: [] as number[], answers: [] as number[] };
  const advised: Player = {
    name: 'advised',
    move: (view, moveSeed) =>
      timed(view.offer ? times.answers : times.offers, () =>
        think({ policy: 'planner', style: 'balanced', view, seed: moveSeed, explain: true }),
      ).choice.move,
  };
  for (let game = 0; game < 2 * games; game++) await playMatch([advised, humanLike, humanLike], 4, seed, game);
  const all = median([...times.offers, ...times.answers]);
  console.log(
    `Advice with its reason: median ${all.toFixed(0)} ms of CPU, and ${median(times.offers).toFixed(0)} ms for an offer.`,
  );
}

await measureAdvice();
for (const player of [humanLike, haggler, erring]) await measureReads(player);
for (const style of STYLES) await measureJudge(style);
