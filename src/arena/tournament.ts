import { Piscina } from 'piscina';
import type { Model } from '../agents/model.js';
import { think } from '../agents/think.js';
import type { Question, Thought } from '../agents/thought.js';
import { type BySeat, bySeat } from '../game/seat.js';
import { type Batch, playBatch, type Series } from './batch.js';
import { ExecPlayer } from './exec-player.js';
import type { Entrant, Lineup } from './lineup.js';
import type { Player } from './match.js';
import { ModelPlayer, type ModelUse } from './model-player.js';
import { merged, type Tally } from './tally.js';

export interface Tournament extends Series {
  readonly lineup: Lineup;
  readonly games: number;
}

export interface Venue {
  readonly cores: number;
  /** For each move of an `exec:` agent. */
  readonly timeoutMs: number;
  /** Needed when the line-up has a model's policy. */
  readonly model: Model | null;
  /** Kills every `exec:` agent at once. */
  readonly signal: AbortSignal;
  readonly onGames: (count: number) => void;
}

export interface Results {
  readonly tally: Tally;
  readonly modelUse: BySeat<ModelUse | null>;
}

/**
 * Batches depend on the tournament alone, never on the cores, so neither do the results. Each batch starts
 * `exec:` agents afresh, which keeps that true of a program with its own seeded state, so they get few and long ones.
 */
function batchesOf({ lineup, games, ...series }: Tournament): Batch[] {
  const external = lineup.some(({ kind }) => kind === 'exec');
  const size = external ? Math.max(25, Math.ceil(games / 32)) : Math.min(500, Math.ceil(games / 200));
  return Array.from({ length: Math.ceil(games / size) }, (_, at) => ({
    ...series,
    from: at * size,
    to: Math.min(games, (at + 1) * size),
  }));
}

async function inLanes(
  batches: readonly Batch[],
  lanes: number,
  play: (batch: Batch) => Promise<Tally>,
): Promise<Tally> {
  const tallies: Tally[] = [];
  const queue = batches.entries();
  let failed = false;
  const lane = async (): Promise<void> => {
    for (const [at, batch] of queue) if (!failed) tallies[at] = await play(batch);
  };
  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } finally {
    failed = true;
  }
  return merged(tallies);
}

export async function runTournament(tournament: Tournament, venue: Venue): Promise<Results> {
  const { lineup, effort } = tournament;
  const batches = batchesOf(tournament);
  const lanes = Math.min(venue.cores, batches.length);
  const pool = new Piscina({
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: lanes,
    idleTimeout: 60_000,
  });
  const running = new Set<ExecPlayer>();
  const killAll = (): void => {
    for (const program of running) program.kill();
    running.clear();
  };
  venue.signal.addEventListener('abort', killAll);

  // Only the planner thinks for longer than it takes to reach a thread.
  const search = async (question: Question): Promise<Thought> =>
    question.policy === 'planner' ? pool.run({ ...question, effort }, { name: 'think' }) : think(question);
  const models = bySeat((place) => {
    const entrant = lineup[place];
    return entrant.kind === 'model' && venue.model !== null ? new ModelPlayer(entrant, venue.model, search) : null;
  });

  function seat(entrant: Entrant, model: ModelPlayer | null): Player {
    if (entrant.kind === 'search') {
      const { name, policy, style } = entrant;
      return { name, move: async (view, seed) => (await search({ policy, style, view, seed })).choice.move };
    }
    if (entrant.kind === 'exec') {
      const program = new ExecPlayer(entrant.name, entrant.command, venue.timeoutMs);
      running.add(program);
      return program;
    }
    if (model === null) throw new Error(`${entrant.name} needs a model.`);
    return model;
  }

  // The other lanes wait for the first game, so that a broken agent fails once and not on every core.
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });

  async function playHere(batch: Batch): Promise<Tally> {
    if (batch.from > 0) await opened;
    const players = bySeat((place) => seat(lineup[place], models[place]));
    const tally = await playBatch(players, batch, () => {
      open();
      venue.onGames(1);
    });
    const programs = players.filter((player) => player instanceof ExecPlayer);
    await Promise.all(programs.map((program) => program.close().then(() => running.delete(program))));
    return tally;
  }

  async function playInThread(batch: Batch): Promise<Tally> {
    const tally: Tally = await pool.run({ lineup, batch });
    venue.onGames(batch.to - batch.from);
    return tally;
  }

  try {
    const tally = await inLanes(
      batches,
      lanes,
      lineup.every(({ kind }) => kind === 'search') ? playInThread : playHere,
    );
    return { tally, modelUse: bySeat((place) => models[place]?.use ?? null) };
  } finally {
    venue.signal.removeEventListener('abort', killAll);
    killAll();
    await pool.destroy();
  }
}
