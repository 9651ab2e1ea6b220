import { z } from 'zod';
import { jsonSchemaOf, readReply } from '../agents/llm/reply.js';
import type { Check } from '../base/check.js';
import { type ModelSettings, namesOpenAi, providerFor } from './model-settings.js';
import { type Answer, attempt, type Provider, within } from './provider.js';

/** A local server may have to load its model first. */
const PROBE_DEADLINE_MS = 30_000;
const probeSchema = z.object({ ready: z.boolean() });

const TERMS: Readonly<Record<Provider['prefix'], string>> = {
  GEMINI:
    'Google bars services that under-18s are likely to use, and free keys for players in the EEA, the UK or Switzerland.',
  OPENAI: 'OpenAI requires a parent’s or guardian’s consent for under-18s. Other providers have their own terms.',
};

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
    case 'text': {
      const { model = name } = answer.usage;
      const detail = model === name ? `${name} answers.` : `${name} answers, as ${model}.`;
      if ('value' in readReply(answer.text, probeSchema)) return { status: 'ok', detail };
      return warning(`${name} answers, but not in the JSON that was asked for.`, another);
    }
    case 'blocked':
      return warning(`${name} gave no reply to a harmless prompt (${answer.reason}).`, another);
    case 'throttled':
      return warning(`${name} is over its rate limit.`, 'Wait a minute, or lower MODEL_CALLS_PER_MINUTE.');
    case 'exhausted':
      return warning(`The daily quota for ${name} is used up.`, 'Wait a day, or raise it with the provider.');
    case 'unpaid':
      return {
        status: 'failed',
        detail: `The account has no credit left for ${name}, or has reached its spending limit.`,
        mend: 'Add credit, or raise the limit, with the provider. Waiting will not help.',
      };
    case 'failed':
      return diagnoseFailure(provider, answer.status, hideKeys(answer.message).replace(/\s+/g, ' ').slice(0, 200));
  }
}

/** A local server may not describe its models, so a failure here says nothing. */
async function checkShutdown({ name, prefix, shutdownDate }: Provider, deadlineMs: number): Promise<Check[]> {
  const date = shutdownDate ? await within(deadlineMs, shutdownDate).catch(() => null) : null;
  if (date === null || date === 'late') return [];
  const detail = `The provider has set ${date} as the day that ${name} shuts down.`;
  return [{ name: 'Model shutdown', status: 'warning', detail, mend: `Set ${prefix}_MODEL to a newer model.` }];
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
  const [answer, shutdown] = await Promise.all([
    within(deadlineMs, (signal) => attempt(provider, request, signal)),
    checkShutdown(provider, deadlineMs),
  ]);
  const key = settings[`${provider.prefix}_API_KEY`];
  const hideKeys = (text: string): string => (key === undefined ? text : text.replaceAll(key, '[key]'));
  const finding = diagnose(provider, answer, hideKeys);
  const detail = finding.status === 'ok' ? `${finding.detail} ${TERMS[provider.prefix]}` : finding.detail;
  const checks: Check[] = [{ name: 'Model', ...finding, detail }, ...shutdown];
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
