import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { slackManifest } from '../../../src/platforms/slack/manifest.js';
import type { Fault } from '../chat-fake.js';
import { type MethodName, Quotas } from './quotas.js';
import { SocketMode } from './socket-mode.js';
import { respond, SCOPE_OF, webApi } from './web-api.js';
import { Refusal, Workspace } from './workspace.js';

export const TOKENS = { bot: 'xoxb-made-up', app: 'xapp-made-up' } as const;

const WRITES = /^(chat\.|files\.|conversations\.open|response_url)/;

/** Slack's HTTP side: the Web API, response_urls and file transfers. */
export class SlackServer {
  readonly workspace = new Workspace();
  readonly space = this.workspace.newId('T');
  readonly calls = new Map<string, number>();
  readonly violations: string[] = [];
  /** What our manifest asks for. A test may take one away. */
  readonly scopes = new Set(slackManifest([]).oauth_config.scopes.bot);
  /** A test may revoke one. */
  readonly tokens = new Set<string>(Object.values(TOKENS));
  readonly faults: { fault: Fault; routes: RegExp }[] = [];
  private readonly http = createServer((request, response) => void this.serve(request, response));
  readonly socket = new SocketMode(this.http, (what) => this.violations.push(what));
  private readonly quotas: Quotas;
  private readonly methods: ReturnType<typeof webApi>;
  origin = '';
  /** Enterprise Grid redirects a download, and wants the token again. */
  grid = false;
  /** The app is installed across an organisation. */
  orgWide = false;
  /** Laid over the answer to `auth.test`. */
  identity: object = {};

  constructor(speed: number) {
    const { workspace, space, scopes } = this;
    this.quotas = new Quotas(() => (workspace.now() * speed) / 1000);
    const origin = () => this.origin;
    const socketUrl = () => `${this.origin.replace('http', 'ws')}${this.socket.newPath()}`;
    this.methods = webApi({ workspace, quotas: this.quotas, space, scopes, origin, socketUrl });
  }

  async start() {
    // Node's five seconds would race a busy client's next request on the same connection.
    this.http.keepAliveTimeout = 120_000;
    await once(this.http.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening');
    this.origin = `http://127.0.0.1:${(this.http.address() as AddressInfo).port}`;
  }

  async stop() {
    this.socket.drop();
    const closed = new Promise((resolve) => this.http.close(resolve));
    this.http.closeAllConnections();
    await closed;
  }

  failNext(count: number, fault: Fault, routes = WRITES) {
    for (let added = 0; added < count; added++) this.faults.push({ fault, routes });
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const body = await buffer(request).catch(() => null);
    if (body === null) return;
    const [, kind, name = ''] = (request.url ?? '').split('/');
    const route = kind === 'api' ? name : kind;
    const token = request.headers.authorization?.replace('Bearer ', '');
    const args = kind === 'api' ? Object.fromEntries(new URLSearchParams(body.toString())) : {};
    this.calls.set(route, (this.calls.get(route) ?? 0) + 1);
    const json = (status: number, answer: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    try {
      const due = this.faults.findIndex(({ routes }) => routes.test(route));
      const fault = due < 0 ? undefined : this.faults.splice(due, 1)[0].fault;
      if (fault === 'hang') return;
      if (fault === 500) return response.writeHead(500).end('Server Error');
      if (fault === 429) throw new Refusal('ratelimited', undefined, 1);
      if (kind === 'upload') return this.upload(name, body, response);
      if (kind === 'download' && this.grid) return response.writeHead(302, { location: `/files-pri/${name}` }).end();
      if (kind === 'download' || kind === 'files-pri') return this.download(name, token, response);
      if (kind === 'response_url') {
        respond(this.workspace, this.workspace.grants.get(`response:${name}`), JSON.parse(body.toString()));
        return json(200, { ok: true });
      }
      response.setHeader('x-oauth-scopes', [...this.scopes].join(','));
      const install = name === 'auth.test' && { is_enterprise_install: this.orgWide, ...this.identity };
      json(200, { ok: true, ...this.call(name, token, args), ...install });
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal('invalid_arguments', String(error));
      if (refusal.violation) this.violations.push(`${route}: ${refusal.code}: ${refusal.violation}`);
      if (refusal.retryAfter) response.setHeader('retry-after', refusal.retryAfter);
      if (refusal.code === 'message_limit_exceeded' && (kind !== 'api' || this.workspace.messageLimit === 429))
        return response.writeHead(429).end(refusal.code);
      const status = kind === 'api' ? 200 : refusal.code.endsWith('_url') ? 404 : 400;
      json(refusal.retryAfter ? 429 : status, { ok: false, error: refusal.code });
    } finally {
      if (route === 'views.open') this.workspace.grants.get(`trigger:${args.trigger_id}`)?.settle?.();
    }
  }

  private call(name: string, token: string | undefined, args: Record<string, string>) {
    if (!Object.hasOwn(this.methods, name)) throw new Refusal('unknown_method', 'the fake has no such method');
    const method = name as MethodName;
    if (!token) throw new Refusal('not_authed');
    if (!this.tokens.has(token)) throw new Refusal('invalid_auth');
    if ((token === TOKENS.app) !== (method === 'apps.connections.open')) throw new Refusal('not_allowed_token_type');
    const scope = SCOPE_OF[method];
    if (scope && !this.scopes.has(scope)) throw new Refusal('missing_scope', scope);
    const wait = this.quotas.spend(method);
    if (wait > 0) throw new Refusal('ratelimited', 'over its quota for the minute', wait);
    return this.methods[method](args);
  }

  private upload(id: string, body: Buffer, response: ServerResponse) {
    const file = this.workspace.files.get(id);
    if (file?.length !== body.length) throw new Refusal('invalid_arguments', 'not the length that was declared');
    file.bytes = new Uint8Array(body);
    response.end(`OK - ${body.length}`);
  }

  private download(id: string, token: string | undefined, response: ServerResponse) {
    const bytes = this.workspace.files.get(id)?.bytes;
    if (token !== TOKENS.bot || !this.scopes.has('files:read')) response.writeHead(302, { location: '/signin' }).end();
    else response.writeHead(bytes ? 200 : 404).end(bytes);
  }
}
