import { z } from 'zod';
import { type Asked, type Dialect, type HttpReply, schemasIn, startFakeServer } from './fake-model-server.js';

const KEY = 'fake-gemini-key';
const MODELS = ['gemini-flash-lite-latest', 'gemini-flash-latest', 'gemini-2.5-flash'];
/** The keywords that the SDK documents for `responseJsonSchema`. */
const KEYWORDS = [
  ...'$id $defs $ref $anchor type format title description enum items prefixItems minItems maxItems'.split(' '),
  ...'minimum maximum anyOf oneOf properties additionalProperties required propertyOrdering'.split(' '),
];

const content = z.strictObject({
  role: z.literal('user').optional(),
  parts: z.tuple([z.strictObject({ text: z.string().min(1) })]),
});
const bodySchema = z.strictObject({
  contents: z.tuple([content]),
  systemInstruction: content,
  generationConfig: z.strictObject({
    responseMimeType: z.literal('application/json'),
    responseJsonSchema: z.looseObject({ properties: z.record(z.string(), z.unknown()) }),
    thinkingConfig: z.strictObject({ thinkingLevel: z.enum(['LOW', 'MEDIUM', 'HIGH']) }).optional(),
  }),
});

function failure(code: number, message: string, details: unknown[] = []): HttpReply {
  return { status: code, body: { error: { code, message, details } } };
}

function candidate(finishReason: string, text?: string): HttpReply {
  const usageMetadata = { promptTokenCount: 120, candidatesTokenCount: 20, thoughtsTokenCount: 10 };
  const content = text === undefined ? undefined : { role: 'model', parts: [{ text }] };
  return {
    status: 200,
    body: { candidates: [{ content, finishReason }], usageMetadata, modelVersion: 'gemini-3.5-flash-lite' },
  };
}

const gemini: Dialect = {
  read(request, body): Asked | HttpReply {
    const model = /^\/v1beta\/models\/([^/:]+):generateContent$/.exec(request.url ?? '')?.[1];
    if (request.method !== 'POST' || model === undefined) throw new Error(`No route for ${request.url}`);
    if (request.headers['x-goog-api-key'] !== KEY) return failure(400, 'API key not valid.');
    if (!MODELS.includes(model)) return failure(404, `models/${model} is not found`);
    const { contents, systemInstruction, generationConfig } = bodySchema.parse(body);
    const schema = generationConfig.responseJsonSchema;
    const unknown = schemasIn(schema)
      .flatMap(Object.keys)
      .find((keyword) => !KEYWORDS.includes(keyword));
    if (unknown !== undefined) throw new Error(`Unsupported schema keyword ${unknown}`);
    if (model.includes('2.5') && generationConfig.thinkingConfig) throw new Error('This model has no thinking level');
    return { model, schema, system: systemInstruction.parts[0].text, prompt: contents[0].parts[0].text };
  },
  write(step) {
    if ('text' in step) return candidate('STOP', step.text);
    if ('status' in step) return failure(step.status, step.message ?? 'Something went wrong.');
    if ('unpaid' in step) return failure(step.unpaid, 'Your prepayment credits are depleted.');
    if ('throttle' in step) {
      const { retrySeconds, daily } = step.throttle;
      const quotaId = `GenerateRequestsPer${daily ? 'Day' : 'Minute'}PerProjectPerModel-FreeTier`;
      const retry = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${retrySeconds}s` };
      const quota = { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] };
      return failure(429, 'Quota exceeded.', retrySeconds === undefined ? [quota] : [quota, retry]);
    }
    if (step.blocked === 'prompt') return { status: 200, body: { promptFeedback: { blockReason: 'SAFETY' } } };
    return step.blocked === 'reply' ? candidate('SAFETY') : candidate('MAX_TOKENS', '{"wor');
  },
};

/** `settings` points the real SDK at the fake, and suits `openModel` as it is. */
export async function startFakeGemini() {
  const server = await startFakeServer(gemini);
  const limits = { MODEL_CALLS_PER_MINUTE: 1000, MODEL_CALLS_PER_DAY: 100_000 };
  const settings = { GEMINI_API_KEY: KEY, GEMINI_MODEL: 'gemini-flash-lite-latest', GEMINI_BASE_URL: server.url };
  return { ...server, settings: { ...settings, ...limits } };
}
