import type { ModelReply, ModelRequest } from '../agents/model.js';

/** What a provider says about a call that it answered. */
export type Usage = Pick<ModelReply, 'inputTokens' | 'outputTokens' | 'model'>;

export type Answer =
  | { readonly kind: 'text'; readonly text: string; readonly usage: Usage }
  | { readonly kind: 'blocked'; readonly reason: string; readonly usage: Usage }
  | { readonly kind: 'throttled'; readonly retryMs: number | null }
  /** The provider's daily quota is used up. */
  | { readonly kind: 'exhausted' }
  /** The account has no credit, or has reached its spending limit. Waiting does not cure it. */
  | { readonly kind: 'unpaid' }
  /** The status is null when no HTTP reply came. */
  | { readonly kind: 'failed'; readonly status: number | null; readonly message: string };

/** One vendor's SDK, with no limits and no retries. `send` may throw, and stops when the signal fires. */
export interface Provider {
  readonly name: string;
  /** How the names of its settings begin. */
  readonly prefix: 'GEMINI' | 'OPENAI';
  send(request: ModelRequest, signal: AbortSignal): Promise<Answer>;
  /** The day, as YYYY-MM-DD, that the model will be withdrawn. Null if none is announced. */
  shutdownDate?(signal: AbortSignal): Promise<string | null>;
}

/** A failure that no retry will cure: the key or the model's name is wrong. Gemini answers a bad key with 400. */
export function isMisconfigured({ status, message }: Extract<Answer, { kind: 'failed' }>): boolean {
  return status === 401 || status === 403 || status === 404 || (status === 400 && /api key/i.test(message));
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // fetch says only "fetch failed", and keeps the reason in `cause`.
  return error.cause instanceof Error ? messageOf(error.cause) : error.message;
}

/** Settles with `late` once the time is up, even if the work ignores its signal. */
export async function within<T>(deadlineMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T | 'late'> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<'late'>((resolve) => {
    timer = setTimeout(() => resolve('late'), deadlineMs);
  });
  try {
    return await Promise.race([expiry, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

export function attempt(provider: Provider, request: ModelRequest, signal: AbortSignal): Promise<Answer> {
  return provider.send(request, signal).catch((error) => ({ kind: 'failed', status: null, message: messageOf(error) }));
}
