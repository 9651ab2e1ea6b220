import { type Command, InvalidArgumentError } from 'commander';
import { seeded } from '../base/random.js';
import { UserError } from '../chat/user-error.js';
import { numberFrom, seedOption } from './agent-options.js';
import { protocolInFile } from './protocol-flag.js';

interface PowerOptions {
  readonly protocol: string;
  readonly effect: number;
  readonly pilot?: string;
  readonly dropout: number;
  readonly seed: number;
}

function effectFrom(text: string): number {
  const effect = Number(text);
  if (effect !== 0 && Math.abs(effect) <= 1) return effect;
  throw new InvalidArgumentError(
    'It must be a difference in a share, from -1 to 1 and not 0. For 8 points, give 0.08.',
  );
}

async function power({ effect, dropout, seed, ...options }: PowerOptions): Promise<void> {
  const protocol = await protocolInFile(options.protocol, 'study');
  const [
    { designOf },
    { publishedSpread },
    { MOST_TRIOS, STUDIES, powerCurve, roughTrios },
    { publishedGain },
    { readPilot },
    { powerText },
    { default: progress },
  ] = await Promise.all([
    import('../analysis/power/design.js'),
    import('../analysis/power/spread.js'),
    import('../analysis/power/simulate.js'),
    import('../analysis/power/cost.js'),
    import('./pilot.js'),
    import('../report/study/power-text.js'),
    import('cli-progress'),
  ]);
  const reading = designOf(protocol);
  if ('problem' in reading) throw new UserError(`${options.protocol}: ${reading.problem}`);
  const { design } = reading;
  const pilot = options.pilot === undefined ? null : await readPilot(options.pilot, design);
  const plant = { design, effect, spread: pilot?.spread ?? publishedSpread(design.outcome.measure, design.colors) };
  if (roughTrios(plant) > MOST_TRIOS) {
    const about = Number((roughTrios(plant) * design.block).toPrecision(2)).toLocaleString('en-GB');
    throw new UserError(
      `An effect of ${effect} would need about ${about} trios, by formula. That is too many to simulate. Plan for a larger effect, or more games.`,
    );
  }

  // Drawn on standard error, and only at a terminal.
  const bar = new progress.SingleBar(
    { format: '{bar} {value}/{total} simulated studies', clearOnComplete: true, linewrap: true },
    progress.Presets.shades_classic,
  );
  bar.start(STUDIES, 0);
  const curve = powerCurve(plant, seeded(seed), (done) => bar.update(done));
  bar.stop();
  const gain = pilot?.gain ?? publishedGain(protocol.colors);
  process.stdout.write(powerText({ ...plant, protocol, curve, gain, dropout, pilot }));
}

export function addPower(program: Command): void {
  program
    .command('power')
    .description('work out how many people a study needs, and its cost')
    .requiredOption('--protocol <file>', 'a protocol file')
    .requiredOption('--effect <x>', 'the difference to detect in the primary outcome, such as 0.08', effectFrom)
    .option('--pilot <dir>', 'take the variances from this bundle, in place of the published figures')
    .option('--dropout <share>', 'the share of people who will drop out, such as 0.05', numberFrom(0, 0.5), 0)
    .addOption(seedOption())
    .action(power);
}
