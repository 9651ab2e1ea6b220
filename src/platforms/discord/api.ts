import { DefaultRestOptions, type InternalRequest, parseResponse, REST, type RESTOptions } from 'discord.js';
import { z } from 'zod';
import { ChatError } from '../../chat/port.js';
import { isBadToken, requestError } from './errors.js';

export const snowflake = z.string().regex(/^\d{17,20}$/);

export interface ApiResponse {
  readonly data: unknown;
  /** How long until this route's rate limit allows another request. Zero if it does now. */
  readonly resetAfterMs: number;
}

export type Call = (request: InternalRequest, timeoutMs?: number) => Promise<ApiResponse>;

export interface Api {
  /** Makes one attempt, and throws only `ChatError`. */
  readonly call: Call;
  close(): void;
}

export const TIMEOUT_MS = 10_000;

export function read<T>(schema: z.ZodType<T>, response: ApiResponse): T {
  const parsed = schema.safeParse(response.data);
  if (parsed.success) return parsed.data;
  throw new ChatError(
    'unknown',
    `Discord's answer was not as expected at "${parsed.error.issues[0]?.path.join('.')}".`,
  );
}

/**
 * Slack's SDK brings a newer undici, whose shared dispatcher cannot encode the form that discord.js hands it.
 * Bytes suit any dispatcher.
 */
const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
  if (!(init.body instanceof FormData)) return DefaultRestOptions.makeRequest(url, init);
  const encoded = new Response(init.body);
  const headers = { ...init.headers, 'content-type': encoded.headers.get('content-type') ?? '' };
  return DefaultRestOptions.makeRequest(url, { ...init, headers, body: new Uint8Array(await encoded.arrayBuffer()) });
};

/** `token` is null for the calls that an interaction's own token authorises. */
export function createApi(apiUrl: string | undefined, token: string | null, defaultTimeoutMs = TIMEOUT_MS): Api {
  // discord.js's own queue and retries are off, because they would send a card long after it was rendered.
  const rest = new REST({
    ...(apiUrl === undefined ? {} : { api: apiUrl.replace(/\/+$/, '') }),
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: () => true,
    retries: 0,
    makeRequest,
    offset: 0,
    // It keeps a handler for every interaction token, by default for an hour.
    handlerSweepInterval: 30_000,
  });
  if (token !== null) rest.setToken(token);
  let badToken: ChatError | null = null;

  const call: Call = async (request, timeoutMs = defaultTimeoutMs) => {
    if (badToken) throw badToken;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      const response = await rest.queueRequest({ ...request, auth: token !== null, signal: timeout.signal });
      const empty = response.headers.get('X-RateLimit-Remaining') === '0';
      const resetAfterMs = empty ? Number(response.headers.get('X-RateLimit-Reset-After')) * 1000 || 0 : 0;
      return { data: await parseResponse(response), resetAfterMs };
    } catch (cause) {
      const error = requestError(cause);
      if (token !== null && isBadToken(error)) badToken = error;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  };
  const close = (): void => {
    rest.clearHashSweeper();
    rest.clearHandlerSweeper();
  };
  return { call, close };
}
