import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { program } from '../arena/programs.js';
import { startFakeOpenAi } from '../fakes/models/fake-openai.js';
import { BINARY, run, start } from './agent-process.js';

const simulate = async (agents: string, options: string, settings = {}) => {
  const { status, stdout, stderr } = await run(
    ['simulate', '--agents', agents, '--json', ...options.split(' ')],
    '',
    settings,
  );
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
};

it('prints a table beside the published figures', async () => {
  const { status, stdout, stderr } = await run(['simulate', '--agents', 'bayesian', '--colors', '3', '--games', '600']);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^600 simulated games, 3 colours, seed 1\n/);
  expect(stdout).toMatch(/This line-up +0\.(79|80|81)\d +0\.00\d +0\.\d{3} to 0\.\d{3}\n/);
  expect(stdout).toMatch(/Bayesian \(published\) +0\.80 +0\.03\n/);
  expect(stdout).toMatch(/\n2 +bayesian +\$\d\.\d\d /);
  expect(stdout).toMatch(/Acceptance rate of offers +\d+% +51%\n/);
});

it('gives the same results on any number of cores, and others for another seed', { tags: 'slow' }, async () => {
  const play = (options: string) =>
    simulate('planner:cooperative,human-like,bayesian', `--colors 2 --games 9 --effort 0.01 ${options}`);
  const alone = await play('--cores 1');
  expect(await play('--cores 3')).toEqual(alone);
  expect((await play('--cores 1 --seed 2')).totalGain).not.toEqual(alone.totalGain);
});

it('scores the Bayesian agent the same through exec: as built in', { tags: 'slow' }, async () => {
  const outside = await simulate(
    `bayesian,exec:"${process.execPath}" "${BINARY}" agent --policy bayesian,human-like`,
    '--games 30 --rotate --timeout 120',
  );
  const inside = await simulate('bayesian,bayesian,human-like', '--games 30 --rotate');
  const gains = ({ seats }: typeof inside) => seats.map(({ gain }: typeof inside) => gain.mean);
  expect(gains(outside)).toEqual(gains(inside));
});

it('gives a program with a memory the same results on any number of cores', { tags: 'slow' }, async () => {
  const moody = program(`let asked = 0; serve((view) => view.offer ? { accept: ++asked % 3 === 0 } : { offer: null })`);
  const play = (cores: number) =>
    simulate(`exec:${moody},bayesian,bayesian`, `--games 60 --timeout 120 --cores ${cores}`);
  expect(await play(3)).toEqual(await play(1));
});

it('names the game, turn and seat of a cheat', async () => {
  const cheat = program(
    `serve((view) => view.offer ? { accept: false } : { offer: { give: { color: 'red', count: 11 }, get: { color: 'green', count: 1 } } })`,
  );
  expect(await run(['simulate', '--agents', `bayesian,exec:${cheat},bayesian`, '--timeout', '120'])).toEqual({
    status: 1,
    stdout: '',
    stderr: `Game 1, turn 2, seat 1: exec:${cheat} made an illegal offer: the proposer offers 11 red but holds 10.\n`,
  });
});

it('takes a hung program with it when interrupted', async () => {
  const stuck = program(`console.error('started'); setInterval(() => {}, 1000)`);
  const child = start(['simulate', '--agents', `exec:${stuck},bayesian,bayesian`, '--timeout', '600']);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  // The program shares standard error, which closes only when it too has gone.
  expect(await once(child, 'close')).toEqual([130, null]);
});

it('counts a model’s fallbacks, and warns that the score is not its own', async () => {
  const model = await startFakeOpenAi();
  onTestFinished(model.close);
  const options = '--colors 2 --games 1 --effort 0.01';
  const clean = (await simulate('llm,bayesian,bayesian', options, model.settings)).seats[0].modelUse;
  expect(clean).toEqual({ model: 'gpt-6-luna', decisions: model.requests.length, fallbacks: 0, causes: {} });
  const { stdout } = await run(['simulate', '--agents', 'llm,bayesian,bayesian', ...options.split(' ')], '', {
    ...model.settings,
    MODEL_CALLS_PER_DAY: 1,
  });
  expect(stdout).toMatch(
    /llm on gpt-6-luna: (\d) of \d decisions fell back \(capped \1\)\. The planner made those moves, so this is NOT the model's own score\./,
  );
});

it('stops when the model’s key is refused, and gives no score', async () => {
  const model = await startFakeOpenAi();
  onTestFinished(model.close);
  model.always({ status: 401, message: 'Incorrect API key.' });
  const result = await run(['simulate', '--agents', 'llm,bayesian,bayesian', '--games', '1'], '', model.settings);
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('refused the key') });
});

it.each([
  ['--agents bayesian,planner', 'Name three agents, or one for every seat.'],
  ['--agents bayesian --colors 5', 'It must be a whole number from 2 to 4.'],
  ['--agents bayesian --games 0', 'It must be a whole number from 1 to'],
  ['--agents bayesian,llm-refined,bayesian', 'llm-refined needs a language model.'],
])('refuses %s', async (args, message) => {
  expect(await run(['simulate', ...args.split(' ')])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
