import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { passes, trade, wildViews } from '../agents/views.js';
import { startFakeOpenAi } from '../fakes/models/fake-openai.js';
import { run, start } from './agent-process.js';

const values = { green: 50, red: 20 };
const OPENING = { seat: 0, values, turns: [] };
const lines = (...views: unknown[]) => views.map((view) => `${JSON.stringify(view)}\n`).join('');

it('replies to each line before the next arrives', async () => {
  const child = start(['agent', '--policy', 'bayesian']);
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(lines({ seat: 1, values, turns: [], offer: trade(3, 'green', 4, 'red') }));
  expect((await replies.next()).value).toBe('{"accept":true}');
  child.stdin.write(lines({ seat: 0, values: { green: 50, red: 100 }, turns: [], offer: null }));
  expect((await replies.next()).value).toBe(JSON.stringify({ offer: trade(9, 'green', 10, 'red') }));
});

it('gives a request the same reply wherever it stands, and other replies under another seed', {
  tags: 'slow',
}, async () => {
  const views = wildViews(2);
  const replies = async (asked: unknown[], seed: string) =>
    (await run(['agent', '--policy', 'human-like', '--seed', seed], lines(...asked))).stdout.trim().split('\n');
  const forwards = await replies(views, '7');
  expect(forwards).toHaveLength(views.length);
  expect((await replies(views.toReversed(), '7')).toReversed()).toEqual(forwards);
  expect(await replies(views, '8')).not.toEqual(forwards);
});

it('takes a style from either option', { tags: 'slow' }, async () => {
  const reply = async (...args: string[]) =>
    (await run(['agent', '--effort', '0.1', '--policy', ...args], lines(OPENING))).stdout;
  const cooperative = await reply('planner', '--style', 'cooperative');
  expect(await reply('planner:cooperative')).toBe(cooperative);
  expect(await reply('planner', '--style', 'competitive')).not.toBe(cooperative);
});

it.each([
  [{ seat: 1, values, turns: [] }, 'Line 2, turn 1: seat 0 proposes, so seat 1 needs an offer to answer.'],
  [
    { ...OPENING, offer: trade(1, 'red', 1, 'green') },
    'Line 2, turn 1: seat 0 proposes, so it cannot answer an offer.',
  ],
  [{ ...OPENING, turns: passes(9) }, 'Line 2, turn 10: a game has only 9 turns.'],
  [
    { ...OPENING, turns: passes(1), offer: trade(11, 'red', 1, 'green') },
    'Line 2, turn 2: the proposer offers 11 red but holds 10.',
  ],
  [
    { seat: 1, values, turns: [{ offer: trade(1, 'blue', 1, 'red'), partner: 1 }] },
    'Line 2, turn 1: blue is not in this game.',
  ],
  [{ ...OPENING, values: { green: 50, red: 25 } }, 'Line 2: values.red: a value must be 10, 20, ... or 100 cents.'],
])('refuses %j, after answering the line before', async (view, message) => {
  const { status, stdout, stderr } = await run(['agent', '--policy', 'bayesian'], lines(OPENING, view, OPENING));
  expect([status, stdout.trim().split('\n').length, stderr]).toEqual([1, 1, `${message}\n`]);
});

it.each([
  [['--policy', 'oracle'], 'There is no policy "oracle". Choose from bayesian, planner'],
  [['--policy', 'llm'], 'llm needs a language model. Set GEMINI_API_KEY'],
  [['--policy', 'planner', '--seed', 'soon'], 'It must be a whole number'],
])('refuses the options %j', async (args, message) => {
  expect(await run(['agent', ...args], lines(OPENING))).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it('plays a model’s move, and says when the planner had to step in', async () => {
  const model = await startFakeOpenAi();
  onTestFinished(model.close);
  model.script({ json: { reason: 'It pays.', offer: trade(2, 'red', 1, 'green') } }, { blocked: 'reply' });
  const { stdout, stderr } = await run(
    ['agent', '--policy', 'llm', '--effort', '0.01'],
    lines(OPENING, OPENING),
    model.settings,
  );
  const [first, second] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(first).toEqual({ offer: trade(2, 'red', 1, 'green') });
  expect(second.offer.give.count).toBeGreaterThan(2);
  expect(stderr).toBe("The model gave nothing usable (blocked), so this move is the planner's.\n");
});
