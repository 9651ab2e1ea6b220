import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** What the fake does with one request. */
export type Step =
  | { json: unknown }
  | { text: string }
  | { blocked: 'prompt' | 'reply' | 'length' }
  | { throttle: { retrySeconds?: number; daily?: boolean } }
  /** The account's credit is spent. Both vendors have been seen to say so in two ways. */
  | { unpaid: 402 | 429 }
  | { status: number; message?: string }
  /** A 200 with this body, as a proxy's sign-in page would give. */
  | { raw: string }
  | 'hang'
  | 'drop';

export interface Asked {
  model: string;
  system: string;
  prompt: string;
  schema: { properties: Record<string, unknown> };
}
export interface Seen extends Asked {
  headers: IncomingMessage['headers'];
  body: unknown;
}

/** A function may return a promise, to hold a reply until the test lets it go. */
export type Scripted = Step | ((request: Seen) => Step | Promise<Step>);

export interface HttpReply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export interface Dialect {
  /** Throws for a request that the real service would call malformed. */
  read(request: IncomingMessage, body: unknown): Asked | HttpReply;
  write(step: Exclude<Step, string | { raw: string } | { json: unknown }>): HttpReply;
}

export const FAKE_WORDS = 'This suits your values. Good luck!';

/** A well-formed reply to each of our prompts: it declines, or offers one green for one red. */
export function plainReply({ schema }: Asked): Step {
  const offer = { give: { color: 'green', count: 1 }, get: { color: 'red', count: 1 } };
  const words = { words: FAKE_WORDS, reason: FAKE_WORDS, thinking: FAKE_WORDS };
  const fields: Record<string, unknown> = { ...words, offer, offers: [offer], pick: 1, accept: false, ready: true };
  return { json: Object.fromEntries(Object.keys(schema.properties).map((key) => [key, fields[key]])) };
}

export async function startFakeServer(dialect: Dialect) {
  const queue: Scripted[] = [];
  let standing: Scripted = plainReply;
  const requests: Seen[] = [];
  const violations: string[] = [];

  function send(response: ServerResponse, { status, body, headers }: HttpReply) {
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const source = await text(request).catch(() => null);
    if (source === null) return;
    const body: unknown = source === '' ? undefined : JSON.parse(source);
    const asked = dialect.read(request, body);
    if ('status' in asked) return send(response, asked);
    const seen = { ...asked, headers: request.headers, body };
    requests.push(seen);
    const next = queue.shift() ?? standing;
    const step = typeof next === 'function' ? await next(seen) : next;
    if (step === 'hang') return;
    if (step === 'drop') return void request.socket.destroy();
    if ('raw' in step) return void response.writeHead(200, { 'content-type': 'text/html' }).end(step.raw);
    send(response, dialect.write('json' in step ? { text: JSON.stringify(step.json) } : step));
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: Error) => {
      violations.push(error.message);
      send(response, dialect.write({ status: 400, message: error.message }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every well-formed, authorised request, in order. */
    requests,
    violations,
    /** Queues one step for each coming request. */
    script: (...steps: Scripted[]) => void queue.push(...steps),
    /** What to do when the queue is empty. The default is `plainReply`. */
    always: (step: Scripted) => {
      standing = step;
    },
    /** Throws if any request was malformed, so that no test passes on a fallback that hides it. */
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      if (violations.length > 0) throw new Error(`The fake model got bad requests:\n${violations.join('\n')}`);
    },
  };
}

/** Each schema inside a JSON Schema, itself included. */
export function schemasIn(schema: unknown): Record<string, unknown>[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { properties = {}, items, anyOf = [] } = schema as { properties?: object; items?: unknown; anyOf?: unknown[] };
  return [schema as Record<string, unknown>, ...[...Object.values(properties), items, ...anyOf].flatMap(schemasIn)];
}
