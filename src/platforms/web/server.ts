import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { type WebSocket, WebSocketServer } from 'ws';
import { MINUTE, SECOND } from '../../base/time.js';
import { UserError } from '../../chat/user-error.js';
import type { Listening } from './address.js';
import type { appFor } from './app.js';
import { LIMITS } from './limits.js';

const HEARTBEAT = 30 * SECOND;
const PORT_TROUBLE: Readonly<Record<string, string>> = {
  EADDRINUSE: 'another program is using that port. Stop it, or choose another port',
  EACCES: 'this user may not use that port. Choose one above 1023',
  EADDRNOTAVAIL: 'this machine has no such address. Check WEB_HOST',
};

type App = ReturnType<typeof appFor>;
const ignore = (): void => {};

/** HTTP and WebSockets on one port. A request for a socket goes through the same checks and routes as any other. */
export class WebServer {
  private readonly http: Server = createServer({
    headersTimeout: 10 * SECOND,
    requestTimeout: 2 * MINUTE,
    connectionsCheckingInterval: 5 * SECOND,
  });
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes });
  /** Sockets that have not answered the last heartbeat, as when a phone has left the wifi. */
  private readonly silent = new WeakSet<WebSocket>();
  private heartbeat: NodeJS.Timeout | undefined;

  /** `appOn` is told the port that was taken. */
  async start({ host, port }: Listening, appOn: (port: number) => App): Promise<void> {
    this.http.maxConnections = LIMITS.connections;
    try {
      await once(this.http.listen({ host, port, backlog: LIMITS.sockets }), 'listening');
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw new UserError(`Cannot serve the browser on ${host}, port ${port}: ${PORT_TROUBLE[code] ?? message}.`);
    }
    const app = appOn((this.http.address() as AddressInfo).port);
    // The chat SDKs in this process need the standard Request and Response.
    const respond = getRequestListener((request, { incoming }) => app.fetch(request, { incoming }), {
      overrideGlobalObjects: false,
    });
    this.http.on('request', respond);
    this.http.on('upgrade', (request, socket, head) =>
      this.upgrade(app, request, socket, head).catch(() => socket.destroy()),
    );
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.heartbeat);
    this.sockets.close();
    for (const socket of this.sockets.clients) socket.terminate();
    const closed = new Promise((resolve) => this.http.close(resolve));
    this.http.closeAllConnections();
    await closed;
  }

  private async upgrade(app: App, incoming: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', ignore);
    const turnAway = (status: number): void =>
      void socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    if (this.sockets.clients.size >= LIMITS.sockets) return turnAway(503);
    const { host = '', origin = '', cookie = '' } = incoming.headers;
    const request = new Request(new URL(incoming.url ?? '/', 'http://socket'), { headers: { host, origin, cookie } });
    let open: ((socket: WebSocket) => void) | undefined;
    const upgrade = (accept: typeof open): void => {
      open = accept;
    };
    const { status } = await app.fetch(request, { incoming, upgrade });
    if (open === undefined) return turnAway(status === 200 ? 404 : status);
    this.sockets.handleUpgrade(incoming, socket, head, (opened) => {
      opened.on('error', ignore).on('pong', () => this.silent.delete(opened));
      open?.(opened);
    });
  }

  private beat(): void {
    for (const socket of this.sockets.clients) {
      if (this.silent.has(socket)) socket.terminate();
      else socket.ping();
      this.silent.add(socket);
    }
  }
}
