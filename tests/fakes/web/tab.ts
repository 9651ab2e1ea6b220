/** What the page does on the wire, with no browser: cookies, requests and one socket. It reaches only loopback. */
import { EventEmitter, once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import type { Board } from '../../../src/chat/scene.js';
import type { Message, Request, ServerMessage } from '../../../src/platforms/web/wire.js';

let nonces = 0;

export class Tab extends EventEmitter {
  readonly cookies = new Map<string, string>();
  readonly messages = new Map<string, Message>();
  board: Board | null = null;
  form: Extract<ServerMessage, { type: 'form' }> | null = null;
  socket: WebSocket | null = null;

  constructor(public port: number) {
    super();
    this.setMaxListeners(0);
  }

  get headers() {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
    return { origin: `http://127.0.0.1:${this.port}`, cookie };
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Another tab of the same browser. */
  twin() {
    const twin = new Tab(this.port);
    for (const [name, value] of this.cookies) twin.cookies.set(name, value);
    return twin;
  }

  /** A GET, or with a body a POST. */
  async ask(path: string, body?: object, headers: Record<string, string> = {}) {
    const form = body instanceof FormData ? new Response(body) : null;
    const payload = form ? Buffer.from(await form.arrayBuffer()) : body && JSON.stringify(body);
    const sent = { ...this.headers, ...(form && { 'content-type': form.headers.get('content-type') }), ...headers };
    const method = body ? 'POST' : 'GET';
    const request = httpRequest({ host: '127.0.0.1', port: this.port, path, method, headers: sent, agent: false });
    const [response] = (await once(request.end(payload), 'response')) as [IncomingMessage];
    request.on('error', () => {});
    for (const line of response.headers['set-cookie'] ?? []) {
      const [name, value] = line.split(';')[0].split('=');
      if (value === '') this.cookies.delete(name);
      else this.cookies.set(name, value);
    }
    const bytes = await buffer(response);
    return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
  }

  /** Gives 101 once the first message has come, or the status of the refusal. */
  connect(path = '/socket', headers: Record<string, string> = {}) {
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}${path}`, { headers: { ...this.headers, ...headers } });
    this.socket = socket;
    socket.on('message', (data) => this.read(String(data)));
    socket.on('close', (code) => this.emit('closed', code));
    return new Promise<number>((resolve) => {
      socket.once('message', () => resolve(101));
      socket.once('unexpected-response', (request, response) => {
        resolve(response.statusCode);
        request.destroy();
      });
      socket.on('error', () => resolve(0)).once('close', () => resolve(0));
    });
  }

  close() {
    this.socket?.terminate();
  }

  /** True once the bot has dealt with it, and false if the socket closed first. */
  send(request: Request, nonce = `n${nonces++}`) {
    return this.exchange({ ...request, nonce }, `done:${nonce}`);
  }

  /** Whatever the server sent before it got this has then been read. */
  ping() {
    return this.exchange({ type: 'ping' }, 'pong');
  }

  type(text: string) {
    return this.send({ type: 'typed', text, direct: false });
  }

  private exchange(message: object, answer: string) {
    return new Promise<boolean>((resolve) => {
      if (!this.isOpen) return resolve(false);
      const finish = (answered: boolean) => {
        this.off(answer, onAnswer).off('closed', onClose);
        resolve(answered);
      };
      const [onAnswer, onClose] = [() => finish(true), () => finish(false)];
      this.on(answer, onAnswer).on('closed', onClose);
      this.socket.send(JSON.stringify(message));
    });
  }

  private read(frame: string) {
    this.emit('frame', frame);
    const message: ServerMessage = JSON.parse(frame);
    if (message.type === 'hello') this.messages.clear();
    if (message.type === 'hello' || message.type === 'board') this.board = message.board;
    const cards = message.type === 'hello' ? message.messages : message.type === 'message' ? [message.message] : [];
    for (const each of cards) {
      this.messages.set(each.ref, each);
      this.emit('card', each);
    }
    if (message.type === 'form') this.form = message;
    if (message.type === 'done') this.emit(`done:${message.nonce}`);
    if (message.type === 'pong') this.emit('pong');
  }
}
