import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { paragraphsOf } from '../chat/plain-text.js';
import { UserError } from '../chat/user-error.js';
import type { PresetName, Protocol } from '../classroom/protocol.js';
import type { RehearsedCourse } from '../rehearsal/rehearse.js';
import { counted } from '../screens/words.js';
import { seedOption, wholeNumberFrom } from './agent-options.js';
import { protocolInFile } from './protocol-flag.js';

interface RehearseOptions {
  readonly players: number;
  readonly preset?: PresetName;
  readonly protocol?: string;
  readonly seed: number;
  readonly late: number;
  readonly dropouts: number;
  readonly homework?: boolean;
  readonly course?: boolean;
  readonly out: string;
}

async function protocolFrom({ preset, protocol: file, homework }: RehearseOptions): Promise<Protocol> {
  const { PRESETS, HOMEWORK } = await import('../classroom/presets.js');
  if (file === undefined) return homework ? HOMEWORK : PRESETS[preset ?? 'lesson'];
  const protocol = await protocolInFile(file, preset ?? 'lesson');
  if (preset !== undefined && protocol.preset !== preset) {
    throw new UserError(
      `${file} is built on the ${protocol.preset} preset, but --preset says ${preset}. Leave one of them out.`,
    );
  }
  return protocol;
}

async function writeCourse({ store, now, classes, gradebook, weeks }: RehearsedCourse, out: string): Promise<void> {
  const { writeBundle } = await import('./write-bundle.js');
  let games = 0;
  for (const [index, { id }] of classes.entries())
    games += await writeBundle(store, { classId: id, now, simulated: true }, join(out, `week-${index + 1}`));
  for (const { name, bytes } of gradebook.files ?? []) await writeFile(join(out, `simulated-${name}`), bytes);
  const words = paragraphsOf(weeks, (span) => (typeof span === 'string' ? span : 'bold' in span ? span.bold : ''));
  await writeFile(join(out, 'weeks.txt'), `${[weeks.title, ...words].join('\n\n')}\n`);
  process.stdout.write(
    `Wrote a simulated course of ${counted(games, 'game')} to ${out}: a folder for each week, simulated-grades.csv and weeks.txt\n`,
  );
}

async function run(options: RehearseOptions): Promise<void> {
  const { players, late, dropouts, seed, out } = options;
  if (late >= players)
    throw new UserError('--late must be fewer than --players, so that someone is there at the start.');
  if (late + dropouts > players) throw new UserError('--late and --dropouts together cannot be more than --players.');
  const chosen = await protocolFrom(options);
  const [
    { rehearse, rehearseCourse, rehearseHomework },
    { REHEARSAL_EFFORT },
    { COMMANDS },
    { needsModel },
    { mapAssistants, variantsOf },
    { isStudy },
    { prepareFolder, writeBundle },
    { openLog },
    { default: progress },
  ] = await Promise.all([
    import('../rehearsal/rehearse.js'),
    import('../rehearsal/stage.js'),
    import('../../commands/index.js'),
    import('../table/options.js'),
    import('../classroom/arms.js'),
    import('../analysis/study/plan.js'),
    import('./write-bundle.js'),
    import('./log.js'),
    import('cli-progress'),
  ]);
  if (!chosen.bots && players < 3) throw new UserError('This protocol has no bots, so it needs at least 3 players.');
  await prepareFolder(out, { simulated: true, ofClass: true });
  const say = (line: string): void => void process.stderr.write(`${line}\n`);
  say(
    `Rehearsing with ${players} simulated ${players === 1 ? 'person' : 'people'}. The assistant has ${REHEARSAL_EFFORT * 100}% of its usual search budget.`,
  );
  for (const assistant of new Set(
    variantsOf(chosen)
      .filter(needsModel)
      .map((each) => each.assistant),
  ))
    say(`A rehearsal calls no model, so the planner stands in for the ${assistant} assistant.`);
  const { prolific, ...inRoom } = chosen;
  if (prolific !== undefined)
    say('Everyone joins as in a room, so Prolific’s link, waiting room and completion codes are not rehearsed.');
  const protocol: Protocol = mapAssistants(inRoom, (each) => (needsModel(each) ? { assistant: 'planner' } : each));
  const tables = options.homework ? players : Math[chosen.bots ? 'ceil' : 'floor'](players / 3);
  const games = tables * protocol.modes.length;
  const bar = new progress.SingleBar(
    { format: '{bar} {value}/{total} games', clearOnComplete: true, linewrap: true },
    progress.Presets.shades_classic,
  );
  bar.start(games, 0);
  const onProgress = (ended: number): void => bar.update(Math.min(ended, games));
  const plan = { protocol, players, late, dropouts, seed, commands: COMMANDS, log: openLog('warn'), onProgress };
  if (options.course) return writeCourse(await rehearseCourse(plan).finally(() => bar.stop()), out);
  const { store, classroom, now } = await (options.homework ? rehearseHomework : rehearse)(plan).finally(() =>
    bar.stop(),
  );
  const written = await writeBundle(store, { classId: classroom.id, now, simulated: true }, out);
  const minutes = Math.round((now - (classroom.start?.at ?? now)) / 60_000);
  const length = options.homework ? '' : ` In a room that would take about ${counted(minutes, 'minute')}.`;
  const page = join(out, isStudy(protocol) ? 'results.html' : 'debrief.html');
  process.stdout.write(`Wrote ${counted(written, 'simulated game')} to ${out}.${length} Open ${page}\n`);
}

export function addRehearse(program: Command): void {
  program
    .command('rehearse')
    .description('run a class of simulated people, and write its bundle')
    .requiredOption('--players <n>', 'how many people', wholeNumberFrom(1, 2000))
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(
      new Option('--preset <name>', 'the kind of class (default: lesson)').choices(['lesson', 'workshop', 'study']),
    )
    .option('--protocol <file>', 'a protocol file')
    .addOption(
      new Option('--homework', 'rehearse homework: each person plays alone against bots').conflicts([
        'course',
        'preset',
        'late',
      ]),
    )
    .option('--course', 'rehearse a course: the class, a homework, and the class again')
    .option('--late <n>', 'how many of them arrive after the start', wholeNumberFrom(0, 2000), 0)
    .option('--dropouts <n>', 'how many of them vanish in mid-game', wholeNumberFrom(0, 2000), 0)
    .addOption(seedOption())
    .action(run);
}
