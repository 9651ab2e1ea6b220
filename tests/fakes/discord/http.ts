import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Fault } from '../chat-fake.js';
import { invalid } from './limits.js';
import { loadOpenApi, openApiProblem } from './openapi.js';
import { type Headers, type Quotas, RateLimited, seconds } from './quotas.js';
import { type Files, Refused, TOKEN, type World } from './world.js';

export interface Request {
  readonly params: Record<string, string>;
  readonly body;
  readonly files: Files;
  /** Those of the response. */
  readonly headers: Headers;
}

/** By method and OpenAPI path. A handler gives the JSON to answer with, or nothing for a 204. */
export type Handlers = Record<string, (request: Request) => unknown>;

const BY_INTERACTION_TOKEN = /^\w+ \/(interactions|webhooks)\//;
const OPEN_TO_FAULTS = /^(POST|PATCH) \/(channels|webhooks|users)\//;

async function readBody(request: IncomingMessage) {
  const bytes = Buffer.concat(await request.toArray());
  const type = request.headers['content-type'] ?? '';
  const files: Files = {};
  if (!type.startsWith('multipart/')) return { json: bytes.toString(), files };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  for (const [field, part] of form) {
    if (typeof part !== 'string') files[field] = { name: part.name, bytes: new Uint8Array(await part.arrayBuffer()) };
  }
  return { json: String(form.get('payload_json') ?? ''), files };
}

function parseJson(json: string) {
  try {
    return json === '' ? undefined : JSON.parse(json);
  } catch {
    throw invalid('it is not JSON');
  }
}

function answer(response: ServerResponse, status: number, headers: Headers, json?: unknown) {
  if (json === undefined) response.writeHead(204, headers).end();
  else response.writeHead(status, { ...headers, 'Content-Type': 'application/json' }).end(JSON.stringify(json));
}

/** Discord's HTTP front: routing, authorisation, the global limit, body validation and injected faults. */
export class Front {
  readonly faults: Fault[] = [];
  /** Routes, or one channel's id, whose requests are never answered. */
  readonly stalled = new Set<string>();
  /** Routes whose next request takes effect, but is answered with a 502. */
  readonly answerLost = new Set<string>();
  /** How every call that carries the bot's token is refused, as when the token is reset or sending is disabled. */
  refusal: { status: number; code: number; message: string } | null = null;
  readonly #routes;

  constructor(
    private readonly world: World,
    private readonly quotas: Quotas,
    private readonly speed: number,
    private readonly handlers: Handlers,
  ) {
    this.#routes = Object.keys(handlers).map((name) => ({
      name,
      pattern: new RegExp(`^${name.replace(' ', ' /api/v10').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
    }));
  }

  prepare() {
    loadOpenApi(Object.keys(this.handlers));
  }

  async serve(request: IncomingMessage, response: ServerResponse) {
    const path = decodeURIComponent(request.url.split('?')[0]);
    if (this.world.uploads.has(path)) return void response.end(this.world.uploads.get(path));
    const line = `${request.method} ${path}`;
    const route = this.#routes.find(({ pattern }) => pattern.test(line));
    const name = route?.name ?? line;
    // A bot that is killed in mid-request has sent nothing.
    const received = await readBody(request).catch(() => null);
    if (!received) return void response.destroy();
    this.world.calls.set(name, (this.world.calls.get(name) ?? 0) + 1);
    const headers: Headers = {};
    try {
      if (!route) throw new Refused(404, 0, '404: Not Found', true);
      const params = { ...route.pattern.exec(line).groups };
      if (!BY_INTERACTION_TOKEN.test(name)) {
        if (request.headers.authorization !== `Bot ${TOKEN}`) throw new Refused(401, 0, '401: Unauthorized');
        if (this.refusal) throw new Refused(this.refusal.status, this.refusal.code, this.refusal.message);
        this.quotas.spend('global', '');
      }
      const fault = OPEN_TO_FAULTS.test(name) ? this.faults.shift() : undefined;
      if (fault === 'hang' || this.stalled.has(name) || this.stalled.has(params.channel_id)) return;
      if (fault === 500) return answer(response, 500, {}, { code: 0, message: '500: Internal Server Error' });
      if (fault === 429) throw new RateLimited('injected', 1000 / this.speed, false);
      const body = parseJson(received.json);
      const problem = openApiProblem(name, body);
      if (problem) throw invalid(problem);
      const json = this.handlers[name]({ params, body, files: received.files, headers });
      if (this.answerLost.delete(name)) return answer(response, 502, {}, { code: 0, message: 'Bad Gateway' });
      answer(response, 200, headers, json);
    } catch (error) {
      this.#refuse(
        name,
        error instanceof Refused ? error : invalid(`the fake could not read it: ${error}`),
        response,
        headers,
      );
    }
  }

  #refuse(route: string, error: Refused, response: ServerResponse, headers: Headers) {
    const { status, code, message } = error;
    if (error.violation) this.world.violations.push(`${route}: ${message}`);
    try {
      if ([401, 403, 429].includes(status)) this.quotas.spend('invalid', '');
    } catch {
      this.world.violations.push('Too many 401, 403 and 429 answers: Discord would ban this address.');
    }
    if (!(error instanceof RateLimited)) return answer(response, status, headers, { code, message });
    const global = error.quota === 'global';
    // Discord rounds this header up to whole seconds, which run faster here.
    headers['Retry-After'] = seconds((Math.ceil((error.waitMs * this.speed) / 1000) * 1000) / this.speed);
    headers['X-RateLimit-Scope'] = global ? 'global' : error.quota === 'followUp' ? 'shared' : 'user';
    if (global) headers['X-RateLimit-Global'] = 'true';
    answer(response, status, headers, { message, retry_after: error.waitMs / 1000, global });
  }
}
