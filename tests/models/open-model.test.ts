import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { Conversation } from '../../src/agents/llm/conversation.js';
import { type ModelOptions, type ModelSettings, openModel } from '../../src/models/open-model.js';
import { completionRequest } from '../../src/models/openai.js';
import { CALLS_AT_ONCE } from '../../src/models/paced-model.js';
import { startFakeGemini } from '../fakes/models/fake-gemini.js';
import type { Step } from '../fakes/models/fake-model-server.js';
import { startFakeOpenAi } from '../fakes/models/fake-openai.js';

const schema = {
  type: 'object',
  properties: { words: { type: 'string' } },
  required: ['words'],
  additionalProperties: false,
};
const request = { system: 'Be brief.', prompt: 'Say hello.', schema, deadlineMs: 60_000 };
const NOON = Date.UTC(2026, 0, 5, 12);

function open(settings: ModelSettings, options?: ModelOptions) {
  const model = openModel(settings, options);
  if (model === null) throw new Error('No model was opened.');
  return { model, failure: async (deadlineMs = 60_000) => (await model.complete({ ...request, deadlineMs })).failure };
}

describe.each([
  ['Gemini', startFakeGemini],
  ['OpenAI', startFakeOpenAi],
  ['a local server with no key', () => startFakeOpenAi({ local: true })],
])('a model behind %s', (name, start) => {
  let fake: Awaited<ReturnType<typeof start>>;
  let time: number;
  const now = () => time;
  beforeEach(async () => {
    fake = await start();
    time = NOON;
  });
  afterEach(() => fake.close());

  it('sends the prompt and schema, and returns the text with its tokens', async () => {
    fake.script({ text: '{"words":"Hello."}' });
    const reply = await open(fake.settings).model.complete(request);
    expect(reply).toMatchObject({ text: '{"words":"Hello."}', failure: null, inputTokens: 120, outputTokens: 30 });
    expect(fake.requests).toMatchObject([{ system: 'Be brief.', prompt: 'Say hello.', schema }]);
  });

  it.each<[Step, string]>([
    [{ blocked: 'prompt' }, 'blocked'],
    [{ blocked: 'reply' }, 'blocked'],
    [{ blocked: 'length' }, 'blocked'],
    [{ status: 500 }, 'unavailable'],
    [{ status: 503 }, 'unavailable'],
    [{ raw: '<html>Sign in to the campus network</html>' }, 'unavailable'],
    ['drop', 'unavailable'],
  ])('reports %j as %s after one request, and then works again', async (step, failure) => {
    fake.script(step);
    const opened = open(fake.settings);
    expect(await opened.model.complete(request)).toMatchObject({ text: null, failure });
    expect(fake.requests).toHaveLength(1);
    expect(await opened.failure()).toBeNull();
  });

  it('gives up on more hung calls than there are slots, and gets the slots back', async () => {
    const { failure } = open(fake.settings);
    fake.always('hang');
    const failures = await Promise.all(Array.from({ length: CALLS_AT_ONCE + 2 }, () => failure(150)));
    expect(new Set(failures)).toEqual(new Set(['late']));
    fake.always({ text: '{}' });
    expect(await failure()).toBeNull();
  });

  it('counts the wait for a slot against the deadline, and never sends a call that expired there', async () => {
    const { failure } = open(fake.settings);
    const held: ((step: Step) => void)[] = [];
    fake.always(() => new Promise<Step>((resolve) => held.push(resolve)));
    const busy = Array.from({ length: CALLS_AT_ONCE }, () => failure());
    await vi.waitFor(() => expect(held).toHaveLength(CALLS_AT_ONCE), { timeout: 50_000 });
    expect(await failure(20)).toBe('late');
    fake.always({ text: '{}' });
    for (const release of held) release({ text: '{}' });
    await Promise.all([...busy, failure()]);
    expect(fake.requests).toHaveLength(CALLS_AT_ONCE + 1);
  });

  it.each<[Step, number, string]>([
    [{ throttle: { retrySeconds: 17 } }, 17_000, 'throttled'],
    [{ throttle: {} }, 30_000, 'throttled'],
    [{ throttle: { retrySeconds: 2, daily: true } }, name === 'Gemini' ? 3_600_000 : 300_000, 'capped'],
    [{ unpaid: 402 }, 300_000, 'capped'],
    [{ unpaid: 429 }, 300_000, 'capped'],
  ])('after %j, sends nothing for %i ms', async (step, pauseMs, expected) => {
    fake.script(step);
    const { failure } = open(fake.settings, { now });
    expect(await failure()).toBe(expected);
    time += pauseMs - 1;
    expect(await failure()).toBe(expected);
    expect(fake.requests).toHaveLength(1);
    time += 1;
    expect(await failure()).toBeNull();
  });

  it('refuses calls beyond the limit for any sixty seconds, without queueing them', async () => {
    const { failure } = open({ ...fake.settings, MODEL_CALLS_PER_MINUTE: 3 }, { now });
    expect(await failure()).toBeNull();
    time += 59_000;
    expect(await Promise.all([failure(), failure(), failure()])).toEqual([null, null, 'throttled']);
    time += 1000;
    expect(await Promise.all([failure(), failure()])).toEqual([null, 'throttled']);
  });

  it('keeps a daily cap that counts earlier calls and starts again at midnight UTC', async () => {
    const { failure } = open({ ...fake.settings, MODEL_CALLS_PER_DAY: 5 }, { now, callsToday: 4 });
    expect(await Promise.all([failure(), failure()])).toEqual([null, 'capped']);
    time = Date.UTC(2026, 0, 6) - 1;
    expect(await failure()).toBe('capped');
    time += 1;
    expect(await failure()).toBeNull();
  });

  it('waits out a pause when patient, unless the deadline would pass first', async () => {
    fake.script({ throttle: { retrySeconds: 0.2 } }, { throttle: { retrySeconds: 600 } });
    const { failure } = open(fake.settings, { patient: true });
    expect([await failure(), await failure(), await failure()]).toEqual(['throttled', 'throttled', 'throttled']);
    expect(fake.requests).toHaveLength(2);
  });

  it('logs spent credit as that', async () => {
    const error = vi.fn();
    fake.script({ unpaid: 429 });
    await open(fake.settings, { log: { error, debug() {}, info() {}, warn() {} } }).failure();
    expect(error.mock.calls).toEqual([[expect.anything(), expect.stringContaining('no credit')]]);
  });

  it('records each call under the version that answered, and logs that version once', async () => {
    const info = vi.fn();
    const { model } = open(fake.settings, { log: { info, debug() {}, warn() {}, error() {} } });
    const conversation = new Conversation(model, 60_000);
    const ask = { purpose: 'explain', system: 'Be brief.', prompt: 'Say hello.', retries: 0 } as const;
    for (const _ of [1, 2])
      await conversation.ask({ ...ask, schema: z.object({ words: z.string() }), judge: (value) => ({ value }) });
    const version = name === 'Gemini' ? 'gemini-3.5-flash-lite' : 'gpt-6-luna-snapshot';
    expect(conversation.calls.map((call) => call.model)).toEqual([version, version]);
    expect(info.mock.calls).toEqual([[{ model: model.name, version }, expect.any(String)]]);
  });

  it('logs a failure without what the server said', async () => {
    const warn = vi.fn();
    fake.script({ status: 400, message: 'Bad prompt: red is worth $0.90' });
    await open(fake.settings, { log: { warn, debug: warn, info: warn, error: warn } }).failure();
    expect(warn.mock.calls).toEqual([
      [{ model: expect.any(String), status: 400 }, expect.not.stringContaining('0.90')],
    ]);
  });
});

