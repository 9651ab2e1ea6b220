import { CLOSED } from '../wire.js';

const QUIET_FOR_MS = 15_000;
const ANSWER_WITHIN_MS = 5000;
const LONGEST_WAIT_MS = 4000;

export type Ending = 'signedOut' | 'moved' | 'erased' | 'tooManyTabs';

export interface Listener<M> {
  onMessage(message: M): void;
  onLost(): void;
  /** It will not connect again unless `open` is called. */
  onEnd(why: Ending): void;
  /** A browser is not told why a socket was refused, so this asks. */
  isWelcome(): Promise<boolean>;
}

/** A socket that comes back by itself, and that notices when a sleeping phone or lost wifi has left it dead. */
export class Connection<M> {
  private socket: WebSocket | null = null;
  private failures = 0;
  private ended = false;
  private awaiting = false;
  private timer = 0;

  constructor(
    private readonly path: string,
    private readonly listener: Listener<M>,
  ) {}

  open(): void {
    this.close();
    this.ended = false;
    addEventListener('online', this.wake);
    document.addEventListener('visibilitychange', this.wake);
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}${this.path}`);
    this.socket = socket;
    this.after(2 * ANSWER_WITHIN_MS, () => this.lose());
    socket.onmessage = ({ data }): void => {
      this.failures = 0;
      this.after(QUIET_FOR_MS, () => this.send({ type: 'ping' }));
      this.listener.onMessage(JSON.parse(data) as M);
    };
    socket.onclose = ({ code, reason }): void => {
      if (code === CLOSED.tooManyTabs) this.end('tooManyTabs');
      else if (code === CLOSED.signedOut) this.end(reason === 'moved' || reason === 'erased' ? reason : 'signedOut');
      else this.lose();
    };
  }

  close(): void {
    this.ended = true;
    removeEventListener('online', this.wake);
    document.removeEventListener('visibilitychange', this.wake);
    this.drop();
  }

  /** Does nothing while there is no connection. If nothing at all comes back, it pings, and then connects anew. */
  send(message: { readonly type: string }): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    if (this.awaiting) return;
    if (message.type !== 'ping') this.after(ANSWER_WITHIN_MS / 2, () => this.send({ type: 'ping' }));
    else {
      this.after(ANSWER_WITHIN_MS, () => this.lose());
      this.awaiting = true;
    }
  }

  private readonly wake = (): void => {
    if (document.hidden) return;
    if (this.socket === null) this.open();
    else this.send({ type: 'ping' });
  };

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.awaiting = false;
    this.timer = setTimeout(then, ms);
  }

  private drop(): void {
    clearTimeout(this.timer);
    if (this.socket === null) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private end(why: Ending): void {
    this.close();
    this.listener.onEnd(why);
  }

  private lose(): void {
    this.drop();
    this.listener.onLost();
    // A whole room comes back at once after a restart, so each waits a little differently.
    this.after(Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.failures) * (0.5 + Math.random()), () => this.open());
    this.failures += 1;
    void this.listener.isWelcome().then((welcome) => welcome || this.ended || this.end('signedOut'));
  }
}
