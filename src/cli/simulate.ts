import { availableParallelism, constants } from 'node:os';
import type { Command } from 'commander';
import { parseLineup } from '../arena/lineup.js';
import type { ColorCount } from '../game/chips.js';
import { effortOption, modelFor, numberFrom, seedOption, wholeNumberFrom } from './agent-options.js';

interface SimulateOptions {
  readonly agents: string;
  readonly colors: ColorCount;
  readonly games: number;
  readonly seed: number;
  readonly effort: number;
  readonly cores: number;
  readonly timeout: number;
  readonly rotate: boolean;
  readonly json: boolean;
}

/** Every decision would fall back, so the score would be the planner's. */
function giveUp(): void {
  process.stderr.write('The model’s provider refused the key or the model’s name. "chiptable doctor" says which.\n');
  process.exit(1);
}

async function simulate({ agents, colors, games, seed, effort, rotate, ...options }: SimulateOptions): Promise<void> {
  const tournament = { lineup: parseLineup(agents), colors, games, seed, effort, rotate };
  const speaker = tournament.lineup.find(({ kind }) => kind === 'model');
  const model = speaker === undefined ? null : await modelFor(speaker.name, giveUp);
  const [{ runTournament }, { describeStandings, standingsOf }, { default: progress }] = await Promise.all([
    import('../arena/tournament.js'),
    import('../arena/standings.js'),
    import('cli-progress'),
  ]);

  // Drawn on standard error, and only at a terminal.
  const bar = new progress.SingleBar(
    { format: '{bar} {value}/{total} games, {eta_formatted} left', clearOnComplete: true, linewrap: true },
    progress.Presets.shades_classic,
  );
  // `exec:` agents run in process groups of their own, which Ctrl-C does not reach.
  const leaving = new AbortController();
  process.once('exit', () => leaving.abort());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      bar.stop();
      process.exit(128 + constants.signals[signal]);
    });
  }

  bar.start(games, 0);
  const venue = {
    cores: options.cores,
    timeoutMs: options.timeout * 1000,
    model,
    signal: leaving.signal,
    onGames: (count: number) => bar.increment(count),
  };
  const standings = standingsOf(tournament, await runTournament(tournament, venue).finally(() => bar.stop()));
  process.stdout.write(options.json ? `${JSON.stringify(standings)}\n` : describeStandings(standings));
  if (options.json && standings.seats.some(({ modelUse }) => (modelUse?.fallbacks ?? 0) > 0)) {
    process.stderr.write(
      'Some decisions fell back to the planner, so this is not the model’s own score. See modelUse.\n',
    );
  }
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('play a tournament between agents')
    .requiredOption(
      '--agents <A,B,C>',
      'three agents, such as planner:cooperative,bayesian,exec:./mine, or one for every seat',
    )
    .option('--colors <k>', '2, 3 or 4', wholeNumberFrom(2, 4), 3)
    .option('--games <n>', 'how many games', wholeNumberFrom(1, 100_000_000), 100)
    .addOption(seedOption())
    .option('--rotate', 'move the agents on by one seat after each game', false)
    .addOption(effortOption())
    .option(
      '--cores <n>',
      'how many cores to use; the results are the same',
      wholeNumberFrom(1, 1024),
      availableParallelism(),
    )
    .option('--timeout <seconds>', 'how long an exec: agent may take over a move', numberFrom(0.1, 3600), 15)
    .option('--json', 'print one JSON object', false)
    .action(simulate);
}
