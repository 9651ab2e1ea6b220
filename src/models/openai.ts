import type { APIError } from 'openai';
import { z } from 'zod';
import type { Answer, Provider } from './provider.js';

/** Local servers follow OpenAI's shape loosely, and the SDK checks nothing. */
const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

function fromError({ status, code, headers, message }: APIError): Answer {
  if (status !== 429) return { kind: 'failed', status: status ?? null, message };
  if (code === 'insufficient_quota') return { kind: 'exhausted' };
  const delays = [Number(headers?.get('retry-after-ms')), Number(headers?.get('retry-after')) * 1000];
  return { kind: 'throttled', retryMs: delays.find((delay) => delay > 0) ?? null };
}

function fromCompletion(body: unknown): Answer {
  const completion = completionSchema.safeParse(body).data;
  const [choice] = completion?.choices ?? [];
  if (choice === undefined) return { kind: 'failed', status: 200, message: 'the reply is not a chat completion' };
  const usage = completion?.usage;
  const tokens = { inputTokens: usage?.prompt_tokens ?? null, outputTokens: usage?.completion_tokens ?? null };
  const finish = choice.message.refusal ? 'refusal' : (choice.finish_reason ?? 'stop');
  if (finish !== 'stop') return { kind: 'blocked', reason: finish, tokens };
  return { kind: 'text', text: choice.message.content ?? '', tokens };
}

export function openAiProvider(apiKey: string | undefined, name: string, baseUrl: string | undefined): Provider {
  return {
    name,
    prefix: 'OPENAI',
    async send({ system, prompt, schema }, signal): Promise<Answer> {
      const { APIError, OpenAI } = await import('openai');
      const client = new OpenAI({
        // The SDK insists on a key. A null header keeps the placeholder from being sent.
        apiKey: apiKey ?? 'none',
        defaultHeaders: apiKey === undefined ? { Authorization: null } : {},
        baseURL: baseUrl ?? null,
        maxRetries: 0,
        logLevel: 'off',
      });
      try {
        const completion = await client.chat.completions.create(
          {
            model: name,
            messages: [
              { role: 'system', content: system },
              { role: 'user', content: prompt },
            ],
            response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
          },
          { signal },
        );
        return fromCompletion(completion);
      } catch (error) {
        if (error instanceof APIError && error.status !== undefined) return fromError(error);
        throw error;
      }
    },
  };
}
