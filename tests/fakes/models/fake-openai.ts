import { z } from 'zod';
import { type Asked, type Dialect, type HttpReply, schemasIn, startFakeServer } from './fake-model-server.js';

const KEY = 'fake-openai-key';
/** Each model with its shutdown date. */
const MODELS = { 'gpt-6-luna': null, 'gpt-4o': '2027-01-14', 'local-model': null };

const message = (role: string) => z.strictObject({ role: z.literal(role), content: z.string().min(1) });
const bodySchema = z.strictObject({
  model: z.string(),
  reasoning_effort: z.enum(['none', 'low', 'medium', 'high']).optional(),
  messages: z.tuple([message('system'), message('user')]),
  response_format: z.strictObject({
    type: z.literal('json_schema'),
    json_schema: z.strictObject({
      name: z.string().regex(/^[\w-]{1,64}$/),
      strict: z.literal(true),
      schema: z.looseObject({ type: z.literal('object'), properties: z.record(z.string(), z.unknown()) }),
    }),
  }),
});

function failure(status: number, message: string, code: string | null = null): HttpReply {
  return { status, body: { error: { message, code } } };
}

function completion(finish: string, content: string | null, refusal: string | null = null): HttpReply {
  const choices = [{ index: 0, finish_reason: finish, message: { role: 'assistant', content, refusal } }];
  return {
    status: 200,
    body: { model: 'gpt-6-luna-snapshot', choices, usage: { prompt_tokens: 120, completion_tokens: 30 } },
  };
}

/** Strict mode wants every object closed and every property required. */
function isStrict({ type, properties = {}, required, additionalProperties }: Record<string, unknown>) {
  return (
    type !== 'object' || (additionalProperties === false && `${required}` === `${Object.keys(properties as object)}`)
  );
}

function openAi(key: string | undefined): Dialect {
  return {
    read(request, body): Asked | HttpReply {
      const described = request.url?.replace('/v1/models/', '') ?? '';
      // A local server describes no model.
      if (request.method === 'GET' && key && described in MODELS)
        return { status: 200, body: { id: described, object: 'model', shutdown_date: MODELS[described] } };
      if (request.method !== 'POST' || request.url !== '/v1/chat/completions') return failure(404, 'Not found');
      const { authorization } = request.headers;
      if (authorization !== (key && `Bearer ${key}`)) return failure(401, `Incorrect key: ${authorization}`);
      const { model, messages, response_format, reasoning_effort } = bodySchema.parse(body);
      if (!(model in MODELS)) return failure(404, `The model ${model} does not exist`, 'model_not_found');
      if (reasoning_effort && model !== 'gpt-6-luna') throw new Error('This model does not reason');
      const { schema } = response_format.json_schema;
      if (!schemasIn(schema).every(isStrict)) throw new Error('The schema is not valid in strict mode');
      return { model, schema, system: messages[0].content, prompt: messages[1].content };
    },
    write(step) {
      if ('text' in step) return completion('stop', step.text);
      if ('status' in step) return failure(step.status, step.message ?? 'Something went wrong.');
      if ('unpaid' in step)
        return failure(step.unpaid, 'No credit.', step.unpaid === 429 ? 'credit_balance_exhausted' : null);
      if ('throttle' in step) {
        const { retrySeconds, daily } = step.throttle;
        const reply = failure(429, 'Limit reached.', daily ? 'insufficient_quota' : 'rate_limit_exceeded');
        return retrySeconds === undefined ? reply : { ...reply, headers: { 'retry-after': String(retrySeconds) } };
      }
      if (step.blocked === 'prompt') return completion('stop', null, 'I cannot help with that.');
      return step.blocked === 'reply' ? completion('content_filter', null) : completion('length', '{"wor');
    },
  };
}

/** `settings` points the real SDK at the fake. A `local` server takes no key, and refuses one. */
export async function startFakeOpenAi({ local = false } = {}) {
  const key = local ? undefined : KEY;
  const server = await startFakeServer(openAi(key));
  const rest = { GEMINI_MODEL: 'unused', MODEL_CALLS_PER_MINUTE: 1000, MODEL_CALLS_PER_DAY: 100_000 };
  const settings = {
    OPENAI_API_KEY: key,
    OPENAI_BASE_URL: `${server.url}/v1`,
    OPENAI_MODEL: local ? 'local-model' : undefined,
  };
  return { ...server, settings: { ...settings, ...rest } };
}
