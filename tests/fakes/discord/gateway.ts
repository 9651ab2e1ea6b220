import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Quotas } from './quotas.js';
import { APPLICATION_ID, BOT_JSON, TOKEN, type World } from './world.js';

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalidSession: 9, hello: 10, heartbeatAck: 11 };
const GUILDS_INTENT = 1;

interface Session {
  readonly id: string;
  socket: WebSocket;
  sequence: number;
}

/** Logins, heartbeats and resumes. The newest session on each shard gets its events, and none is replayed. */
export class Gateway {
  readonly #sockets: WebSocketServer;
  readonly #sessions = new Map<number, Session>();
  connections = 0;
  heartbeats = 0;

  constructor(
    private readonly server: Server,
    private readonly world: World,
    private readonly quotas: Quotas,
    public shards: number,
  ) {
    this.#sockets = new WebSocketServer({ server });
    this.#sockets.on('connection', (socket) => {
      this.connections += 1;
      socket.on('error', () => socket.terminate());
      socket.on('message', (data) => this.#hear(socket, JSON.parse(String(data))));
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
    });
  }

  get url() {
    return `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get socketCount() {
    return this.#sockets.clients.size;
  }

  isConnected() {
    return this.#sessions.size === this.shards && [...this.#sessions.values()].every(({ socket }) => isOpen(socket));
  }

  /** Gives the socket that took the event, or null if no bot is there. */
  dispatch(space: string | undefined, name: string, data: unknown) {
    const session = this.#sessions.get(this.#shardOf(space));
    if (!session || !isOpen(session.socket)) return null;
    send(session, name, data);
    return session.socket;
  }

  drop() {
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  /** The network dies with no reset: nothing that the bot sends is heard, until this is undone. */
  deafen(deaf = true) {
    for (const socket of this.#sockets.clients) deaf ? socket.pause() : socket.resume();
  }

  /** Discord wants more shards than the bot has. */
  outgrow(shards: number) {
    this.shards = shards;
    this.#sessions.clear();
    for (const socket of this.#sockets.clients) socket.close(4011, 'Sharding required');
  }

  #shardOf(space: string | undefined) {
    return space === undefined ? 0 : Number((BigInt(space) >> 22n) % BigInt(this.shards));
  }

  #hear(socket: WebSocket, { op, d }) {
    if (op === OP.heartbeat) {
      this.heartbeats += 1;
      return socket.send(JSON.stringify({ op: OP.heartbeatAck }));
    }
    if (op !== OP.identify && op !== OP.resume) return;
    if (d.token !== TOKEN) return socket.close(4004, 'Authentication failed');
    if (op === OP.identify) return this.#identify(socket, d);
    const session = [...this.#sessions.values()].find(({ id }) => id === d.session_id);
    if (!session) return socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
    session.socket = socket;
    send(session, 'RESUMED', {});
  }

  #identify(socket: WebSocket, { intents, shard: [shard, count] }) {
    const { world } = this;
    if (count !== this.shards) return socket.close(4010, 'Invalid shard');
    if (intents !== GUILDS_INTENT)
      world.violations.push(`The bot asked for intents ${intents}, and needs only Guilds.`);
    if (--world.loginsLeft < 0) world.violations.push('Over 1,000 logins in a day: Discord would reset the token.');
    this.quotas.noteLogin();
    const session = { id: world.newId(), socket, sequence: 0 };
    this.#sessions.set(shard, session);
    const spaces = [...world.spaces.keys()].filter((id) => this.#shardOf(id) === shard);
    send(session, 'READY', {
      v: 10,
      user: BOT_JSON,
      application: { id: APPLICATION_ID, flags: 0 },
      session_id: session.id,
      resume_gateway_url: this.url,
      guilds: spaces.map((id) => ({ id, unavailable: true })),
    });
    for (const id of spaces)
      send(session, 'GUILD_CREATE', { id, name: 'Server', roles: [], channels: [], members: [] });
  }
}

export function isOpen(socket: WebSocket) {
  return socket.readyState === socket.OPEN;
}

function send(session: Session, name: string, data: unknown) {
  session.socket.send(JSON.stringify({ op: OP.dispatch, t: name, s: ++session.sequence, d: data }));
}
