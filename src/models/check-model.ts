import { z } from 'zod';
import { jsonSchemaOf, readReply } from '../agents/llm/reply.js';
import type { Check } from '../base/check.js';
import { type ModelSettings, namesOpenAi, providerFor } from './model-settings.js';
import { type Answer, attempt, type Provider, within } from './provider.js';

/** A local server may have to load its model first. */
const PROBE_DEADLINE_MS = 30_000;
const probeSchema = z.object({ ready: z.boolean() });

type Finding = Omit<Check, 'name'>;

function diagnoseFailure({ name, prefix }: Provider, status: number | null, message: string): Finding {
  const failure = (detail: string, mend: string): Finding => ({ status: 'failed', detail, mend });
  if (status === null) {
    return failure(`Cannot reach ${name}: ${message}.`, `Check the network, and ${prefix}_BASE_URL if you set it.`);
  }
  // Gemini answers a bad key with 400.
  if (status === 401 || status === 403 || /api key/i.test(message)) {
    return failure(`The key was refused (HTTP ${status}).`, `Set ${prefix}_API_KEY to a key that may use ${name}.`);
  }
  const address = prefix === 'OPENAI' ? ' OPENAI_BASE_URL usually ends in /v1.' : '';
  if (status === 404) {
    return failure(`The server has no model called ${name}.`, `Set ${prefix}_MODEL to a current model.${address}`);
  }
  const detail = `The server answered HTTP ${status}: ${message}`;
  if (status >= 500) return { status: 'warning', detail, mend: 'Try again in a few minutes.' };
  return failure(detail, `Set ${prefix}_MODEL to a model that supports JSON Schema output.${address}`);
}

function diagnose(provider: Provider, answer: Answer | 'late', hideKeys: (text: string) => string): Finding {
  const { name, prefix } = provider;
  const warning = (detail: string, mend: string): Finding => ({ status: 'warning', detail, mend });
  const another = `Try again, or set ${prefix}_MODEL to another model.`;
  if (answer === 'late') return warning(`${name} did not answer in time.`, another);
  switch (answer.kind) {
    case 'text':
      if ('value' in readReply(answer.text, probeSchema)) return { status: 'ok', detail: `${name} answers.` };
      return warning(`${name} answers, but not in the JSON that was asked for.`, another);
    case 'blocked':
      return warning(`${name} gave no reply to a harmless prompt (${answer.reason}).`, another);
    case 'throttled':
      return warning(`${name} is over its rate limit.`, 'Wait a minute, or lower MODEL_CALLS_PER_MINUTE.');
    case 'exhausted':
      return warning(`The quota or credit for ${name} is used up.`, 'Wait a day, or raise it with the provider.');
    case 'failed':
      return diagnoseFailure(provider, answer.status, hideKeys(answer.message).replace(/\s+/g, ' ').slice(0, 200));
  }
}

/** Makes one small call, with nothing of any game in it. */
export async function checkModel(settings: ModelSettings, deadlineMs = PROBE_DEADLINE_MS): Promise<Check[]> {
  const provider = providerFor(settings);
  if (provider === null) return [{ name: 'Model', status: 'ok', detail: 'None is set. Advice uses built-in words.' }];
  if (settings.MODEL_CALLS_PER_DAY === 0) {
    const detail = `${provider.name} is never called, because MODEL_CALLS_PER_DAY is 0.`;
    return [{ name: 'Model', status: 'warning', detail, mend: 'Raise MODEL_CALLS_PER_DAY to use it.' }];
  }
  const schema = jsonSchemaOf(probeSchema);
  const request = { system: 'Reply in JSON.', prompt: 'Reply with {"ready": true}.', schema, deadlineMs };
  const answer = await within(deadlineMs, (signal) => attempt(provider, request, signal));
  const key = settings[`${provider.prefix}_API_KEY`];
  const hideKeys = (text: string): string => (key === undefined ? text : text.replaceAll(key, '[key]'));
  const checks: Check[] = [{ name: 'Model', ...diagnose(provider, answer, hideKeys) }];
  if (provider.prefix === 'GEMINI' && namesOpenAi(settings)) {
    checks.push({
      name: 'Model provider',
      status: 'warning',
      detail: 'Both Gemini and OpenAI settings are present. Gemini is used.',
      mend: 'Remove GEMINI_API_KEY to use the other, or remove the OPENAI_ settings.',
    });
  }
  return checks;
}
