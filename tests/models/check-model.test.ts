import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { checkModel } from '../../src/models/check-model.js';
import { startFakeGemini } from '../fakes/models/fake-gemini.js';
import type { Step } from '../fakes/models/fake-model-server.js';
import { startFakeOpenAi } from '../fakes/models/fake-openai.js';

describe.each([
  ['GEMINI', startFakeGemini],
  ['OPENAI', startFakeOpenAi],
])('checking the %s settings', (prefix, start) => {
  let fake: Awaited<ReturnType<typeof start>>;
  beforeEach(async () => {
    fake = await start();
  });
  afterEach(() => fake.close());

  it('passes a model that answers', async () => {
    expect(await checkModel(fake.settings)).toMatchObject([{ status: 'ok' }]);
  });

  it('names the version behind an alias, and the terms that bind a school', async () => {
    const [{ detail }] = await checkModel(fake.settings);
    expect(detail).toMatch(/answers, as (gemini-3\.5-flash-lite|gpt-6-luna-snapshot)\. .*under-18s/);
  });

  it.each(['API_KEY', 'MODEL'])('names a wrong %s as the thing to mend', async (setting) => {
    const checks = await checkModel({ ...fake.settings, [`${prefix}_${setting}`]: 'wrong' });
    expect(checks).toMatchObject([{ status: 'failed', mend: expect.stringContaining(`Set ${prefix}_${setting}`) }]);
  });

  it('never repeats the key', async () => {
    fake.script({ status: 400, message: 'Bad header fake-gemini-key fake-openai-key' });
    const [check] = await checkModel(fake.settings);
    expect(check?.detail).toContain('[key]');
    expect(check?.detail).not.toContain(`fake-${prefix.toLowerCase()}-key`);
  });

  it.each<[Step, string, string]>([
    [{ throttle: {} }, 'warning', 'rate limit'],
    // OpenAI's `insufficient_quota` is about money, not about the day.
    prefix === 'GEMINI'
      ? [{ throttle: { daily: true } }, 'warning', 'daily quota']
      : [{ throttle: { daily: true } }, 'failed', 'no credit'],
    [{ unpaid: 402 }, 'failed', 'no credit'],
    [{ unpaid: 429 }, 'failed', 'no credit'],
    [{ status: 503 }, 'warning', 'HTTP 503'],
    [{ text: 'Ready!' }, 'warning', 'not in the JSON'],
    [{ blocked: 'reply' }, 'warning', 'no reply'],
    ['drop', 'failed', 'Cannot reach'],
  ])('explains %j', async (step, status, detail) => {
    fake.script(step);
    const expected = { status, detail: expect.stringContaining(detail), mend: expect.any(String) };
    expect(await checkModel(fake.settings)).toMatchObject([expected]);
  });

  it('gives up on a server that hangs', async () => {
    fake.script('hang');
    expect(await checkModel(fake.settings, 50)).toMatchObject([{ detail: expect.stringContaining('in time') }]);
  });

  it('makes no call when the daily cap is zero', async () => {
    expect(await checkModel({ ...fake.settings, MODEL_CALLS_PER_DAY: 0 })).toMatchObject([{ status: 'warning' }]);
    expect(fake.requests).toEqual([]);
  });
});

it.each([
  ['warns of the day that a model shuts down', { local: false }, 'gpt-4o', ['2027-01-14 as the day that gpt-4o']],
  ['has no shutdown to warn of for the default model', { local: false }, undefined, []],
  ['does not mind a server that describes no models', { local: true }, 'local-model', []],
])('%s', async (_, options, OPENAI_MODEL, warnings) => {
  const fake = await startFakeOpenAi(options);
  expect(await checkModel({ ...fake.settings, OPENAI_MODEL })).toMatchObject([
    { status: 'ok' },
    ...warnings.map((words) => ({ status: 'warning', detail: expect.stringContaining(words) })),
  ]);
  await fake.close();
});

it('finds nothing wrong with having no model', async () => {
  const checks = await checkModel({ GEMINI_MODEL: 'any', MODEL_CALLS_PER_MINUTE: 15, MODEL_CALLS_PER_DAY: 500 });
  expect(checks).toMatchObject([{ status: 'ok', detail: expect.stringContaining('built-in') }]);
});

it('says which provider is used when both are set', async () => {
  const fake = await startFakeGemini();
  const checks = await checkModel({ ...fake.settings, OPENAI_BASE_URL: fake.url });
  expect(checks).toMatchObject([
    { status: 'ok' },
    { status: 'warning', detail: expect.stringContaining('Gemini is used') },
  ]);
  await fake.close();
});
