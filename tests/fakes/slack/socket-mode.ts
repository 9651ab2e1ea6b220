import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Ack } from '../chat-fake.js';
import { afterWindow } from '../chat-window.js';
import { BOT } from './web-api.js';

/** Socket Mode: single-use addresses, a hello, envelopes shared among the connections, and no second delivery. */
export class SocketMode {
  readonly acks: Ack[] = [];
  private readonly tickets = new Set<string>();
  private readonly sockets = new Set<WebSocket>();
  private readonly pending = new Map<string, { socket: WebSocket; settle(acknowledged: boolean): void }>();
  private sent = 0;

  constructor(
    server: Server,
    private readonly violate: (what: string) => void,
  ) {
    const verifyClient = ({ req }: { req: { url?: string } }) => this.tickets.delete(req.url ?? '');
    new WebSocketServer({ server, verifyClient }).on('connection', (socket) => {
      this.sockets.add(socket);
      socket.on('error', () => {});
      socket.on('close', () => this.forget(socket));
      socket.on('message', (data) => this.pending.get(JSON.parse(String(data)).envelope_id)?.settle(true));
      const hello = { type: 'hello', num_connections: this.sockets.size, connection_info: { app_id: BOT.app } };
      socket.send(JSON.stringify(hello));
    });
  }

  get connections() {
    return this.sockets.size;
  }

  newPath() {
    const path = `/link/?ticket=${randomUUID()}`;
    this.tickets.add(path);
    return path;
  }

  deliver(type: 'slash_commands' | 'interactive', payload: object) {
    const socket = [...this.sockets][this.sent++ % this.sockets.size];
    return new Promise<Ack>((resolve) => {
      const envelope_id = randomUUID();
      const began = performance.now();
      const cancel = afterWindow(() => {
        this.violate(`${type} was not acknowledged within three seconds`);
        settle(false);
      });
      const settle = (acknowledged: boolean) => {
        cancel();
        this.pending.delete(envelope_id);
        const ack = { ms: acknowledged ? performance.now() - began : null };
        this.acks.push(ack);
        resolve(ack);
      };
      if (!socket) return settle(false);
      this.pending.set(envelope_id, { socket, settle });
      socket.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload: type === 'slash_commands' }));
    });
  }

  /** Every few hours Slack warns the open connections. Calling the result ends them, as it does some seconds later. */
  warnOfRenewal() {
    const old = [...this.sockets];
    for (const socket of old) socket.send(JSON.stringify({ type: 'disconnect', reason: 'warning' }));
    return () => {
      for (const socket of old) {
        socket.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
        socket.close();
        this.sockets.delete(socket);
      }
    };
  }

  drop() {
    for (const socket of this.sockets) {
      socket.terminate();
      this.forget(socket);
    }
  }

  private forget(socket: WebSocket) {
    this.sockets.delete(socket);
    for (const waiting of this.pending.values()) if (waiting.socket === socket) waiting.settle(false);
  }
}
