import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bundleOf } from '../../src/analysis/bundle/bundle.js';
import { armedClass } from '../analysis/study/armed-class.js';
import { answerAll, Lesson } from '../bot/class/class-rig.js';
import { Rig } from '../bot/rig.js';
import { scratchFolder, sqlite } from '../store/databases.js';
import { chiptable, sheet } from './binary.js';

const SHORT = { preset: 'study', colors: 2, modes: ['delegate'], quiz: [], survey: [], ratings: [], closing: [] };
const arms = [{ name: 'plain' }, { name: 'veto', vetoSeconds: 15 }];

function run(command: string, protocol: object, args: string[] = [], folder = scratchFolder()) {
  writeFileSync(join(folder, 'mine.json'), JSON.stringify(protocol));
  return chiptable(folder, [command, '--protocol', 'mine.json', ...args]);
}

describe('chiptable power', () => {
  it('gives the trios for 80% power, and prices them with the dropouts', () => {
    const pay = { baseCents: 500, bonus: 'mean', rate: 0 };
    const { stdout } = run('power', { arms, pay }, ['--effect', '0.1', '--dropout', '0.1']);
    const [trios, inArm] = /^80% power needs (\d+) trios, (\d+) in each of 2 arms/.exec(stdout).slice(1).map(Number);
    expect(trios).toBe(2 * inArm);
    const people = 6 * Math.ceil(inArm / 0.9 ** 3);
    expect(stdout).toContain(
      `Likely cost: $${(people * 5).toLocaleString('en-GB')}, for ${people} people at $5.00 each.`,
    );
    expect(stdout).toContain('standard deviation is 0.208');
  });

  it('takes the variances from a pilot, however a spreadsheet saved it, and says that it was simulated', {
    tags: 'slow',
  }, () => {
    const folder = scratchFolder();
    const { dataset, logs } = armedClass(['a', 'b'], { players: 36 });
    const files = bundleOf(dataset, logs, { classBundle: false });
    const resaved = (text: string) => `\ufeff${text.replaceAll('true', 'TRUE').replaceAll('\n', '\r\n')}`;
    const outputs = [String, resaved].map((save, index) => {
      mkdirSync(join(folder, `pilot${index}`));
      for (const { name, text } of files) writeFileSync(join(folder, `pilot${index}`, name), save(text));
      const protocol = { arms, primaryOutcome: { measure: 'uptake' } };
      return run('power', protocol, ['--effect', '0.1', '--pilot', `pilot${index}`], folder).stdout;
    });
    expect(outputs[0]).toMatch(/a pilot of 12 trios.*SIMULATED/);
    expect(outputs[1]).toBe(outputs[0]);
    expect(run('power', { colors: 2 }, ['--effect', '0.1', '--pilot', 'pilot0'], folder).stderr).toContain(
      'with 2 colours',
    );
  });

  it.each([
    [['--effect', '8'], 'give 0.08'],
    [['--effect', '0.0001'], 'too many to simulate'],
    [['--effect', '0.1', '--pilot', 'nowhere'], 'games.csv: there is no such file'],
  ])('refuses %j', { tags: 'slow' }, (args, words) => {
    expect(run('power', { arms }, args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });
});

describe('chiptable preregister', () => {
  it('states the plan, and the hash that a class then freezes', async () => {
    const protocol = { ...SHORT, arms, primaryOutcome: { measure: 'uptake' }, exclusions: { timeouts: 4 } };
    const { start } = await (await Lesson.started(3, 'study', protocol)).classroom();
    const { stdout } = run('preregister', protocol);
    expect(stdout).toContain(`SHA-256 of the frozen protocol: \`${start.hash}\``);
    for (const words of ['`veto`: vetoSeconds 15', 'blocks of 2', 'Uptake (primary)', 'excluded at 4 or more', 'Holm'])
      expect(stdout).toContain(words);
  });

  it('gives both hashes where the bot settles an arm’s assistant', { tags: 'slow' }, async () => {
    const protocol = {
      ...SHORT,
      arms: [
        { name: 'a', assistant: 'bayesian' },
        { name: 'b', assistant: 'default' },
      ],
    };
    const { start } = await (await Lesson.started(3, 'study', protocol)).classroom();
    const { stdout } = run('preregister', protocol);
    expect(stdout).toContain(`with no language model: \`${start.hash}\``);
    expect(new Set(stdout.match(/[\da-f]{64}/g)).size).toBe(2);
  });
});

it('analyses runs of one protocol as one study, and runs of two only apart', { tags: 'slow' }, async () => {
  const folder = scratchFolder();
  const DATABASE_URL = `file:${join(folder, 'chiptable.db')}`;
  const rig = await Rig.start({ store: await sqlite.open(DATABASE_URL) });
  const ids = [];
  for (const changes of [{ title: 'Monday' }, { title: 'Tuesday' }, { colors: 3 }]) {
    const lesson = new Lesson(rig, rig.user('Host'));
    await lesson.host.type('/chips class open study');
    const text = JSON.stringify({ ...SHORT, arms, ...changes });
    await lesson.host.fill('Change protocol', {}, { file: { name: 'protocol.json', text } });
    for (const seat of [1, 2, 3]) await answerAll(await lesson.arrive(rig.user(`Player ${ids.length}-${seat}`)));
    await lesson.host.type('/chips class start');
    await lesson.playOut();
    await rig.pass(1000);
    ids.push((await lesson.classroom()).id);
  }
  const exported = (out: string, ...classes: string[]) =>
    chiptable(folder, ['export', '--out', out, ...classes.flatMap((id) => ['--class', id])], { env: { DATABASE_URL } });
  const has = (...path: string[]) => existsSync(join(folder, ...path));

  exported('one', ids[0]);
  expect(exported('one', ids[0], ids[1]).stderr).toContain('analysed as one study');
  const summary = JSON.parse(readFileSync(join(folder, 'one', 'summary.json'), 'utf8'));
  expect(summary).toMatchObject({ games: 2, flow: { groups: 2, seated: 6 } });
  expect(summary.caveats.map(({ kind }) => kind)).toContain('pooled');
  expect([has('one', 'results.html'), has('one', 'debrief.html')]).toEqual([true, false]);

  expect(exported('two', ids[0], ids[2]).stderr).toContain('different protocols, which differ in colors.');
  expect(sheet(join(folder, 'two'), 'games.csv')).toHaveLength(2);
  expect([has('two', 'summary.json'), has('two', ids[2], 'results.html')]).toEqual([false, true]);
});
