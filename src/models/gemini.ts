import type { ApiError, GenerateContentResponse } from '@google/genai';
import { z } from 'zod';
import type { Answer, Provider, Usage } from './provider.js';

const errorSchema = z.object({
  error: z.object({
    message: z.string().default(''),
    details: z
      .array(
        z.object({
          retryDelay: z.string().optional(),
          violations: z.array(z.object({ quotaId: z.string().optional() })).optional(),
        }),
      )
      .default([]),
  }),
});

/** The SDK puts the JSON body in the message, and ignores the delay that it asks for. */
function fromError({ status, message }: ApiError): Answer {
  const body = errorSchema.safeParse(JSON.parse(message)).data?.error;
  // Spent credit is reported under either status, and a 429 differs from a rate limit only in its words.
  if (status === 402 || (status === 429 && /prepay|spend(ing)? cap/i.test(message))) return { kind: 'unpaid' };
  if (status !== 429) return { kind: 'failed', status, message: body?.message ?? message };
  const details = body?.details ?? [];
  // A daily quota can come with a delay of a few seconds, which would be wrong to believe.
  if (details.some(({ violations }) => violations?.some(({ quotaId }) => quotaId?.includes('PerDay')))) {
    return { kind: 'exhausted' };
  }
  const seconds = Number.parseFloat(details.find(({ retryDelay }) => retryDelay !== undefined)?.retryDelay ?? '');
  return { kind: 'throttled', retryMs: Number.isFinite(seconds) ? seconds * 1000 : null };
}

/** A blocked prompt or reply does not throw, so any finish but STOP is a failure. */
function fromResponse(response: GenerateContentResponse): Answer {
  const { candidates, promptFeedback, usageMetadata: counts, modelVersion } = response;
  const usage: Usage = {
    inputTokens: counts?.promptTokenCount ?? null,
    // Thinking is billed as output.
    outputTokens: counts === undefined ? null : (counts.candidatesTokenCount ?? 0) + (counts.thoughtsTokenCount ?? 0),
    ...(modelVersion ? { model: modelVersion } : {}),
  };
  const [candidate] = candidates ?? [];
  const finish: string = promptFeedback?.blockReason ?? candidate?.finishReason ?? 'no reply';
  if (finish !== 'STOP') return { kind: 'blocked', reason: finish, usage };
  const parts = candidate?.content?.parts ?? [];
  return { kind: 'text', text: parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join(''), usage };
}

export function geminiProvider(apiKey: string, name: string, baseUrl: string | undefined): Provider {
  // Thinking levels began with Gemini 3. Older models refuse a request that names one.
  const hasLevels = /gemini-(?![12]\.)/.test(name);
  return {
    name,
    prefix: 'GEMINI',
    async send({ system, prompt, schema }, abortSignal): Promise<Answer> {
      const { ApiError, GoogleGenAI, ThinkingLevel } = await import('@google/genai');
      const client = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: baseUrl ? { baseUrl } : {} });
      const config = {
        abortSignal,
        systemInstruction: system,
        responseMimeType: 'application/json',
        responseJsonSchema: schema,
        ...(hasLevels ? { thinkingConfig: { thinkingLevel: ThinkingLevel.LOW } } : {}),
      };
      try {
        return fromResponse(await client.models.generateContent({ model: name, contents: prompt, config }));
      } catch (error) {
        if (error instanceof ApiError) return fromError(error);
        throw error;
      }
    },
  };
}
