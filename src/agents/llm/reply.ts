import { z } from 'zod';

export interface Rejection {
  readonly outcome: 'malformed' | 'illegal' | 'invented_figure';
  /** Sent back to the model with a retry. */
  readonly why: string;
}

export type Reading<T> = { readonly value: T } | Rejection;

/** Gemini takes a subset of JSON Schema that has no `$schema`. */
export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema);
  return rest;
}

/** Local models often put their thinking before the JSON, or a code fence around it. */
function unwrap(text: string): string {
  const answer = (text.split('</think>').at(-1) ?? '').trim();
  return /^```(?:json)?(.*)```$/s.exec(answer)?.[1] ?? answer;
}

/** Nothing is coerced: a count of "3" is malformed. */
export function readReply<T>(text: string, schema: z.ZodType<T>): Reading<T> {
  let json: unknown;
  try {
    json = JSON.parse(unwrap(text));
  } catch {
    return { outcome: 'malformed', why: 'it was not one JSON object' };
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return { value: parsed.data };
  const [issue] = parsed.error.issues;
  return { outcome: 'malformed', why: `${issue?.path.join('.') || 'the reply'} was wrong (${issue?.message})` };
}