describe('choosing a provider', () => {
  it('opens nothing without a key or an address', () => {
    expect(openModel({ GEMINI_MODEL: 'any', MODEL_CALLS_PER_MINUTE: 15, MODEL_CALLS_PER_DAY: 500 })).toBeNull();
  });

  it('prefers Gemini when both are set', async () => {
    const [gemini, openAi] = [await startFakeGemini(), await startFakeOpenAi()];
    await open({ ...openAi.settings, ...gemini.settings }).failure();
    expect([gemini.requests.length, openAi.requests.length]).toEqual([1, 0]);
    await Promise.all([gemini.close(), openAi.close()]);
  });

  it('asks OpenAI itself to store nothing, and GPT-6 to reason little, and asks neither of anyone else', () => {
    expect(completionRequest('gpt-6-luna', undefined, request)).toMatchObject({
      store: false,
      reasoning_effort: 'low',
    });
    expect(Object.keys(completionRequest('local-model', 'http://127.0.0.1/v1', request))).toEqual([
      'model',
      'messages',
      'response_format',
    ]);
  });

  it('asks for little thinking, except from a Gemini too old to have levels', async () => {
    const fake = await startFakeGemini();
    await open(fake.settings).failure();
    await open({ ...fake.settings, GEMINI_MODEL: 'gemini-2.5-flash' }).failure();
    expect(fake.requests.map(({ body }) => JSON.stringify(body).includes('"thinkingLevel":"LOW"'))).toEqual([
      true,
      false,
    ]);
    await fake.close();
  });
});
