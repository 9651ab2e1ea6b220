import type { APIError, OpenAI } from 'openai';
import { z } from 'zod';
import type { ModelRequest } from '../agents/model.js';
import type { Answer, Provider, Usage } from './provider.js';

/** Local servers follow OpenAI's shape loosely, and the SDK checks nothing. */
const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

const modelSchema = z.object({ shutdown_date: z.iso.date() });

/** OpenAI sends these with a 429, like a rate limit. Other providers answer 402. */
const NO_CREDIT = /insufficient_quota|credit_balance_exhausted|billing_|(spend|usage)_limit_exceeded/;

function fromError({ status, code, type, headers, message }: APIError): Answer {
  if (status === 402 || NO_CREDIT.test(`${code} ${type}`)) return { kind: 'unpaid' };
  if (status !== 429) return { kind: 'failed', status: status ?? null, message };
  const delays = [Number(headers?.get('retry-after-ms')), Number(headers?.get('retry-after')) * 1000];
  return { kind: 'throttled', retryMs: delays.find((delay) => delay > 0) ?? null };
}

function fromCompletion(body: unknown): Answer {
  const completion = completionSchema.safeParse(body).data;
  const [choice] = completion?.choices ?? [];
  if (choice === undefined) return { kind: 'failed', status: 200, message: 'the reply is not a chat completion' };
  const usage: Usage = {
    inputTokens: completion?.usage?.prompt_tokens ?? null,
    outputTokens: completion?.usage?.completion_tokens ?? null,
    ...(completion?.model ? { model: completion.model } : {}),
  };
  const finish = choice.message.refusal ? 'refusal' : (choice.finish_reason ?? 'stop');
  if (finish !== 'stop') return { kind: 'blocked', reason: finish, usage };
  return { kind: 'text', text: choice.message.content ?? '', usage };
}

export function completionRequest(
  model: string,
  baseUrl: string | undefined,
  { system, prompt, schema }: ModelRequest,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const isOpenAi = baseUrl === undefined || new URL(baseUrl).hostname.endsWith('.openai.com');
  return {
    model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: prompt },
    ],
    response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
    // Keeps players' values out of the account's stored completions. Other servers may refuse the field.
    ...(isOpenAi ? { store: false } : {}),
    // GPT-6 reasons at medium effort unless told, and wording has eight seconds. Older models may refuse the field.
    ...(model.startsWith('gpt-6') ? { reasoning_effort: 'low' } : {}),
  };
}

export function openAiProvider(apiKey: string | undefined, name: string, baseUrl: string | undefined): Provider {
  const connect = async (): Promise<OpenAI> =>
    new (await import('openai')).OpenAI({
      // The SDK insists on a key. A null header keeps the placeholder from being sent.
      apiKey: apiKey ?? 'none',
      defaultHeaders: apiKey === undefined ? { Authorization: null } : {},
      baseURL: baseUrl ?? null,
      maxRetries: 0,
      logLevel: 'off',
    });
  return {
    name,
    prefix: 'OPENAI',
    async send(request, signal): Promise<Answer> {
      const [client, { APIError }] = await Promise.all([connect(), import('openai')]);
      try {
        return fromCompletion(
          await client.chat.completions.create(completionRequest(name, baseUrl, request), { signal }),
        );
      } catch (error) {
        if (error instanceof APIError && error.status !== undefined) return fromError(error);
        throw error;
      }
    },
    async shutdownDate(signal): Promise<string | null> {
      const model = await (await connect()).models.retrieve(name, { signal });
      return modelSchema.safeParse(model).data?.shutdown_date ?? null;
    },
  };
}
